import { range } from 'd3-array';
import { indicesWhere } from '../support/numbers';
import type { Dataset } from './dataset';

// A row is a landmark's place in the data set, from 0. People know it by its number and name in their files.

export type Landmarks = Pick<
  Dataset,
  'rows' | 'links' | 'landmarkNames' | 'landmarkNumbers' | 'droppedLandmarks'
>;

export const landmarkNumber = ({ landmarkNumbers }: Landmarks, row: number): number =>
  landmarkNumbers?.[row] ?? row + 1;

/** The row of the landmark with this number, or −1. */
export const landmarkRow = ({ rows, landmarkNumbers }: Landmarks, number: number): number =>
  landmarkNumbers?.indexOf(number) ?? range(1, rows + 1).indexOf(number);

/** "4", or "4 (bregma)". */
export function landmarkLabel(landmarks: Landmarks, row: number): string {
  const [number, name] = [String(landmarkNumber(landmarks, row)), landmarks.landmarkNames?.[row]];
  return name && name !== number ? `${number} (${name})` : number;
}

/** What is known of the landmarks once only these rows are kept. */
export function keptLandmarks(landmarks: Landmarks, kept: number[]): Landmarks {
  const { rows, links, landmarkNames } = landmarks;
  const places = new Map(kept.map((row, k) => [row, k]));
  return {
    rows: kept.length,
    links: links
      ?.map(([a, b]): [number, number] => [places.get(a) ?? -1, places.get(b) ?? -1])
      .filter((ends) => !ends.includes(-1)),
    landmarkNames: landmarkNames && kept.map((row) => landmarkNames[row]),
    landmarkNumbers: kept.map((row) => landmarkNumber(landmarks, row)),
    droppedLandmarks: indicesWhere(rows, (row) => !places.has(row)),
  };
}

/**
 * For each of `wanted`'s landmarks, its row in `given`, or −1 if that lacks it: by name, by number, or by place
 * before or after landmarks were dropped. Undefined if nothing relates the two.
 */
export function matchingRows(wanted: Landmarks, given: Landmarks): number[] | undefined {
  const { rows, landmarkNames = [], droppedLandmarks = [] } = wanted;
  const named = landmarkNames.map((name) => given.landmarkNames?.indexOf(name) ?? -1);
  if (named.filter((row) => row >= 0).length > rows / 2) return named;
  if (given.landmarkNumbers) {
    const numbered = range(rows).map((row) => landmarkRow(given, landmarkNumber(wanted, row)));
    if (!numbered.includes(-1) || given.rows !== rows || given.droppedLandmarks) return numbered;
  }
  if (given.rows === rows) return range(rows);
  return given.rows === rows + droppedLandmarks.length
    ? indicesWhere(given.rows, (row) => !droppedLandmarks.includes(row))
    : undefined;
}

/** Each specimen's coordinates at these rows, and NaN for a row of −1. */
export function coordinatesAt(
  { rows, dimensions, coordinates }: Pick<Dataset, 'rows' | 'dimensions' | 'coordinates'>,
  chosen: number[],
): Float64Array {
  const size = chosen.length * dimensions;
  return new Float64Array((coordinates.length / rows) * chosen.length).map((_, k) => {
    const row = chosen[Math.floor((k % size) / dimensions)];
    return row < 0 ? NaN : coordinates[(Math.floor(k / size) * rows + row) * dimensions + (k % dimensions)];
  });
}
