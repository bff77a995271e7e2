// The package's module: the analyses of the app and the command, and the geometry under them.
import { fit as fitRequest, type FitResult } from '../analysis/fitting/fit';
import { reduce as reduceRequest, type ReduceResult } from '../analysis/fitting/reduce';
import type { Mode } from '../analysis/samples/request';
import { STUDIES, studyNamed, type StudyName, type StudyResult } from '../analysis/settings/jobs';
import { checkedRequest, type Request } from '../analysis/settings/request';
import { withStudyEnabled, checkChoices, type Choices, type Settings } from '../analysis/settings/settings';
import { predictNew, type PredictionResult } from '../analysis/studies/prediction';
import { runStudy } from '../analysis/studies/study';
import type { Dataset } from '../datasets/dataset';
import { parseDataset } from '../document/dataset';
import { IMPORT_OPTIONS, type ImportOptions } from '../formats/options';
import { readDataset as readFiles } from '../formats/read';
import type { InputFile } from '../formats/reader';
import type { Matrix } from '../linalg/matrix';
import { checkValues } from '../options/values';
import type { Curve } from '../regression/curves/curve';
import {
  BUILTINS,
  simulate as simulateBuiltin,
  type BuiltinName,
  type ParameterValues,
} from '../simulation/builtin';
import { InputError } from '../support/errors';
import { keysOf } from '../support/tables';
import { listed } from '../support/words';
import { unshared } from './memory';

export { datasetOf, type Arrays } from './arrays';
export * from './geometry';
export { InputError };
export type {
  Curve,
  Dataset,
  FitResult,
  ImportOptions,
  InputFile,
  Matrix,
  PredictionResult,
  ReduceResult,
  Settings,
  StudyName,
  StudyResult,
};

/** The settings that differ from their defaults. */
export type Options = Choices;

/** A fit needs a covariate, or a formula. */
export type FitOptions = Options & ({ by: string } | { terms: string });

/** The result is a new object, so nothing that was cached for the caller's data set can outlive a change to it. */
function checkedDataset(given: Dataset): Dataset {
  const dataset = parseDataset(given);
  if (!dataset)
    throw new InputError('The data set must be whole, as datasetOf, readDataset or simulate gave it.');
  return dataset;
}

function checkedName<Name extends string>(table: Record<Name, unknown>, name: Name, noun: string): Name {
  if (Object.hasOwn(table, name)) return name;
  throw new InputError(`There is no ${noun} ${name}. There are ${listed(keysOf(table), 20)}.`);
}

function requestFor(dataset: Dataset, mode: Mode, settings: Options): Request {
  const request = checkedRequest(checkedDataset(dataset), mode, settings);
  if (mode === 'fit' && request.settings.by === undefined)
    throw new InputError('A fit needs by, the column to fit along, or terms.');
  return request;
}

/** A built-in simulated data set. */
export const simulate = (name: BuiltinName, parameters?: Partial<ParameterValues>): Dataset =>
  unshared(simulateBuiltin(checkedName(BUILTINS, name, 'simulation'), parameters));

/** A data set from files in any of the formats. New specimens get the landmarks and repairs of the data set `like`. */
export async function readDataset(files: InputFile[], options: ImportOptions = {}): Promise<Dataset> {
  if (
    !Array.isArray(files) ||
    !files.every((file) => typeof file?.name === 'string' && file.bytes instanceof Uint8Array)
  )
    throw new InputError('The files must be a list of { name, bytes }, with the bytes in a Uint8Array.');
  const { whole, like, ...choices } = options;
  return unshared(
    await readFiles(files, {
      ...checkValues(IMPORT_OPTIONS, choices),
      whole,
      like: like && checkedDataset(like),
    }),
  );
}

/** Fits a curve along the covariate that `by` names. */
export const fit = (dataset: Dataset, settings: FitOptions): FitResult =>
  unshared(fitRequest(requestFor(dataset, 'fit', settings)));

/** Reduces G(p,n) to G(p, `to`). */
export const reduce = (dataset: Dataset, settings: Options & { to: number }): ReduceResult =>
  unshared(reduceRequest(requestFor(dataset, 'reduce', settings)));

/** Fits `dataset`, and places each of `newcomers` at its nearest point of the curve. */
export function predict(dataset: Dataset, settings: FitOptions, newcomers: Dataset): PredictionResult {
  const request = requestFor(dataset, 'fit', settings);
  return unshared(predictNew(request, fitRequest(request), checkedDataset(newcomers)));
}

/** Runs a test, an interval or a cross-validation, on the calling thread. */
export function study<Name extends StudyName>(
  name: Name,
  dataset: Dataset,
  settings: Options = {},
): StudyResult<Name> {
  const named = studyNamed(checkedName(STUDIES, name, 'study'));
  const mode = named.mode === 'fit' ? 'fit' : 'reduce';
  return unshared(runStudy(named, requestFor(dataset, mode, withStudyEnabled(name, checkChoices(settings)))));
}
