// The package's module: the analyses of the app and the command, and the geometry under them.
import { fit as fitRequest, type FitResult } from '../analysis/fit';
import { STUDIES, type StudyName, type StudyResult } from '../analysis/jobs';
import { withLikelySubject } from '../analysis/opening';
import { predictNew, type PredictionResult } from '../analysis/prediction';
import { reduce as reduceRequest, type ReduceResult } from '../analysis/reduce';
import type { Request } from '../analysis/request';
import { parseSettings, type Settings } from '../analysis/settings';
import { runStudy, type Study } from '../analysis/study';
import type { Dataset } from '../datasets/dataset';
import { frechetMean } from '../geometry/mean';
import { samplesOf } from '../geometry/samples';
import type { Matrix } from '../linalg/matrix';
import { InputError } from '../support/errors';

export { simulate } from '../datasets/builtin';
export { readDataset, type ImportOptions } from '../formats/read';
export type { InputFile } from '../formats/reader';
export { distance, principalAngles, projectionDistance } from '../geometry/angles';
export { exp, log, transport } from '../geometry/geodesic';
export { fromRows, toRows } from '../linalg/matrix';
export { curveAt, type Curve } from '../regression/curve';
export { datasetOf, span, type Arrays } from './arrays';
export { InputError };
export type { Dataset, FitResult, Matrix, PredictionResult, ReduceResult, Settings, StudyName, StudyResult };

/** The settings that differ from their defaults. `independent` takes no column as the subject. */
export type Options = Partial<Settings> & { independent?: boolean };

function requestOf(dataset: Dataset, options: Options): Request {
  const request = { dataset, settings: parseSettings(options) };
  return options.independent ? request : withLikelySubject(request);
}

/** Fits a curve along the covariate that `by` names. */
export const fit = (dataset: Dataset, settings: Options & { by: string }): FitResult =>
  fitRequest(requestOf(dataset, settings));

/** Reduces G(p,n) to G(p, `to`). */
export const reduce = (dataset: Dataset, settings: Options & { to: number }): ReduceResult =>
  reduceRequest(requestOf(dataset, settings));

/** Fits `dataset`, and places each of `newcomers` at its nearest point of the curve. */
export function predict(
  dataset: Dataset,
  settings: Options & { by: string },
  newcomers: Dataset,
): PredictionResult {
  const request = requestOf(dataset, settings);
  return predictNew(request, fitRequest(request), newcomers);
}

/** Runs a test, an interval or a cross-validation, on the calling thread. */
export const study = <Name extends StudyName>(
  name: Name,
  dataset: Dataset,
  settings: Options,
): StudyResult<Name> =>
  runStudy(STUDIES[name](requestOf(dataset, settings)) as Study<unknown, StudyResult<Name>>);

/** The point with the least summed squared distance to the points. */
export const mean = (points: readonly Matrix[]): Matrix => frechetMean(samplesOf(points));
