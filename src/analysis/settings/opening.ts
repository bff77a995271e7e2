import { columnNamed } from '../../datasets/columns';
import { defaultSpace, indexById, type Column, type Dataset } from '../../datasets/dataset';
import { landmarkRow } from '../../datasets/landmarks';
import { withSizes } from '../../datasets/sizes';
import { withoutUndefined } from '../../options/values';
import { likelySubject } from '../../screening/subjects';
import { SPACES, type SpaceName } from '../../spaces/spaces';
import { attempt } from '../../support/errors';
import { bounds } from '../../support/numbers';
import { keysOf } from '../../support/tables';
import { readTerms } from '../fitting/terms';
import { embed, looksLikeBases } from '../samples/embedding';
import type { RequestFor } from '../samples/request';
import { requestOf } from './request';
import { DEFAULT_SETTINGS, OPTIONS, type Choices } from './settings';

/** The columns that a trend can run along. */
export const trendColumns = ({ covariates }: Dataset): Column[] =>
  covariates.filter(({ values = [] }) => {
    const [low, high] = bounds(values);
    return low < high;
  });

/** The spaces that specimens of this size can be in. */
export const possibleSpaces = ({ rows, dimensions }: Dataset): SpaceName[] =>
  keysOf(SPACES).filter((name) => !SPACES[name].checkDimensions(rows, dimensions));

const COUNTER =
  /^(frame|fold|index|column \d+|n|nr|rank|row|specimen|sample|individual)$|(^|[ ._])(id|code|no|num|number)$/i;

/** Counters and codes are numbers too, but a trend along one is an accident of the filing. */
const isCounter = ({ name, values = new Float64Array() }: Column, ids: string[]): boolean =>
  COUNTER.test(name) ||
  new Set(values).size <= 2 ||
  values.every((value, i) => value === Number(/\d+(?=\D*$)/.exec(ids[i])?.[0]));

/** Choices under which a data set makes sense at first sight. They name the space and the predictor, whose defaults may change. */
export function openingChoices(dataset: Dataset): Choices {
  const preferred = looksLikeBases(dataset) ? 'subspace' : (dataset.paperSpace ?? defaultSpace(dataset));
  const possible = possibleSpaces(dataset);
  const subject = likelySubject(dataset)?.name;
  const columns = trendColumns(dataset).filter(({ name }) => name !== subject);

  const measured = columns.filter((column) => !isCounter(column, dataset.ids));
  const by = (columns.find(({ name }) => /^(age|time|r|t)\b/i.test(name)) ?? measured.at(0) ?? columns.at(0))
    ?.name;
  const space =
    possible.includes(preferred) || dataset.kind === 'bases' ? preferred : (possible[0] ?? preferred);
  const shortest =
    dataset.clips?.spans.reduce((least, { frames }) => Math.min(least, frames), Infinity) ?? Infinity;
  // Pure tones have two states, and their mean is part of them.
  const signals =
    dataset.clips?.height === 1
      ? { states: Math.min(2, dataset.rows), keepMean: true }
      : { states: Math.max(1, Math.min(10, shortest - 2)) };
  return withoutUndefined({
    space,
    // Shape researchers expect principal components. The papers' demonstrations show the nested reduction.
    method: space === 'kendall' ? ('pca' as const) : undefined,
    predictor: DEFAULT_SETTINGS.predictor,
    by,
    subject,
    ...(dataset.clips && signals),
  });
}

/** The choices that a data set has the columns, landmarks and specimens for, with columns under their exact names. */
export function suitedTo(dataset: Dataset, choices: Choices): Choices {
  const exactName = (name: string) => columnNamed(dataset, name)?.name;
  const suited: Choices = { ...choices };
  for (const key of keysOf(OPTIONS)) {
    const value = choices[key];
    if (OPTIONS[key].type.kind !== 'column' || typeof value !== 'string') continue;
    if (exactName(value) === undefined) delete suited[key];
    else Object.assign(suited, { [key]: exactName(value) });
  }
  const { space, by, folds, between, where, exclude } = choices;
  if (space && SPACES[space].checkDimensions(dataset.rows, dataset.dimensions)) delete suited.space;
  if (choices.terms !== undefined && !attempt(() => readTerms(dataset, choices.terms ?? '')))
    delete suited.terms;
  if (by !== undefined && suited.by === undefined) delete suited.breaks;
  if (typeof folds === 'string' && folds !== 'loo' && !exactName(folds)) delete suited.folds;
  if (between?.some((landmark) => landmarkRow(dataset, landmark) < 0)) delete suited.between;
  if (where)
    suited.where = where.flatMap((filter) => {
      const column = exactName(filter.column);
      return column === undefined ? [] : { ...filter, column };
    });
  if (exclude) suited.exclude = exclude.filter((id) => indexById(dataset.ids).has(id));
  return suited;
}

/** A warning for each column of numbers that cannot be used. */
export const flawedColumns = ({ covariates }: Dataset): string[] =>
  covariates.flatMap(({ name, flaw }) => (flaw ? `Column ${name} cannot be used as numbers: ${flaw}` : []));

/**
 * A data set with its sizes and opening choices. It throws if a specimen cannot be embedded, before anything is
 * replaced. Clips take long to embed, and say so later.
 */
export function withInitialChoices(read: Dataset): RequestFor<Choices> {
  const dataset = {
    ...(looksLikeBases(read) ? read : withSizes(read)),
    warnings: [...read.warnings, ...flawedColumns(read)],
  };
  const settings = openingChoices(dataset);
  if (!dataset.clips) embed(requestOf(dataset, 'fit', settings), []);
  return { dataset, settings };
}
