import { columnNamed } from '../../datasets/columns';
import type { Dataset } from '../../datasets/dataset';
import { coordinatesAt, landmarkLabel, matchingRows } from '../../datasets/landmarks';
import { SIZE_COLUMNS, withSizes } from '../../datasets/sizes';
import type { Samples } from '../../geometry/samples';
import type { Values } from '../../options/option';
import { rangeOf } from '../../regression/curves/curve';
import { predict, PREDICTION_OPTIONS, type Predictions } from '../../regression/curves/predict';
import { rangesOf, type Covariates } from '../../regression/design/design';
import { InputError, within } from '../../support/errors';
import { bounds } from '../../support/numbers';
import { listed, formatTrimmed } from '../../support/words';
import type { FitResult } from '../fitting/fit';
import {
  adjustedForGroups,
  REGRESSION_OPTIONS,
  regressionData,
  type RegressionData,
} from '../fitting/regression';
import { valueIn } from '../fitting/terms';
import { specimensOf } from '../samples/embedding';
import type { RequestFor } from '../samples/request';

export interface PredictionResult extends Predictions {
  ids: string[];
  samples: Samples;
  warnings: string[];
}

export const PLACING_OPTIONS = { ...REGRESSION_OPTIONS, ...PREDICTION_OPTIONS };

/** New specimens with only the landmarks that were fitted, in the same order. */
function withLandmarksOf(fitted: Dataset, given: Dataset): Dataset {
  const chosen =
    fitted.kind === 'landmarks' && given.dimensions === fitted.dimensions && matchingRows(fitted, given);
  if (!chosen) return given;
  const lacking = chosen.flatMap((row, k) => (row < 0 ? landmarkLabel(fitted, k) : []));
  if (lacking.length > 0)
    throw new InputError(
      `it lacks ${lacking.length > 1 ? 'landmarks' : 'landmark'} ${listed(lacking)}, which the fit uses.`,
    );
  return { ...given, rows: fitted.rows, coordinates: coordinatesAt(given, chosen) };
}

export function checkPredictable({ by, covariates }: RegressionData): void {
  if (covariates[0].levels)
    throw new InputError(
      `Only a number can be predicted, and ${by} is a category. To classify, reduce with it as the labels.`,
    );
}

/** Each newcomer's values of the model's other covariates, with a warning for those that it lacks. */
function otherCovariates({ terms, covariates }: RegressionData, newcomers: Dataset) {
  const others = rangesOf(terms, covariates).slice(1);
  const given = others.some(({ name }) => SIZE_COLUMNS.includes(name)) ? withSizes(newcomers) : newcomers;
  const values = others.map((range) => {
    const column = columnNamed(given, range.name);
    return given.ids.map((_, i) =>
      valueIn(range, (range.levels ? undefined : column?.values?.[i]) ?? column?.text[i] ?? ''),
    );
  });
  return {
    at: (i: number): Covariates => Object.fromEntries(others.map(({ name }, k) => [name, values[k][i]])),
    warnings: others.flatMap(({ name, levels }, k) => {
      const lacking = given.ids.filter((_, i) => values[k][i] === undefined);
      const wanted = levels ? `${name} that the model knows (${listed(levels, 8, 'or')})` : name;
      return lacking.length > 0
        ? [`With no ${wanted}, and so placed at its average: ${listed(lacking)}.`]
        : [];
    }),
  };
}

/** The covariate of new specimens, by their nearest points on a curve that was fitted for `request`. */
export function predictNew(
  request: RequestFor<Values<typeof PLACING_OPTIONS>>,
  { curve, residuals }: Pick<FitResult, 'curve' | 'residuals'>,
  given: Dataset,
): PredictionResult {
  const { rows, dimensions } = request.dataset;
  return within(given.name, () => {
    const newcomers = withLandmarksOf(request.dataset, given);
    if (newcomers.rows !== rows || newcomers.dimensions !== dimensions) {
      const [theirs, ours] = [newcomers, request.dataset].map((dataset) =>
        dataset.clips ? `frames of ${dataset.rows} values` : `${dataset.rows}×${dataset.dimensions}`,
      );
      throw new InputError(
        `its samples are ${theirs}, and the fitted ones are ${ours}. They must match, in the same order.`,
      );
    }
    const data = adjustedForGroups(regressionData(request), request.settings);
    checkPredictable(data);
    const samples = data.place(specimensOf(newcomers));
    const others = otherCovariates(data, newcomers);
    const predictions = predict(curve, samples, request.settings.margin, others.at);
    const farthest = 2 * bounds(residuals)[1] + 0.01;
    const strangers = newcomers.ids.filter((_, i) => predictions.distance[i] > farthest);
    const beyond = newcomers.ids.filter((_, i) => predictions.extrapolated[i]);
    const [low, high] = rangeOf(curve).map((end) => formatTrimmed(end));
    const warnings = [
      ...others.warnings,
      strangers.length > 0 &&
        `Over twice as far from the curve as any fitted sample, so the prediction means little: ${listed(strangers)}.`,
      beyond.length > 0 &&
        `Beyond the data, whose ${data.by} runs from ${low} to ${high}: ${listed(beyond)}.${request.settings.margin > 0 ? '' : ' The prediction stops at the nearer end; a margin lets it go further.'}`,
    ].filter((warning) => warning !== false);
    return { ids: newcomers.ids, samples, warnings: [...given.warnings, ...warnings], ...predictions };
  });
}
