import type { Dataset } from '../../datasets/dataset';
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

/** The covariate of new specimens, by their nearest points on a curve that was fitted for `request`. */
export function predictNew(
  request: RequestFor<Values<typeof PLACING_OPTIONS>>,
  { curve, residuals }: Pick<FitResult, 'curve' | 'residuals'>,
  newcomers: Dataset,
): PredictionResult {
  const { rows, dimensions } = request.dataset;
  return within(newcomers.name, () => {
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
            `Over twice as far from the curve as any fitted sample, so the prediction means little: ${listed(strangers)}.`,
          ]
        : [];
    return { ids: newcomers.ids, samples, warnings, ...predictions };
  });
}
