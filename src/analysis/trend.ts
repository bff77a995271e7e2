import { range } from 'd3-array';
import { subset } from '../geometry/samples';
import { chooseBreaks } from '../inference/breaks';
import { projectAll, reconstructAll } from '../reduction/methods';
import { MODELS, SOLVERS } from '../regression/models';
import { observations, type Fit, type Observations, type Problem } from '../regression/problem';
import { InputError } from '../support/errors';
import { pick } from '../support/numbers';
import type { Progress } from '../support/progress';
import { reduceBy } from './reduce';
import { designFor, embed, type Embedded, type Request } from './request';
import { numbersOf } from './selection';
import type { Settings } from './settings';

/** Samples and the covariate to fit them along. */
export interface Trend extends Embedded {
  r: Float64Array;
}

export function trendOf(request: Request, progress?: Progress): Trend {
  const { by, groups } = request.settings;
  if (by === undefined) {
    throw new InputError(
      `${request.dataset.name} has no column of numbers to fit along. Drop a table of covariates on the page, or reduce it instead.`,
    );
  }
  numbersOf(request.dataset, by);
  const embedded = embed(request, [by, groups], progress);
  return { ...embedded, r: numbersOf(embedded.dataset, by) };
}

export interface TrendFit extends Fit {
  /** False where breaks were chosen from the data, and predicted no better than none. */
  breaksHelp: boolean;
}

/**
 * Everything between some rows of the data and a curve: the reduction, the choice of breaks and the model.
 * Folds, shuffles and resamples all refit through here, so none sees what another learnt. What does not depend
 * on the covariate is done once, and the function returned fits any arrangement of it.
 */
export function fitterFor(trend: Trend, settings: Settings, rows?: readonly number[]) {
  const { model, solver, alpha, sigma, seed, threshold, to } = settings;
  const chosen = rows ?? range(trend.samples.count);
  let samples = rows ? subset(trend.samples, rows) : trend.samples;
  if (to !== undefined) {
    const reduction = reduceBy({ ...settings, supervised: false }, samples);
    samples = reconstructAll(
      reduction,
      projectAll(
        reduction,
        samples,
        chosen.map((i) => trend.dataset.ids[i]),
      ),
    );
  }
  const own = observations(samples, pick(trend.r, chosen));
  const options = { solver: SOLVERS[solver], penalty: alpha * sigma ** 2, seed, threshold };

  return (r = own.r, hooks: Pick<Problem, 'onStep' | 'tick'> = {}): TrendFit => {
    const data = { ...own, r };
    const { fit, hasBreaks } = MODELS[model];
    if (!hasBreaks || settings.breaks !== 'auto') {
      const breaks = settings.breaks === 'auto' ? [] : settings.breaks;
      return { ...fit(data, { ...options, breaks, ...hooks }), breaksHelp: true };
    }
    const design = designFor(trend, settings, r, chosen);
    const quickly = (part: Observations, breaks: number[]) =>
      fit(part, { ...options, solver: SOLVERS.newton, breaks });
    const { breaks, helps } = chooseBreaks(data, design, seed, quickly);
    return { ...fit(data, { ...options, breaks, ...hooks }), breaksHelp: helps };
  };
}
