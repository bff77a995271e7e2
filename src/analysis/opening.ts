import { defaultSpace, type Column, type Dataset } from '../datasets/dataset';
import { withSizes } from '../datasets/sizes';
import { likelySubject } from '../datasets/subjects';
import { SPACES, type SpaceName } from '../spaces/spaces';
import { bounds } from '../support/numbers';
import { embed, looksLikeBases, type Request } from './request';
import { parseSettings, type Settings } from './settings';

export const MOST_GROUPS = 8;

/** The columns that a trend can run along. */
export const trendColumns = ({ covariates }: Dataset): Column[] =>
  covariates.filter(({ values }) => values && bounds(values)[0] < bounds(values)[1]);

/** The spaces that specimens of this size can be in. */
export const possibleSpaces = ({ rows, dimensions }: Dataset): SpaceName[] =>
  (Object.keys(SPACES) as SpaceName[]).filter((name) => !SPACES[name].objection(rows, dimensions));

/** Settings under which a data set makes sense at first sight. */
export function openingSettings(dataset: Dataset): Settings {
  const preferred = looksLikeBases(dataset) ? 'subspace' : defaultSpace(dataset);
  const possible = possibleSpaces(dataset);
  const subject = likelySubject(dataset)?.name;
  const columns = trendColumns(dataset).filter(({ name }) => name !== subject);
  // Counters and codes are numbers too, but seldom what a trend runs along.
  const measured = columns.filter(
    ({ name, values = [] }) =>
      !/^(frame|fold|index|column \d+)$|(^|[ ._])(id|code|no)$/i.test(name) && new Set(values).size > 2,
  );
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

/**
 * Names the column that looks like repeated subjects, since a test that takes their rows as independent finds
 * trends that are not there. Leave-one-out or a column of folds, asked for alone, already says what to hold out.
 */
export function withLikelySubject({ dataset, settings }: Request): Request {
  const { subject, folds, permutations, bootstrap, by, labels, groups } = settings;
  const likely = likelySubject(dataset)?.name;
  const taken = [by, labels, groups].some((name) => name?.toLowerCase() === likely?.toLowerCase());
  const settled = subject !== undefined || (typeof folds === 'string' && permutations + bootstrap === 0);
  return { dataset, settings: taken || settled ? settings : { ...settings, subject: likely } };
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
