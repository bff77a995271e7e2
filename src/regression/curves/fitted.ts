import type { Matrix } from '../../linalg/matrix';
import { InputError } from '../../support/errors';
import type { Covariates } from '../design/design';
import { curveAt, type Curve, type PiecewiseCurve } from './curve';
import { linearPoint, type LinearModel } from './linear';

/**
 * A function from the covariates to a subspace, as plain data that can leave a worker: a curve along one covariate, or
 * a linear model of any terms. Evaluate it with `pointOf`, and draw it with `sliceAlong`.
 */
export type FittedModel = { covariate: string; curve: PiecewiseCurve } | LinearModel;

export const pointOf = (model: FittedModel, covariates: Covariates): Matrix =>
  'curve' in model
    ? curveAt(model.curve, Number(covariates[model.covariate]))
    : linearPoint(model, covariates);

/** The curve that the model follows as one covariate runs. The others are `held`, or else at their averages. */
export function sliceAlong(model: FittedModel, name: string, held: Covariates = {}): Curve {
  if ('curve' in model && name === model.covariate) return model.curve;
  const running = 'ranges' in model && model.ranges.find((range) => range.name === name);
  if (!running) throw new InputError(`The model does not depend on ${name}.`);
  return { model, running, held };
}
