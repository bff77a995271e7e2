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

/** Whether every list shares at least half of its names with the longest. */
function areRelated(lists: string[][]): boolean {
  const known = new Set(greatest(lists, (labels) => labels.length)?.map(folded));
  return lists.every(
    (labels) => 2 * labels.filter((label) => known.has(folded(label))).length >= labels.length,
  );
}

/** Labels without the words that all of them start or end with, such as their specimen's name in skull3_nasion. */
function withoutSharedWords(labels: string[]): string[] {
  const words = labels.map((label) => label.split(/[ ._:-]+/));
  const shared = (at: number) => words.every((list) => list.length > 1 && list.at(at) === words[0].at(at));
  while (shared(0)) for (const list of words) list.shift();
  while (shared(-1)) for (const list of words) list.pop();
  return words.map((list) => list.join(' '));
}

const listsOf = (specimens: Specimen[]): string[][] =>
  [...new Set(specimens.map(({ labels }) => labels))].filter(
    (labels): labels is string[] => labels !== undefined && namesAll(labels.map(folded)),
  );

/** The specimens with their own names taken out of their labels, if that leaves names that they share. */
function withPlainLabels<Named extends Specimen>(specimens: Named[]): Named[] {
  const lists = listsOf(specimens);
  if (areRelated(lists)) return specimens;
  const plain = new Map(lists.map((labels) => [labels, withoutSharedWords(labels)]));
  // Numbers that follow a specimen's name were given by the program, in the order of placing.
  const areNames = [...plain.values()].every((labels) => !labels.every((label) => /^\d+$/.test(label)));
  if (!areNames || !areRelated([...plain.values()])) return specimens;
  return specimens.map((specimen) => ({
    ...specimen,
    labels: specimen.labels && plain.get(specimen.labels),
  }));
}

/** Whether some name has different places in different lists. */
function disagreeOnOrder(lists: string[][]): boolean {
  const places = new Map(lists.flatMap((labels) => labels.map((label, k) => [folded(label), k])));
  return lists.some((labels) => labels.some((label, k) => places.get(folded(label)) !== k));
}

const askHowToMatch = (cause: string) =>
  new Ambiguity('matchLandmarks', `${cause}, so they could match by label or by order.`, [
    { label: 'By order', change: { matchLandmarks: 'order' } },
    { label: 'By label', change: { matchLandmarks: 'name' } },
  ]);

/**
 * Puts the landmarks of specimens that name them in one order, with NaN for any that a specimen lacks. Lists that
 * share under half of their names are left in the order of their files, unless the names that they do share contradict it.
 */
export function matchedByName<Named extends Specimen>(
  written: Named[],
  { matchLandmarks }: ReadOptions,
): Landmarks & { specimens: Named[]; note?: string; reordered?: boolean } {
  const specimens = withPlainLabels(written);
  const lists = listsOf(specimens);
  const longest = greatest(lists, (labels) => labels.length);
  if (!longest || matchLandmarks === 'order') return { specimens };
  if (
    lists.every(
      (labels) =>
        labels.length === longest.length && labels.every((label, k) => folded(label) === folded(longest[k])),
    )
  )
    return { specimens, ...namesOrNumbers(longest) };

  if (!matchLandmarks && !areRelated(lists)) {
    if (disagreeOnOrder(lists))
      throw askHowToMatch(
        'some files name their landmarks differently, and others list the same names in different orders',
      );
    return {
      specimens,
      note: 'The files name their landmarks differently, so landmarks were matched by their order.',
    };
  }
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
    throw askHowToMatch(`every specimen has ${longest.length} landmarks, but their labels differ in number`);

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
