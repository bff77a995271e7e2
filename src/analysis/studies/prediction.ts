import type { Dataset } from '../../datasets/dataset';
import { coordinatesAt, landmarkLabel, matchingRows } from '../../datasets/landmarks';
import type { Samples } from '../../geometry/samples';
import type { Values } from '../../options/option';
import { predict, PREDICTION_OPTIONS, type Predictions } from '../../regression/curves/predict';
import { InputError, within } from '../../support/errors';
import { bounds } from '../../support/numbers';
import { listed } from '../../support/words';
import type { FitResult } from '../fitting/fit';
import { REGRESSION_OPTIONS, regressionData } from '../fitting/regression';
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
    const samples = regressionData(request).place(specimensOf(newcomers));
    const predictions = predict(curve, samples, request.settings.margin);
    const farthest = 2 * bounds(residuals)[1] + 0.01;
    const strangers = newcomers.ids.filter((_, i) => predictions.distance[i] > farthest);
    const warnings =
      strangers.length > 0
        ? [
            `Over twice as far from the curve as any fitted sample, so the prediction means little: ${listed(strangers, 3)}.`,
          ]
        : [];
    return { ids: newcomers.ids, samples, warnings: [...given.warnings, ...warnings], ...predictions };
  });
}
