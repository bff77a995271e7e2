import { range, sum } from 'd3-array';
import type { ReadOptions } from './options';
import { shortName, stemOf, type Batch, type Specimen } from './reader';
import { Ambiguity, type FileReading } from './reading';
import { statedLayout } from './statements';
import { isSummaryLabel } from './tables/summaries';

// Beside its measurements, a workbook or folder often holds tables that were computed from them: the same specimens
// aligned, or the means of groups. Read as more specimens, they would count the same evidence twice.

/** How many specimens of a table are compared with those of the same names in another. */
const COMPARED = 5;

/** Above the rounding of printed coordinates, and below the error of digitising a specimen again. */
const SAME_SHAPE = 1e-3;

/** Distances between successive landmarks as shares of their sum, which ignore position, size and rotation. */
function sidesOf({ coordinates }: Specimen, dimensions: number): number[] {
  const sides = range(dimensions, coordinates.length, dimensions).map((at) =>
    Math.hypot(...range(at, at + dimensions).map((k) => coordinates[k] - coordinates[k - dimensions])),
  );
  const length = sum(sides);
  return sides.map((side) => side / length);
}

/** Whether a batch starts with specimens of another, under the same names and in other coordinates. */
function isAlignedCopy(batch: Batch, original: Batch): boolean {
  return batch.specimens.slice(0, COMPARED).every((specimen) => {
    const { id, coordinates } = specimen;
    const twin = id === undefined ? undefined : original.specimens.find((other) => other.id === id);
    if (twin?.coordinates.length !== coordinates.length) return false;
    // Exact copies are left to screening, which names them.
    if (coordinates.every((value, k) => Object.is(value, twin.coordinates[k]))) return false;
    const [sides, twinSides] = [specimen, twin].map((one) => sidesOf(one, batch.dimensions));
    return sides.length > 2 && sum(sides, (side, k) => Math.abs(side - twinSides[k])) < SAME_SHAPE;
  });
}

/** Asks about a table that seems computed from the others, unless the user has stated its layout. */
export function checkNotDerived(files: { batch: Batch; reading: FileReading }[], options: ReadOptions): void {
  const samples = files
    .map(({ batch }) => batch)
    .filter(({ kind, specimens }) => kind === 'landmarks' && specimens.length > 1);
  const takeOut = ({ file }: Batch) => ({ label: `Take out ${shortName(file)}`, change: { skip: [file] } });
  // Each pair is compared once, so that one answer settles it.
  const seen = new Set<Batch>();
  for (const { batch, reading } of files) {
    const { file } = batch;
    const layout = reading.table?.layout;
    if (files.length < 2 || !layout) continue;
    seen.add(batch);
    if (statedLayout(options, file)) continue;
    const keep = { label: 'They are more specimens', change: { layout: [`${file}:${layout}`] } };
    // Where each file is one specimen, a name such as Max is that specimen's.
    if (isSummaryLabel(stemOf(file)) && samples.some((other) => other !== batch))
      throw new Ambiguity('skip', `${shortName(file)} is named like a summary of the other specimens.`, [
        takeOut(batch),
        keep,
      ]);
    const original =
      samples.includes(batch) && samples.find((other) => !seen.has(other) && isAlignedCopy(batch, other));
    if (original)
      throw new Ambiguity(
        'skip',
        `${shortName(file)} and ${shortName(original.file)} hold the same shapes under the same names, so each would count twice.`,
        [takeOut(batch), takeOut(original), keep],
      );
  }
}
