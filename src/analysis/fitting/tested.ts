import { principalAngles } from '../../geometry/angles';
import { sampleAt } from '../../geometry/samples';
import { hasRepeats, type SamplingDesign } from '../../inference/design';
import type { Values } from '../../options/option';
import type { Covariate } from '../../regression/design/design';
import { withSpline, type Term } from '../../regression/design/formula';
import type { Observations } from '../../regression/models/model';
import { MODELS } from '../../regression/models/models';
import { evenIndices } from '../../support/numbers';
import { samplingDesignOf, type SAMPLING_OPTIONS } from '../samples/sampling';
import type { RegressionData, RegressionSettings } from './regression';

// Which model is tested. The table of terms describes the same one, so that a row's df, R² and p belong together.

/** Whether over a tenth of the samples lie over 60° from their centre, which then says little of them. */
export function isWidelySpread({ samples, centre }: Observations): boolean {
  const angles = evenIndices(samples.count, 1000).map((i) =>
    Math.max(...principalAngles(centre, sampleAt(samples, i))),
  );
  return 10 * angles.filter((angle) => angle > Math.PI / 3).length > angles.length;
}

export const lacksMean = ({ dataset }: RegressionData, observed: Observations): boolean =>
  dataset.clips !== undefined || isWidelySpread(observed);

/** How rows belong together, in an order that neither the terms nor the names of categories change. */
export const subjectsOf = (data: RegressionData, settings: Values<typeof SAMPLING_OPTIONS>): SamplingDesign =>
  samplingDesignOf(data, settings, new Float64Array(data.r.length));

/** A curve that bends is tested as a spline. Its flexibility is fixed beforehand, since one chosen to fit would flatter it. */
function testedDf({ values: r, levels }: Covariate, { model, df }: RegressionSettings): number {
  if (!MODELS[model].bends || levels) return 1;
  return model === 'spline' && df !== 'auto' ? df : Math.min(3, new Set(r).size - 1, Math.ceil(r.length / 5));
}

/** The terms whose signs are flipped. */
export const flippedTerms = (
  data: Pick<RegressionData, 'tested' | 'by' | 'covariates'>,
  settings: RegressionSettings,
): Term[] => withSpline(data.tested, data.by, testedDf(data.covariates[0], settings));

/** Signs are flipped wherever they can be. Refits serve one term of samples that have no useful mean, and windows. */
export const isTestedByRefits = (
  data: RegressionData,
  settings: RegressionSettings,
  observed: Observations,
): boolean =>
  data.tested.flat().length === 1 && lacksMean(data, observed) && !hasRepeats(subjectsOf(data, settings));
