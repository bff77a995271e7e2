import { spaceNameOf } from '../analysis/samples/embedding';
import type { Mode } from '../analysis/samples/request';
import { checkedRequest, type Request } from '../analysis/settings/request';
import { COMMAND_OPTIONS } from '../analysis/settings/settings';
import type { Dataset } from '../datasets/dataset';
import { withEdits } from '../datasets/edit';
import { choicesOf, newcomerOptions } from '../document/choices';
import { newDocument, type Source, type Work } from '../document/document';
import { projectIn, readProject } from '../document/project';
import { IMPORT_OPTIONS, type ImportOptions } from '../formats/options';
import { readDataset } from '../formats/read';
import type { InputFile } from '../formats/reader';
import type { Reading } from '../formats/reading';
import { flagOf } from '../options/arguments';
import { withoutUndefined } from '../options/values';
import { InputError } from '../support/errors';
import { filesIn } from './files';
import { givenValues } from './options';
import { showProgress } from './terminal';

/** What commander hands over: each flag that was given, under its option's name. */
export interface Flags {
  [key: string]: unknown;
  predict?: string[];
}

function importOptionsOf(given: Flags): ImportOptions {
  const reading = givenValues(IMPORT_OPTIONS, given);
  if (reading.step !== undefined && reading.window === undefined)
    throw new InputError('--step needs --window.');
  const implied =
    given.space === undefined ? reading.window !== undefined || undefined : given.space === 'dynamics';
  return { ...reading, clips: reading.clips ?? implied };
}

async function datasetOf(
  paths: string[],
  files: InputFile[],
  options: ImportOptions,
  reading?: Reading,
): Promise<Dataset> {
  return { ...(await readDataset(files, options, showProgress, reading)), paths };
}

/** From data files, or from one project. `account` gets how each file was read. */
export async function readWork(
  paths: string[],
  given: Flags,
  { account, mode }: { account?: Reading; mode?: Mode } = {},
): Promise<Work & { isProject: boolean }> {
  const files = filesIn(paths, mode);
  const project = files.length === 1 ? projectIn(files[0]) : undefined;
  if (project) {
    const [key] = Object.keys(givenValues(IMPORT_OPTIONS, given));
    if (key && !given.predict)
      throw new InputError(`${flagOf(key)} is for reading files, and a project’s data has been read.`);
    return { ...readProject(project), isProject: true };
  }
  const reading = importOptionsOf(given);
  const dataset = await datasetOf(paths, files, reading, account);
  if (reading.window !== undefined && !dataset.clips)
    throw new InputError('--window does not apply here: it is for clips.');
  const source: Source = { kind: 'own', key: '', data: '', reading: givenValues(IMPORT_OPTIONS, given) };
  return { document: newDocument(source, 'fit', {}), dataset, isProject: false };
}

/** What a command asks, and the work that `--out` saves for it. A project's settings yield to the options. */
export async function openRequest(
  command: Mode | 'poster',
  paths: string[],
  given: Flags,
): Promise<{ request: Request; work: Work }> {
  const mode = command === 'fit' ? 'fit' : 'reduce';
  const choices = givenValues(COMMAND_OPTIONS[command], given);
  const { document, dataset, isProject, placed: kept } = await readWork(paths, given, { mode });
  const edited = withEdits(dataset, document.edits);
  // A fit of a project that was saved in Reduce is not reduced first, unless the project says so.
  const saved = isProject ? choicesOf(mode === 'fit' ? { ...document, mode } : document, edited) : undefined;
  const request = checkedRequest(edited, mode, choices, { saved, nameOf: flagOf });
  const reading = {
    ...newcomerOptions(dataset, document.source),
    ...withoutUndefined(importOptionsOf(given)),
    like: dataset,
  };
  const placed = given.predict ? await datasetOf(given.predict, filesIn(given.predict), reading) : kept;
  const settings = { ...request.settings, space: spaceNameOf(request) };
  return {
    request,
    work: {
      document: { ...document, mode, settings, reduceFirst: mode === 'fit' && settings.to !== undefined },
      // The request's data set may have gained the size columns.
      dataset: document.edits.length > 0 ? dataset : request.dataset,
      placed,
    },
  };
}
