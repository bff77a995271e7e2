import { defaultSpace, type Column, type Dataset } from '../datasets/dataset';
import { likelySubject } from '../datasets/subjects';
import { SPACES, type SpaceName } from '../spaces/spaces';
import { bounds } from '../support/numbers';
import { embed, looksLikeBases, type Request } from './request';
import { parseSettings, type Settings } from './settings';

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
  const by = (columns.find(({ name }) => /^(age|time|r|t)\b/i.test(name)) ?? columns.at(0))?.name;
  const space =
    possible.includes(preferred) || dataset.kind === 'bases' ? preferred : (possible[0] ?? preferred);
  return parseSettings({ space, by, subject });
}

/** A data set with its opening settings. It throws if a specimen cannot be embedded, before anything is replaced. */
export function opening(dataset: Dataset): Request {
  const request = { dataset, settings: openingSettings(dataset) };
  embed(request, []);
  return request;
}
