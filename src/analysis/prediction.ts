import type { Dataset } from '../datasets/dataset';
import type { Samples } from '../geometry/samples';
import type { Curve } from '../regression/curve';
import { predict, type Predictions } from '../regression/predict';
import { embedAll } from '../spaces/spaces';
import { InputError, within } from '../support/errors';
import { spaceOf, type Request } from './request';

export interface PredictionResult extends Predictions {
  ids: string[];
  samples: Samples;
}

/** The covariate of new specimens, by their nearest points on a curve that was fitted for `request`. */
export function predictNew(request: Request, curve: Curve, newcomers: Dataset): PredictionResult {
  const { rows, dimensions } = request.dataset;
  return within(newcomers.name, () => {
    if (newcomers.rows !== rows || newcomers.dimensions !== dimensions) {
      throw new InputError(
        `its specimens are ${newcomers.rows}×${newcomers.dimensions}, and the fitted ones are ${rows}×${dimensions}. They need the same landmarks in the same order.`,
      );
    }
    const samples = embedAll(spaceOf(request), newcomers, newcomers.ids);
    return { ids: newcomers.ids, samples, ...predict(curve, samples, request.settings.margin) };
  });
}
