import { range } from 'd3-array';
import { exp, log } from '../geometry/geodesic';
import { frechetMean } from '../geometry/mean';
import { leadingVectors } from '../linalg/eigen';
import { columns, copy, inner, norm } from '../linalg/matrix';
import { times, transposeTimes } from '../linalg/products';
import { total } from '../support/numbers';
import type { Pga } from './pga';
import type { Method } from './reducer';
import { flatLogs, flattened, unflattened } from './tangent';

/** A scree plot shows at least this many components, so that it shows what is left out. */
const LEAST_SCREE = 15;

/** PCA of the logs' real coordinates at the Fréchet mean. For Kendall shapes these are the usual shape components. */
export const pca: Method<Pga, {}> = {
  options: {},
  label: 'Principal components',
  about: 'The directions in which the samples vary most about their mean.',
  curved: false,
  countsComponents: true,

  fit(samples, { m }) {
    const mean = frechetMean(samples);
    const { stack: logs } = flatLogs(samples, mean);
    const axes = leadingVectors(logs, norm(logs) > 1e-12 ? Math.max(m, LEAST_SCREE) : 0);
    const scores = transposeTimes(logs, axes);
    const scree = range(axes.cols).map((k) => norm(columns(scores, k, 1)) ** 2 / inner(logs, logs));
    return {
      reducer: { mean, axes: copy(columns(axes, 0, Math.min(m, axes.cols))) },
      converged: true,
      varianceRatio: total(scree.slice(0, m)),
      scree,
    };
  },

  project: ({ mean, axes }, sample) => transposeTimes(axes, flattened(log(mean, sample))),

  reconstruct: ({ mean, axes }, scores) => exp(mean, unflattened(times(axes, scores), mean)),
};
