import type { Matrix } from '../../linalg/matrix';
import { InputError } from '../../support/errors';
import { curveAt, type Curve } from './curve';

/** What a model is fitted on: a name, and a value for each sample. */
export interface Term {
  name: string;
  values: Float64Array;
}

/** A value for each covariate, by name. */
export type Covariates = Record<string, number>;

/**
 * A function from the covariates to a subspace, as plain data that can leave a worker. Evaluate it with `pointOf`, and
 * draw it with `sliceAlong`.
 */
export interface FittedModel {
  covariate: string;
  curve: Curve;
}

export const covariatesAt = (terms: Term[], row: number): Covariates =>
  Object.fromEntries(terms.map(({ name, values }) => [name, values[row]]));

export const pointOf = ({ covariate, curve }: FittedModel, covariates: Covariates): Matrix =>
  curveAt(curve, covariates[covariate]);

/** The curve that the model follows as one covariate runs. */
export function sliceAlong({ covariate, curve }: FittedModel, name: string): Curve {
  if (name !== covariate) throw new InputError(`The model does not depend on ${name}.`);
  return curve;
}
