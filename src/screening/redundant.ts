import { groups, range } from 'd3-array';
import { pixelsOf } from '../datasets/clips';
import type { Clips, Dataset } from '../datasets/dataset';
import { bounds, indicesWhere } from '../support/numbers';
import { counted, listed } from '../support/words';
import type { Finding } from './findings';

// Specimens that add nothing: copies of another, and clips in which nothing moves.

function clipValues({ footage, spans, height, width }: Clips, index: number) {
  const { source, start, frames } = spans[index];
  return pixelsOf(footage[source]).subarray(start * height * width, (start + frames) * height * width);
}

const valuesOf = ({ clips, rows, dimensions, coordinates }: Dataset, index: number) =>
  clips
    ? clipValues(clips, index)
    : coordinates.subarray(index * rows * dimensions, (index + 1) * rows * dimensions);

/** Each specimen whose every value is that of an earlier one, with that one. */
function copiesIn(dataset: Dataset): [copy: number, original: number][] {
  const at = (index: number) => valuesOf(dataset, index);
  const fingerprint = (index: number) => {
    const values = at(index);
    let sum = 0;
    for (let k = 0; k < values.length; k++) sum += values[k] * Math.sqrt(k + 2);
    return sum;
  };
  const same = (i: number, j: number) => {
    const [first, second] = [at(i), at(j)];
    return first.length === second.length && first.every((value, k) => value === second[k]);
  };
  return groups(range(dataset.count), fingerprint)
    .flatMap(([, alike]) =>
      alike.flatMap((i): [number, number][] => {
        const original = alike.find((j) => j === i || same(i, j)) ?? i;
        return original === i ? [] : [[i, original]];
      }),
    )
    .toSorted(([a], [b]) => a - b);
}

export function duplicatesFinding(dataset: Dataset): Finding | undefined {
  // Windows of a signal that repeats are alike by nature.
  const copies = dataset.clips?.windowed ? [] : copiesIn(dataset);
  if (copies.length === 0) return undefined;
  const { ids } = dataset;
  const pairs = copies.map(([copy, original]) => `${ids[copy]} repeats ${ids[original]}`);
  return {
    kind: 'duplicates',
    ids: copies.map(([copy]) => ids[copy]),
    message: `${counted(copies.length, 'specimen is an exact copy, and counts', 'specimens are exact copies, and count')} twice: ${listed(pairs, 2)}.`,
    details: pairs,
  };
}

export function stillFinding({ clips, ids, rows }: Dataset): Finding | undefined {
  if (!clips) return undefined;
  const still = indicesWhere(ids.length, (i) => {
    const values = clipValues(clips, i);
    const [low, high] = bounds(Array.from(values.subarray(0, rows)));
    // Compression makes a still picture flicker by a level or two.
    const flicker = values instanceof Uint8Array ? (high - low) / 80 : 0;
    return values.every((value, k) => Math.abs(value - values[k % rows]) <= flicker);
  }).map((i) => ids[i]);
  if (still.length === 0) return undefined;
  return {
    kind: 'still',
    ids: still,
    message: `${counted(still.length, 'clip is still, so it has', 'clips are still, so they have')} no dynamics to fit: ${listed(still, 3)}.`,
    details: still,
  };
}
