import { distance } from '../../geometry/angles';
import { exp } from '../../geometry/geodesic';
import type { Matrix } from '../../linalg/matrix';
import { clamp, linspace, total } from '../../support/numbers';
import { centredRow } from '../design/basis';
import type { CovariateRange, Covariates } from '../design/design';
import { tangentAt, type LinearModel } from './linear';

/** A linear model as one covariate runs, and the others are held. */
export interface Slice {
  model: LinearModel;
  running: CovariateRange;
  held: Covariates;
}

/** The centred row of the design at r. A category has nothing between its levels, so r picks the nearest. */
export function sliceRow(slice: Slice, r: number): Float64Array {
  const {
    model,
    running: { name, levels },
    held,
  } = slice;
  if (!levels) return centredRow(model, { ...held, [name]: Math.max(r, leastRunning(slice)) });
  return centredRow(model, { ...held, [name]: levels[clamp(Math.round(r), 0, levels.length - 1)] });
}

/** The log of the running covariate has no value from 0 down, so there a slice stands at this. */
export const leastRunning = ({ running: { from, log } }: Slice): number => (log ? from / 1000 : -Infinity);

export const sliceAt = (slice: Slice, r: number): Matrix =>
  exp(slice.model.base, tangentAt(slice.model, sliceRow(slice, r)));

/** Values of the running covariate that are close enough together to join by geodesics, or a category's levels. */
export const sliceSteps = ({ running: { from, to, levels } }: Slice): number[] =>
  linspace(from, to, levels?.length ?? 97);

export function sliceLength(slice: Slice): number {
  const points = sliceSteps(slice).map((r) => sliceAt(slice, r));
  return total(points.slice(1).map((point, k) => distance(points[k], point)));
}
