import { framesOf, frameWeights } from '../../datasets/clips';
import { defaultSpace, keepSpecimens, type Dataset } from '../../datasets/dataset';
import { sampleAt } from '../../geometry/samples';
import { identity, norm, plus, type Matrix } from '../../linalg/matrix';
import { transposeTimes } from '../../linalg/products';
import { option, optionsOfEntries, type Values } from '../../options/option';
import { choice } from '../../options/types';
import { pickValues } from '../../options/values';
import { specimenAt, type Embedding, type Space, type Specimens } from '../../spaces/space';
import { SPACE_TABLE, SPACES, type SpaceName, type SpaceSettings } from '../../spaces/spaces';
import { InputError, within } from '../../support/errors';
import { checkLimit } from '../../support/limits';
import type { Progress } from '../../support/progress';
import type { RequestFor } from './request';
import { SELECTION_OPTIONS, usableRows } from './selection';

export const spaceNameOf = ({
  dataset,
  settings,
}: RequestFor<{ space?: SpaceName | undefined }>): SpaceName => settings.space ?? defaultSpace(dataset);

export const SPACE_OPTIONS = {
  space: option(choice(SPACES), {
    help: 'by default kendall for landmarks, subspace for bases and dynamics for clips',
    control: { label: 'Space' },
  }),
  ...optionsOfEntries(SPACE_TABLE, '--space', (request: Parameters<typeof spaceNameOf>[0]) => [
    spaceNameOf(request),
  ]),
};

export const EMBEDDING_OPTIONS = { ...SPACE_OPTIONS, ...SELECTION_OPTIONS };

export type EmbeddingRequest = RequestFor<Values<typeof EMBEDDING_OPTIONS>>;

/** The specimens that a request can use, as subspaces. */
export interface Embedded extends Embedding {
  dataset: Dataset;
  space: Space<SpaceSettings>;
  warnings: string[];
}

export const spaceOf = (request: Parameters<typeof spaceNameOf>[0]): Space<SpaceSettings> =>
  SPACES[spaceNameOf(request)];

export function specimensOf(dataset: Dataset): Specimens {
  const { ids, rows, clips } = dataset;
  const weights = clips?.windowed ? frameWeights(clips.spans[0].frames) : undefined;
  return { ids, rows, weights, at: (index) => (clips ? framesOf(clips, index) : specimenAt(dataset, index)) };
}

/**
 * One specimen as a subspace. 3D Kendall shapes are aligned to `reference`. Not for clips, whose coordinates depend on
 * the clips that they are embedded with.
 */
export function embedOne(request: EmbeddingRequest, index: number, reference?: Matrix): Matrix {
  const { ids, at, ...shared } = specimensOf(request.dataset);
  return sampleAt(
    spaceOf(request).embedAll(
      { ...shared, reference, ids: [ids[index]], at: () => at(index) },
      request.settings,
    ).samples,
    0,
  );
}

/** Whether the first and last specimens' columns are orthonormal, which measured landmarks never are. */
export const looksLikeBases = (dataset: Dataset): boolean =>
  dataset.kind !== 'clips' &&
  [0, dataset.count - 1].every((i) => {
    const specimen = specimenAt(dataset, i);
    return norm(plus(transposeTimes(specimen, specimen), identity(specimen.cols), -1)) < 1e-4;
  });

const embeddings = new WeakMap<Dataset, { key: string; embedded: Omit<Embedded, 'warnings'> }>();

/** Embeds the selected specimens that have a value in every column named. The last embedding of a data set is kept. */
export function embed(
  request: EmbeddingRequest,
  needed: (string | undefined)[],
  progress?: Progress,
): Embedded {
  const { dataset: whole, settings } = request;
  const { rows, warnings } = usableRows(whole, settings, needed);
  if (!settings.space && whole.kind === 'landmarks' && looksLikeBases(whole)) {
    throw new InputError(
      `${whole.name}: the samples were read as landmarks, but their columns are orthonormal. Choose the subspace space if they are bases, or name the kendall space.`,
    );
  }
  const space = spaceOf(request);
  const key = JSON.stringify([pickValues(SPACE_OPTIONS, settings), rows.length === whole.count || rows]);
  let cached = embeddings.get(whole);
  if (cached?.key !== key) {
    const dataset = rows.length === whole.count ? whole : keepSpecimens(whole, rows);
    const embedding = within(dataset.name, () => {
      const problem =
        space.checkDimensions(dataset.rows, dataset.dimensions) ?? space.checkSpecimens?.(dataset);
      if (problem) throw new InputError(problem);
      checkLimit('numbers', dataset.coordinates.length * (grassmannianOf(request).complex ? 2 : 1));
      if (space.pose) checkLimit('landmarks', dataset.rows);
      return space.embedAll(specimensOf(dataset), settings, progress);
    });
    embeddings.set(whole, (cached = { key, embedded: { ...embedding, dataset, space } }));
  }
  return { ...cached.embedded, warnings };
}

/** The p and n of the request's Grassmannian, known without embedding anything. */
export const grassmannianOf = ({ dataset, settings }: RequestFor<Values<typeof SPACE_OPTIONS>>) =>
  spaceOf({ dataset, settings }).grassmannian(dataset.rows, dataset.dimensions, settings);
