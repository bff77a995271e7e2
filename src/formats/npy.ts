import { range } from 'd3-array';
import { parse } from 'npyjs';
import { InputError, messageOf, Question } from '../support/errors';
import { checkLimit, checkSize } from '../support/limits';
import { stemOf, type Reader } from './reader';

/** An array's shape, and its values with the last index changing fastest. */
function arrayIn(bytes: Uint8Array) {
  let array;
  try {
    // The copy starts the data on a boundary that typed arrays accept.
    array = parse(new Uint8Array(bytes).buffer);
  } catch (error) {
    throw new InputError(`it is not a whole little-endian NumPy array of numbers (${messageOf(error)}).`);
  }
  const { data, shape, dtype, fortranOrder } = array;
  if (!/^[iuf]/.test(dtype))
    throw new InputError(`it holds ${dtype} values. Save real numbers, such as float64.`);
  if (shape.length < 2 || shape.length > 4 || !shape.every((size) => Number.isInteger(size) && size > 0)) {
    throw new InputError(
      `its shape is (${shape.join(', ')}). Stack samples as N×n×p, lines as N×n, and a clip as time×height×width.`,
    );
  }
  const length = shape.reduce((product, size) => product * size);
  const stored = data as unknown as ArrayLike<number | bigint>;
  if (dtype !== 'u1') checkLimit('numbers', length);
  if (stored.length < length)
    throw new InputError(`it is cut short: its shape needs ${length} numbers, and it has ${stored.length}.`);
  if (!fortranOrder && (data instanceof Float64Array || data instanceof Uint8Array))
    return { shape, values: data.subarray(0, length) };

  const values = dtype === 'u1' ? new Uint8Array(length) : new Float64Array(length);
  for (let k = 0; k < length; k++) {
    let at = fortranOrder ? 0 : k;
    for (
      let axis = shape.length - 1, rest = k;
      fortranOrder && axis >= 0;
      rest = Math.floor(rest / shape[axis--])
    )
      at = at * shape[axis] + (rest % shape[axis]);
    values[k] = Number(stored[at]);
  }
  return { shape, values };
}

/** How an array of two or three axes holds specimens: as bases, or as landmarks if it is told their dimensions. */
function layoutOf(shape: number[], d: number | undefined) {
  const [first, second, third = 1] = shape;
  const written = `its shape is (${shape.join(', ')})`;
  const asGiven = { count: first, rows: second, dimensions: third, order: 'specimens first' };
  if (d === undefined) {
    if (third > second && (second === 2 || second === 3))
      throw new Question(
        'dimensions',
        `${written}, which cannot be bases. If it is R’s landmarks×${second}×specimens, give the dimensions.`,
      );
    return asGiven;
  }
  if (shape.length === 2 && second === d) return { count: 1, rows: first, dimensions: d, order: 'single' };
  if (shape.length === 2 && second % d === 0) return { ...asGiven, rows: second / d, dimensions: d };
  if (third === d && second > 2) return asGiven;
  // As R's geomorph and shapes keep them.
  if (shape.length === 3 && second === d)
    return { count: third, rows: first, dimensions: d, order: 'specimens last' };
  throw new Question(
    'dimensions',
    `${written}, which is not ${d}D landmarks: those are N×k×${d}, k×${d}×N, or one k×${d}.`,
  );
}

/** A stack of bases; or a clip, which an array of bytes always is; or with four axes a stack of clips. */
export const npy: Reader = {
  extensions: ['.npy'],
  read({ name, bytes }, { clips, dimensions: asLandmarks }) {
    const { shape, values } = arrayIn(bytes);
    if (clips ?? (values instanceof Uint8Array || shape.length === 4)) {
      if (shape.length === 4 && shape[3] <= 4)
        throw new InputError(
          `its shape is (${shape.join(', ')}), which looks like colour. Save the clip in grey, as time×height×width.`,
        );
      const [count, frames, height, width] =
        shape.length === 2 ? [1, shape[0], 1, shape[1]] : shape.length === 3 ? [1, ...shape] : shape;
      checkLimit('specimens', count);
      const size = frames * height * width;
      return {
        file: name,
        height,
        width,
        footage: range(count).map((i) => ({ frames, pixels: values.slice(i * size, (i + 1) * size) })),
      };
    }
    if (shape.length === 4)
      throw new InputError(`its shape is (${shape.join(', ')}). Stack the samples as N×n×p.`);
    const { count, rows, dimensions, order } = layoutOf(shape, asLandmarks);
    checkSize(count, rows, dimensions);
    const size = rows * dimensions;
    const stored = values instanceof Float64Array ? values : Float64Array.from(values);
    const all =
      order === 'specimens last'
        ? stored.map((_, k) => stored[(k % size) * count + Math.floor(k / size)])
        : stored;
    const specimens = range(count).map((i) => ({
      id: order === 'single' ? stemOf(name) : undefined,
      coordinates: all.subarray(i * size, (i + 1) * size),
    }));
    return { file: name, kind: dimensions === asLandmarks ? 'landmarks' : 'bases', dimensions, specimens };
  },
};
