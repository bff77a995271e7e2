import { withLikelySubject } from '../analysis/opening';
import type { Request } from '../analysis/request';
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

export function importOptionsOf(options: Options): ImportOptions {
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

/** From data files, or from one project file, whose settings the options override. */
export async function requestOf(paths: string[], options: Options): Promise<Request> {
  if (paths.length === 1 && isProject(paths[0])) {
    const { dataset, settings } = readProject(filesIn(paths)[0]);
    return { dataset, settings: parseSettings({ ...settings, ...options }, flagOf) };
  }
  const settings = parseSettings(options, flagOf);
  const dataset = await datasetOf(paths, options);
  const columns = [settings.by, settings.labels, ...settings.where.map(({ column }) => column)];
  const wantsSize = columns.some((name) =>
    SIZE_COLUMNS.includes(name?.toLowerCase().replace(/[_-]/g, ' ') ?? ''),
  );
  const request = { settings, dataset: wantsSize ? withSizes(dataset) : dataset };
  return options.independent ? request : withLikelySubject(request);
}
