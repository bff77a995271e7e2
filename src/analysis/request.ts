import { defaultSpace, keepSpecimens, type Column, type Dataset } from '../datasets/dataset';
import type { Samples } from '../geometry/samples';
import { designOf, type Design } from '../inference/design';
import { foldsByColumn, kFolds, leaveOneOut, type Folds } from '../inference/folds';
import { identity, norm, plus } from '../linalg/matrix';
import { transposeTimes } from '../linalg/products';
import { specimenAt, type Space } from '../spaces/space';
import { embedAll, SPACES } from '../spaces/spaces';
import { InputError, within } from '../support/errors';
import { checkLimit } from '../support/limits';
import { indicesWhere, type Numbers } from '../support/numbers';
import { counted, listed } from '../support/words';
import type { Settings } from './settings';

export interface Request {
  dataset: Dataset;
  settings: Settings;
}

/** The specimens that a request can use, as subspaces. */
export interface Embedded {
  dataset: Dataset;
  space: Space;
  samples: Samples;
  warnings: string[];
}

export const spaceOf = ({ dataset, settings }: Request): Space =>
  SPACES[settings.space ?? defaultSpace(dataset)];

export function findColumn({ name: source, covariates }: Dataset, name: string): Column {
  const column =
    covariates.find((own) => own.name === name) ??
    covariates.find((own) => own.name.toLowerCase() === name.trim().toLowerCase());
  if (column) return column;
  const known =
    covariates.length > 0
      ? `It has ${listed(
          covariates.map((own) => own.name),
          20,
        )}`
      : 'It has no covariates: add a table of them';
  throw new InputError(`${source} has no column ${name}. ${known}.`);
}

export function numbersOf(dataset: Dataset, name: string): Float64Array {
  const { values, flaw, text } = findColumn(dataset, name);
  if (values) return values;
  const example = text.find(Boolean);
  const cause = flaw ?? (example ? `it holds words such as “${example}”.` : 'it is empty.');
  throw new InputError(`${dataset.name}: column ${name} cannot be used as numbers: ${cause}`);
}

/** Whether the first specimens' columns are orthonormal, which measured landmarks never are. */
export const looksLikeBases = (dataset: Dataset): boolean =>
  [0, dataset.count - 1].every((i) => {
    const specimen = specimenAt(dataset, i);
    return norm(plus(transposeTimes(specimen, specimen), identity(specimen.cols), -1)) < 1e-4;
  });

const embeddings = new WeakMap<Dataset, { key: string; embedded: Embedded }>();

/** Embeds the specimens that have a value in every column named, and says which were left out. */
export function embed({ dataset: whole, settings }: Request, needed: (string | undefined)[]): Embedded {
  const key = JSON.stringify([settings.space, needed]);
  const cached = embeddings.get(whole);
  if (cached?.key === key) return cached.embedded;

  const columns = needed.filter((name) => name !== undefined).map((name) => findColumn(whole, name));
  const warnings = columns.flatMap(({ name, text }) => {
    const lacking = whole.ids.filter((_, i) => text[i] === '');
    return lacking.length > 0
      ? [`Left out ${counted(lacking.length, 'specimen')} with no ${name}: ${listed(lacking)}.`]
      : [];
  });
  const kept = indicesWhere(whole.count, (i) => columns.every(({ text }) => text[i] !== ''));
  if (kept.length === 0) {
    throw new InputError(
      whole.count > 0
        ? `${whole.name}: no specimen has ${listed(columns.map(({ name }) => name))}.`
        : 'There are no samples.',
    );
  }
  const dataset = kept.length === whole.count ? whole : keepSpecimens(whole, kept);
  const space = spaceOf({ dataset, settings });
  if (!settings.space && dataset.kind === 'landmarks' && looksLikeBases(dataset)) {
    warnings.push(
      'The samples were read as landmarks, but their columns are orthonormal. If they are bases, choose the subspace space.',
    );
  }
  const samples = within(dataset.name, () => {
    checkLimit('numbers', dataset.coordinates.length * (space === SPACES.kendall ? 2 : 1));
    return embedAll(space, dataset, dataset.ids);
  });
  const embedded = { dataset, space, samples, warnings };
  embeddings.set(whole, { key, embedded });
  return embedded;
}

export const subjectsOf = (dataset: Dataset, { subject }: Settings): string[] | undefined =>
  subject === undefined ? undefined : findColumn(dataset, subject).text;

export const designFor = ({ dataset, samples }: Embedded, settings: Settings, r: Numbers): Design =>
  designOf(samples, r, subjectsOf(dataset, settings));

/** The folds that the settings ask for: by default five, or one for each subject if there are fewer. */
export function foldsFor(dataset: Dataset, { folds, seed }: Settings, design: Design): Folds {
  if (folds === 'loo') return leaveOneOut(design);
  if (typeof folds !== 'string') return kFolds(design, folds ?? Math.min(5, design.subjects.length), seed);
  const { name, text } = findColumn(dataset, folds);
  const lacking = dataset.ids.filter((_, i) => text[i] === '');
  if (lacking.length > 0) throw new InputError(`Column ${name} gives no fold for ${listed(lacking)}.`);
  return foldsByColumn(design, name, text);
}
