import { exp, log } from '../geometry/geodesic';
import { frechetMean } from '../geometry/mean';
import { sampleAt, sizeOf, type Samples } from '../geometry/samples';
import { leadingVectors } from '../linalg/eigen';
import { accumulate, inner, hstack, zerosLike, type Matrix } from '../linalg/matrix';
import { times, transposeTimes } from '../linalg/products';
import { SUPERVISED, type Method } from './reducer';
import { flatLogs, flattened, unflattened } from './tangent';

export interface Pga {
  mean: Matrix;
  /** Orthonormal tangents at the mean, each flattened to a column. */
  axes: Matrix;
}

/**
 * A matrix whose outer square is TᵀHLHT, with L the same-class indicator plus the identity: the logs, and
 * beside them each class's sum. Logs at the Fréchet mean are centred already.
 */
function withClassSums(logs: Samples, classes: readonly number[]): Matrix {
  const sums = new Map<number, Matrix>();
  classes.forEach((label, i) => {
    const sum = sums.get(label) ?? zerosLike(sampleAt(logs, i));
    accumulate(sum.data, sampleAt(logs, i).data);
    sums.set(label, sum);
  });
  return hstack([logs.stack, ...sums.values()]);
}

const OPTIONS = { supervised: SUPERVISED };

export const pga: Method<Pga, typeof OPTIONS> = {
  options: OPTIONS,
  label: 'PGA',
  about: 'Principal geodesic analysis: principal components in the tangent space at the mean.',
  curved: false,

  fit(samples, { m, classes }) {
    const { p } = sizeOf(samples);
    const mean = frechetMean(samples);
    const logs = flatLogs(samples, mean, mean.complex);
    const axes = leadingVectors(classes ? withClassSums(logs, classes) : logs.stack, p * (m - p) * logs.p);
    const scores = transposeTimes(axes, logs.stack);
    const varianceRatio = inner(scores, scores) / inner(logs.stack, logs.stack);
    return { reducer: { mean, axes }, converged: true, varianceRatio };
  },

  project: ({ mean, axes }, sample) => transposeTimes(axes, flattened(log(mean, sample), mean.complex)),

  reconstruct: ({ mean, axes }, scores) => exp(mean, unflattened(times(axes, scores), mean)),
};
