import { greatest } from 'd3-array';
import type { Dataset } from '../datasets/dataset';
import type { ReadOptions } from './options';
import type { Specimen } from './reader';
import { Ambiguity } from './reading';
import { namesAll } from './table';
import { inSerialOrder, serialNumbers } from './tables/axes';

type Landmarks = Pick<Dataset, 'landmarkNames' | 'landmarkNumbers'>;

/** Names are kept unless they only count the landmarks, and numbers unless they are the landmarks' places. */
function namesOrNumbers(labels: string[]): Landmarks {
  const numbers = serialNumbers(labels);
  if (!numbers) return { landmarkNames: labels };
  const arePlaces = numbers.includes(0) || numbers.every((number, k) => number === k + 1);
  return arePlaces || new Set(numbers).size < numbers.length ? {} : { landmarkNumbers: numbers };
}

const folded = (label: string): string => label.trim().toLowerCase();

/**
 * Puts the landmarks of specimens that name them in one order, with NaN for any that a specimen lacks. Lists that
 * share under half of their names, as when each carries its specimen's name, are left in the order of their files.
 */
export function matchedByName<Named extends Specimen>(
  specimens: Named[],
  { matchLandmarks }: ReadOptions,
): Landmarks & { specimens: Named[]; note?: string; reordered?: boolean } {
  const lists = [...new Set(specimens.map(({ labels }) => labels))].filter(
    (labels): labels is string[] => labels !== undefined && namesAll(labels.map(folded)),
  );
  const longest = greatest(lists, (labels) => labels.length);
  if (!longest || matchLandmarks === 'order') return { specimens };
  if (
    lists.every(
      (labels) =>
        labels.length === longest.length && labels.every((label, k) => folded(label) === folded(longest[k])),
    )
  )
    return { specimens, ...namesOrNumbers(longest) };

  const known = new Set(longest.map(folded));
  const related = lists.every(
    (labels) => 2 * labels.filter((label) => known.has(folded(label))).length >= labels.length,
  );
  if (!related && !matchLandmarks)
    return {
      specimens,
      note: 'The files name their landmarks differently, so landmarks were matched by their order.',
    };
  const spellings = new Map<string, string>();
  for (const label of [longest, ...lists].flat())
    if (!spellings.has(folded(label))) spellings.set(folded(label), label);
  const all = inSerialOrder([...spellings.values()], String);
  // A program that numbers points as they are placed leaves a gap where one was deleted and placed again.
  if (
    !matchLandmarks &&
    serialNumbers(all) &&
    all.length > longest.length &&
    lists.every((labels) => labels.length === longest.length)
  )
    throw new Ambiguity(
      'matchLandmarks',
      `every specimen has ${longest.length} landmarks, but their labels differ in number, so they could match by label or by order.`,
      [
        { label: 'By order', change: { matchLandmarks: 'order' } },
        { label: 'By label', change: { matchLandmarks: 'name' } },
      ],
    );

  const places = new Map(all.map((label, k) => [folded(label), k]));
  const usable = new Set(lists);
  return {
    specimens: specimens.map((specimen) => {
      const { labels, coordinates: given } = specimen;
      if (!labels || !usable.has(labels)) return specimen;
      const dimensions = given.length / labels.length;
      const coordinates = new Float64Array(all.length * dimensions).fill(NaN);
      labels.forEach((label, k) =>
        coordinates.set(
          given.subarray(k * dimensions, (k + 1) * dimensions),
          (places.get(folded(label)) ?? k) * dimensions,
        ),
      );
      return { ...specimen, coordinates };
    }),
    ...namesOrNumbers(all),
    note: 'Landmarks were matched by name.',
    // A file's links count landmarks in its own order.
    reordered: longest.some((label, k) => label !== all[k]),
  };
}
