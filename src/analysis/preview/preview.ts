import { range } from 'd3-array';
import type { Dataset } from '../../datasets/dataset';
import type { ImportOptions } from '../../formats/options';
import { Ambiguity, withSubject, type Answer, type Reading } from '../../formats/reading';
import type { Collection } from '../../screening/collection';
import type { Finding } from '../../screening/findings';
import { repaired } from '../../screening/repair';
import { isInputError, Question } from '../../support/errors';
import { indicesOfSmallest, percentile } from '../../support/numbers';
import type { RequestFor } from '../samples/request';
import { flawedColumns, withInitialChoices } from '../settings/opening';
import type { Choices } from '../settings/settings';

/** What reading some files gave, for the user to look over before it replaces anything. */
export interface Preview {
  /** Absent while there is a problem. */
  request?: RequestFor<Choices>;
  problem?: { message: string; option?: string; answers?: Answer[] };
  findings: Finding[];
  /** The data set's warnings that no finding gives. */
  cautions: string[];
  reading: Reading;
  /** The specimens farthest from the typical shape. One is `outlying` past the upper quartile by 1.5 ranges. */
  farthest: { id: string; distance: number; outlying: boolean }[];
}

export function farthestOf(
  { ids }: Dataset,
  distances: number[],
  count: number,
  explained: ReadonlySet<string> = new Set(),
): Preview['farthest'] {
  if (distances.length < 4) return [];
  const [lower, upper] = [percentile(distances, 0.25), percentile(distances, 0.75)];
  const order = indicesOfSmallest(
    range(distances.length).map((i) => -distances[i]),
    count,
    (i) => !explained.has(ids[i]),
  );
  return order.map((i) => ({
    id: ids[i],
    distance: distances[i],
    outlying: distances[i] > upper + 1.5 * (upper - lower),
  }));
}

export async function previewOf(
  pending: Promise<Collection | Dataset>,
  options: ImportOptions,
  reading: Reading = [],
): Promise<Preview> {
  const preview: Preview = { findings: [], cautions: [], reading, farthest: [] };
  try {
    const found = await pending;
    const repair = repaired(found, options);
    preview.findings = repair.findings;
    const dataset = repair.dataset();
    const request = withInitialChoices(dataset);
    // A finding that has been left as it is already says why its specimens are far out.
    const explained = new Set(repair.findings.flatMap(({ kind, ids }) => (options[kind] ? [] : ids)));
    return {
      ...preview,
      reading: withSubject(reading, request.settings.subject),
      request,
      cautions: [...repair.cautions(), ...flawedColumns(dataset)],
      farthest: farthestOf(dataset, repair.distances(), 6, explained),
    };
  } catch (error) {
    if (!isInputError(error)) throw error;
    return {
      ...preview,
      problem: {
        message: error.message,
        ...(error instanceof Question && { option: error.option }),
        ...(error instanceof Ambiguity && { answers: error.answers }),
      },
    };
  }
}
