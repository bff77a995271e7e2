import { withLikelySubject } from '../analysis/opening';
import type { Request } from '../analysis/request';
import { findColumn, spelling } from '../analysis/selection';
import { parseSettings, type Settings } from '../analysis/settings';
import type { Dataset } from '../datasets/dataset';
import { SIZE_COLUMNS, withSizes } from '../datasets/sizes';
import { flagOf, originOf } from '../export/command';
import { readProject } from '../export/project';
import { isProject } from '../formats/names';
import { readDataset, type ImportOptions } from '../formats/read';
import { InputError } from '../support/errors';
import { filesIn } from './files';
import { showProgress } from './terminal';

/** Everything that commander hands over. The settings among them are checked by their schema. */
export interface Options extends ImportOptions, Partial<Omit<Settings, 'space'>> {
  space?: string;
  json?: boolean;
  threads?: number;
  out?: string;
  independent?: boolean;
  compare?: boolean;
  sequence?: boolean;
  predict?: string[];
}

function importOptionsOf(options: Options): ImportOptions {
  const { dimensions, join, blankConflicts, window, step, whole, unusable, missing, mirrored, misordered } =
    options;
  if (step !== undefined && window === undefined) throw new InputError('--step needs --window.');
  const clips =
    options.clips ??
    (options.space === undefined ? (window === undefined ? undefined : true) : options.space === 'dynamics');
  return {
    dimensions,
    join,
    blankConflicts,
    runs: options.runs,
    clips,
    window,
    step,
    whole,
    unusable,
    missing,
    mirrored,
    misordered,
  };
}

export async function datasetOf(paths: string[], options: Options): Promise<Dataset> {
  const reading = importOptionsOf(options);
  return { ...(await readDataset(filesIn(paths), reading, showProgress)), origin: originOf(paths, reading) };
}

/** A project's settings, which the options override. */
function projectOf(path: string, options: Options): Request {
  const [given] =
    Object.entries(importOptionsOf({ ...options, space: undefined })).find(
      ([, value]) => value !== undefined,
    ) ?? [];
  if (given && !options.predict)
    throw new InputError(`${flagOf(given)} is for reading files, and a project’s data has been read.`);
  const { dataset, settings } = readProject(filesIn([path])[0]);
  const subject = options.independent ? undefined : settings.subject;
  return { dataset, settings: parseSettings({ ...settings, subject, ...options }, flagOf) };
}

/** From data files, or from one project file. */
export async function requestOf(paths: string[], options: Options): Promise<Request> {
  const saved = paths.length === 1 && isProject(paths[0]) ? projectOf(paths[0], options) : undefined;
  const settings = saved?.settings ?? parseSettings(options, flagOf);
  const read = saved?.dataset ?? (await datasetOf(paths, options));
  const columns = [settings.by, settings.labels, ...settings.where.map(({ column }) => column)];
  const dataset = columns.some((name) => SIZE_COLUMNS.includes(spelling(name ?? '')))
    ? withSizes(read)
    : read;
  if (settings.subject !== undefined) findColumn(dataset, settings.subject);
  return saved || options.independent ? { dataset, settings } : withLikelySubject({ dataset, settings });
}
