import { canonicalOrder } from '../../geometry/canonical';
import { geodesic, log, reparametrize, type Geodesic } from '../../geometry/geodesic';
import { sampleAt, type Samples } from '../../geometry/samples';
import { scaled } from '../../linalg/matrix';
import { clamp } from '../../support/numbers';
import { randomIndex, seeded } from '../../support/random';
import { geodesicCurve } from '../curves/curve';
import { energyOf, normalizeCovariate } from '../solvers/problem';
import { curveModel, type CurveData, type CurveFit, type FitContext } from './model';

/** Operations that a search may spend: every pair of up to 200 small samples fits within it. */
const BUDGET = 4e9;

/** Pairs of samples at different times, the earlier first: all of them if at most `most`, else a seeded draw. */
function pairsOf(samples: Samples, t: Float64Array, most: number, seed: number): [number, number][] {
  const order = canonicalOrder(samples, t);
  // Each sample's first partner in that order, and how many pairs the samples before it have.
  const firstLater = new Int32Array(order.length);
  for (let k = order.length - 1, later = order.length; k >= 0; k--) {
    if (k + 1 < order.length && t[order[k + 1]] > t[order[k]]) later = k + 1;
    firstLater[k] = later;
  }
  const available = firstLater.reduce((sum, later) => sum + order.length - later, 0);
  const random = seeded(seed);
  const ranks = Float64Array.from({ length: Math.min(most, available) }, (_, k) =>
    available <= most ? k : randomIndex(random, available),
  ).toSorted();

  let k = 0;
  let before = 0;
  return Array.from(ranks, (rank) => {
    while (rank >= before + order.length - firstLater[k]) before += order.length - firstLater[k++];
    return [order[k], order[firstLater[k] + rank - before]];
  });
}

/** Of the geodesics that pass through two samples at their times, the one with the lowest cost. */
export function searchPairs(
  samples: Samples,
  t: Float64Array,
  search: { most: number; seed: number },
  cost: (path: Geodesic, times: Float64Array) => number,
): { path: Geodesic; cost: number; tried: number } {
  const pairs = pairsOf(samples, t, search.most, search.seed);
  const through = ([a, b]: [number, number]) => {
    const start = sampleAt(samples, a);
    return geodesic(start, scaled(log(start, sampleAt(samples, b)), 1 / (t[b] - t[a])));
  };
  const times = new Float64Array(t.length);
  let best = { pair: pairs[0], cost: Infinity };
  for (const pair of pairs) {
    for (let i = 0; i < t.length; i++) times[i] = t[i] - t[pair[0]];
    const value = cost(through(pair), times);
    if (value < best.cost) best = { pair, cost: value };
  }
  const start = t[best.pair[0]];
  return { path: reparametrize(through(best.pair), -start, 1 - start), cost: best.cost, tried: pairs.length };
}

function fitPairwise({ samples, r }: CurveData, { penalty, seed }: FitContext): CurveFit {
  const { t, from, to } = normalizeCovariate(r);
  const eachPair = 4 * samples.stack.data.length * samples.p + 200 * samples.count;
  const most = clamp(Math.floor(BUDGET / eachPair), 200, 20_000);
  const { path, cost, tried } = searchPairs(samples, t, { most, seed }, (candidate, times) =>
    energyOf({ samples, t: times, penalty }, candidate),
  );
  return { curve: geodesicCurve(path, from, to), cost, iterations: tried, converged: true };
}

export const pairwise = curveModel({
  order: 2,
  label: 'Pairwise search',
  about: 'The best of the geodesics that pass through two samples.',
  options: {},
  stepNoun: 'pair',
  fitCurve: (data, _settings, context) => fitPairwise(data, context),
  phrase: () => 'the best geodesic through two samples, using a search of the pairs',
});
