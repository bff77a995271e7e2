import { defaultSpace, pickRows, type Column, type Dataset } from '../datasets/dataset';
import { withSizes } from '../datasets/sizes';
import { likelySubject } from '../datasets/subjects';
import { SPACES, type SpaceName } from '../spaces/spaces';
import { bounds } from '../support/numbers';
import { keysOf } from '../support/tables';
import { embed, looksLikeBases, type Request } from './request';
import { selectedRows } from './selection';
import { parseSettings, type Settings } from './settings';

export const MOST_GROUPS = 8;

/** The columns that a trend can run along. */
export const trendColumns = ({ covariates }: Dataset): Column[] =>
  covariates.filter(({ values = [] }) => {
    const [low, high] = bounds(values);
    return low < high;
  });

/** The spaces that specimens of this size can be in. */
export const possibleSpaces = ({ rows, dimensions }: Dataset): SpaceName[] =>
  keysOf(SPACES).filter((name) => !SPACES[name].objection(rows, dimensions));

const COUNTER =
  /^(frame|fold|index|column \d+|n|nr|rank|row|specimen|sample|individual)$|(^|[ ._])(id|code|no|num|number)$/i;

/** Counters and codes are numbers too, but a trend along one is an accident of the filing. */
const isCounter = ({ name, values = new Float64Array() }: Column, ids: string[]): boolean =>
  COUNTER.test(name) ||
  new Set(values).size <= 2 ||
  values.every((value, i) => value === Number(/\d+(?=\D*$)/.exec(ids[i])?.[0]));

/** Settings under which a data set makes sense at first sight. */
export function openingSettings(dataset: Dataset): Settings {
  const preferred = looksLikeBases(dataset) ? 'subspace' : defaultSpace(dataset);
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
  return parseSettings({ space, by, subject, ...(dataset.clips && signals) });
}

/** A request with earlier choices, less those that a repair or another file has left with nothing to apply to. */
export function withChanges({ dataset, settings }: Request, changes: Partial<Settings>): Request {
  const wanted = { ...settings, ...changes };
  const { space, by, subject, groups, labels, folds, between, where, exclude } = wanted;
  const has = (name: string | undefined) =>
    name === undefined || dataset.covariates.some((own) => own.name === name);
  return {
    dataset,
    settings: {
      ...wanted,
      ...(!possibleSpaces(dataset).some((own) => own === space) && {
        space: settings.space,
        method: settings.method,
      }),
      ...((by === undefined || !has(by)) && { by: settings.by, breaks: settings.breaks }),
      subject: has(subject) && (subject !== undefined || by !== undefined) ? subject : settings.subject,
      groups: has(groups) ? groups : undefined,
      labels: has(labels) ? labels : undefined,
      folds: typeof folds !== 'string' || folds === 'loo' || has(folds) ? folds : undefined,
      between: between?.every((landmark) => landmark <= dataset.rows) ? between : undefined,
      where: where.filter(({ column }) => has(column)),
      exclude: exclude.filter((id) => dataset.ids.includes(id)),
    },
  };
}

/**
 * Names the column that looks like repeated subjects, since a test that takes their rows as independent finds
 * trends that are not there. Leave-one-out or a column of folds, asked for alone, already says what to hold out.
 */
export function withLikelySubject({ dataset, settings }: Request): Request {
  const { subject, folds, permutations, bootstrap, by, labels, groups } = settings;
  const settled = subject !== undefined || (typeof folds === 'string' && permutations + bootstrap === 0);
  if (settled) return { dataset, settings };
  const rows = selectedRows(dataset, settings);
  const likely = likelySubject({
    ...dataset,
    ids: rows.map((i) => dataset.ids[i]),
    covariates: dataset.covariates.map((column) => pickRows(column, rows)),
  })?.name;
  const taken = [by, labels, groups].some((name) => name?.toLowerCase() === likely?.toLowerCase());

  return { dataset, settings: taken ? settings : { ...settings, subject: likely } };
}

/**
 * A data set with its sizes and opening settings. It throws if a specimen cannot be embedded, before anything is
 * replaced. Clips take long to embed, and say so later.
 */
export function opening(read: Dataset): Request {
  const flaws = read.covariates.flatMap(({ name, flaw }) =>
    flaw ? `Column ${name} cannot be used as numbers: ${flaw}` : [],
  );
  const dataset = {
    ...(looksLikeBases(read) ? read : withSizes(read)),
    warnings: [...read.warnings, ...flaws],
  };
  const request = { dataset, settings: openingSettings(dataset) };
  if (!dataset.clips) embed(request, []);
  return request;
}
