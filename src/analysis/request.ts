import { range } from 'd3-array';
import { frameWeights, framesOf } from '../datasets/clips';
import { defaultSpace, keepSpecimens, type Dataset } from '../datasets/dataset';
import { sampleAt, subset } from '../geometry/samples';
import { designOf, windowDesign, type Design } from '../inference/design';
import { foldsByColumn, kFolds, leaveOneOut, type Folds } from '../inference/folds';
import { identity, norm, plus, type Matrix } from '../linalg/matrix';
import { transposeTimes } from '../linalg/products';
import { specimenAt, type Embedding, type Space, type Specimens } from '../spaces/space';
import { SPACES } from '../spaces/spaces';
import { InputError, within } from '../support/errors';
import { checkLimit } from '../support/limits';
import type { Numbers } from '../support/numbers';
import type { Progress } from '../support/progress';
import { listed } from '../support/words';
import { findColumn, usableRows } from './selection';
import type { Settings } from './settings';

export interface Request {
  dataset: Dataset;
  settings: Settings;
}

/** The specimens that a request can use, as subspaces. */
export interface Embedded extends Embedding {
  dataset: Dataset;
  space: Space;
  warnings: string[];
}

export const spaceOf = ({ dataset, settings }: Request): Space =>
  SPACES[settings.space ?? defaultSpace(dataset)];

export function specimensOf(dataset: Dataset): Specimens {
  const { ids, rows, clips } = dataset;
  const weights = clips?.windowed ? frameWeights(clips.spans[0].frames) : undefined;
  return { ids, rows, weights, at: (index) => (clips ? framesOf(clips, index) : specimenAt(dataset, index)) };
}

/** One specimen as a subspace. Not for clips, whose coordinates depend on the clips that they are embedded with. */
export function embedOne(request: Request, index: number): Matrix {
  const { ids, at, ...shared } = specimensOf(request.dataset);
  return sampleAt(
    spaceOf(request).embedAll({ ...shared, ids: [ids[index]], at: () => at(index) }, request.settings)
      .samples,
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
export function embed(request: Request, needed: (string | undefined)[], progress?: Progress): Embedded {
  const { dataset: whole, settings } = request;
  const { rows, warnings } = usableRows(whole, settings, needed);
  if (!settings.space && whole.kind === 'landmarks' && looksLikeBases(whole)) {
    warnings.push(
      'The samples were read as landmarks, but their columns are orthonormal. If they are bases, choose the subspace space.',
    );
  }
  const space = spaceOf(request);
  const key = JSON.stringify([
    space.label,
    settings.states,
    settings.keepMean,
    rows.length === whole.count || rows,
  ]);
  let cached = embeddings.get(whole);
  if (cached?.key !== key) {
    const dataset = rows.length === whole.count ? whole : keepSpecimens(whole, rows);
    const embedding = within(dataset.name, () => {
      const objection = space.objection(dataset.rows, dataset.dimensions);
      if (objection) throw new InputError(objection);
      checkLimit('numbers', dataset.coordinates.length * (space.complex ? 2 : 1));
      if (space.pose) checkLimit('landmarks', dataset.rows);
      return space.embedAll(specimensOf(dataset), settings, progress);
    });
    embeddings.set(whole, (cached = { key, embedded: { ...embedding, dataset, space } }));
  }
  return { ...cached.embedded, warnings };
}

/** How some rows, by default all, belong together. `r` has a value for each of those rows. */
export function designFor(
  { dataset, samples }: Embedded,
  { subject, leak }: Settings,
  r: Numbers,
  rows?: readonly number[],
): Design {
  const { clips, ids, count } = dataset;
  const chosen = rows ?? range(count);
  if (clips?.windowed && clips.footage.length === 1) {
    return windowDesign({
      starts: chosen.map((i) => clips.spans[i].start),
      frames: clips.spans[0].frames,
      leak,
    });
  }
  // Windows of one recording are one subject. So are the copies of a row that a resample repeats. A row with
  // no subject is its own.
  const subjectOf =
    subject === undefined
      ? clips?.windowed
        ? clips.spans.map(({ source }) => String(source))
        : ids
      : findColumn(dataset, subject).text;
  return designOf(
    rows ? subset(samples, rows) : samples,
    r,
    chosen.map((i) => subjectOf[i] || `\n${ids[i]}`),
  );
}

/** The folds that the settings ask for: by default five, or one for each subject if there are fewer. */
export function foldsFor(dataset: Dataset, { folds, seed }: Settings, design: Design): Folds {
  if (folds === 'loo') return leaveOneOut(design);
  if (typeof folds !== 'string') return kFolds(design, folds ?? Math.min(5, design.subjects.length), seed);
  const { name, text } = findColumn(dataset, folds);
  const lacking = dataset.ids.filter((_, i) => text[i] === '');
  if (lacking.length > 0) throw new InputError(`Column ${name} gives no fold for ${listed(lacking)}.`);
  return foldsByColumn(design, name, text);
}
