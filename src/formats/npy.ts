import { range } from 'd3-array';
import { parse } from 'npyjs';
import { InputError, messageOf } from '../support/errors';
import { checkSize } from '../support/limits';
import type { Reader } from './reader';

function parsed(bytes: Uint8Array) {
  try {
    // The copy starts the data on a boundary that typed arrays accept.
    return parse(new Uint8Array(bytes).buffer);
  } catch (error) {
    throw new InputError(`it is not a whole little-endian NumPy array of numbers (${messageOf(error)}).`);
  }
}

/** An N×n×p stack of bases, or N×n for lines. */
export const npy: Reader = {
  extensions: ['.npy'],
  read({ name, bytes }) {
    const { data, shape, dtype, fortranOrder } = parsed(bytes);
    if (!/^[iuf]/.test(dtype))
      throw new InputError(`it holds ${dtype} values. Save real numbers, such as float64.`);
    if (shape.length < 2 || shape.length > 3 || !shape.every((size) => size > 0)) {
      throw new InputError(
        `its shape is (${shape.join(', ')}). Stack the samples as N×n×p, or N×n for lines.`,
      );
    }
    const [count, rows, dimensions = 1] = shape;
    checkSize(count, rows, dimensions);
    const values = data as unknown as ArrayLike<number | bigint>;
    const size = rows * dimensions;
    if (values.length < count * size) {
      throw new InputError(
        `it is cut short: its shape needs ${count * size} numbers, and it has ${values.length}.`,
      );
    }
    const specimens = range(count).map((i) => {
      const coordinates = new Float64Array(size);
      for (let k = 0; k < size; k++) {
        const at = fortranOrder
          ? i + count * (Math.floor(k / dimensions) + rows * (k % dimensions))
          : i * size + k;
        coordinates[k] = Number(values[at]);
      }
      return { coordinates };
    });
    return { file: name, kind: 'bases', dimensions, specimens };
  },
};
