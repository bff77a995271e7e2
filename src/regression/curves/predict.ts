import { minIndex } from 'd3-array';
import { fillCosSin } from '../../geometry/jacobi';
import { Overlap } from '../../geometry/overlap';
import { subset, type Samples } from '../../geometry/samples';
import { blockSize } from '../../linalg/matrix';
import { transposeTimes } from '../../linalg/products';
import { option } from '../../options/option';
import { choice, notNegative } from '../../options/types';
import { clamp, indicesWhere, linspace } from '../../support/numbers';
import type { Covariates } from '../design/design';
import { covariateOf, isSlice, rangeOf, timeOf, type Curve, type Piece, type PiecewiseCurve } from './curve';
import { LinearOverlap } from './linear';
import { leastRunning, sliceRow, type Slice } from './slice';

export const PREDICTION_OPTIONS = {
  predictor: option(choice({ nearest: 'The nearest point of the curve' }), {
    default: 'nearest',
    help: 'how a sample’s covariate is predicted',
  }),
  margin: option(notNegative(100), {
    default: 0,
    help: 'predict up to this share of the range beyond either end',
    control: {
      label: 'Prediction margin',
      hint: 'How far past the data a prediction may fall.',
      slider: { min: 0, max: 1, step: 0.05, format: (share) => `${Math.round(100 * share)}%` },
      advanced: true,
    },
  }),
};

export interface Predictions {
  /** The covariate at the curve's nearest point. */
  r: Float64Array;
  /** How far that point is, in radians. */
  distance: Float64Array;
  /** Whether it lies beyond the data, or would if the search had gone further. */
  extrapolated: boolean[];
}

/** For a sample and a time: the squared distance, and ⟨log to the sample, velocity⟩, which is zero at the nearest. */
function distanceAlong({ path: { frame, s } }: Piece, { stack, p }: Samples) {
  const projections = transposeTimes(stack, frame);
  const { rows, data: projected } = projections;
  const overlap = new Overlap(p, stack.complex);
  const [cos, sin] = [new Float64Array(p), new Float64Array(p)];
  const squared = (i: number, t: number) => {
    fillCosSin(s, t, cos, sin);
    return overlap.loadTurned(projections, i, cos, sin).measure();
  };
  const descent = (i: number, t: number) => {
    squared(i, t);
    let sum = 0;
    for (let j = 0; j < p; j++) {
      for (let a = 0, at = i * p + j * rows; a < p; a++) {
        sum +=
          s[j] *
          (cos[j] * projected[at + a + p * rows] - sin[j] * projected[at + a]) *
          overlap.factor[a + j * p];
      }
    }
    return sum;
  };
  return { squared, descent };
}

/**
 * The zero of a falling function within a bracket, or the end nearest it, by secant steps with bisection as
 * the guard. Minimizing the distance itself would stall at half the digits.
 */
function zeroBetween(f: (t: number) => number, low: number, high: number, tolerance = 1e-15): number {
  let [before, atBefore, t, atT] = [low, f(low), high, f(high)];
  if (atBefore <= 0) return low;
  if (atT >= 0) return high;
  for (let step = 0; step < 60 && atT !== 0 && Math.abs(t - before) > tolerance; step++) {
    const secant = t - (atT * (t - before)) / (atT - atBefore);
    [before, atBefore] = [t, atT];
    t = secant >= low && secant <= high ? secant : (low + high) / 2;
    atT = f(t);
    if (atT > 0) low = t;
    else high = t;
  }
  return t;
}

/** The covariate at each sample's nearest point, and the squared distance there over the real columns. */
interface Nearest {
  r: Float64Array;
  least: Float64Array;
}

const SLICE_SCAN = 24;

/** Each sample has a slice of its own, at its other covariates. */
function nearestOnSlices(
  slice: Slice,
  samples: Samples,
  margin: number,
  others: (i: number) => Covariates,
): Nearest {
  const [low, high] = rangeOf(slice);
  const comparing = new LinearOverlap(slice.model, samples);
  const reach = margin * (high - low);
  const step = 2e-5 * (high - low);
  const scan = linspace(Math.max(low - reach, leastRunning(slice)), high + reach, SLICE_SCAN + 1);
  const [r, least] = [new Float64Array(samples.count), new Float64Array(samples.count)];
  for (let i = 0; i < samples.count; i++) {
    const atSample = { ...slice, held: others(i) };
    const squared = (value: number) => comparing.measure(i, sliceRow(atSample, value));
    const k = minIndex(scan, squared);
    const descent = (value: number) => squared(value - step) - squared(value + step);
    r[i] = zeroBetween(descent, scan[Math.max(0, k - 1)], scan[Math.min(SLICE_SCAN, k + 1)], 1e-4 * step);
    least[i] = squared(r[i]);
  }
  return { r, least };
}

function nearestOnPieces(curve: PiecewiseCurve, samples: Samples, margin: number): Nearest {
  const [low, high] = rangeOf(curve);
  const r = new Float64Array(samples.count);
  const least = new Float64Array(samples.count).fill(Infinity);

  for (const piece of curve.pieces) {
    const from = piece.from === low ? low - margin * (high - low) : piece.from;
    const to = piece.to === high ? high + margin * (high - low) : piece.to;
    const [first, last] = [timeOf(piece, from), timeOf(piece, to)];
    const rate = piece.path.s[0];
    // A scan in steps of at most 0.05 radians finds the right local minimum.
    const steps = clamp(Math.ceil((rate * (last - first)) / 0.05), 8, 4000);
    const timeAt = (k: number) => first + ((last - first) * clamp(k, 0, steps)) / steps;
    const { squared, descent } = distanceAlong(piece, samples);

    for (let i = 0; i < samples.count; i++) {
      let nearest = 0;
      for (let k = 0, best = Infinity; k <= steps; k++) {
        const value = squared(i, timeAt(k));
        if (value < best) [nearest, best] = [k, value];
      }
      // A curve that stands still is equally near everywhere: its middle is the least wrong answer.
      const t =
        rate < 1e-12
          ? 0.5
          : zeroBetween((time) => descent(i, time), timeAt(nearest - 1), timeAt(nearest + 1));
      const value = squared(i, t);
      if (value >= least[i]) continue;
      least[i] = value;
      r[i] = t === first ? from : t === last ? to : clamp(covariateOf(piece, t), from, to);
    }
  }
  return { r, least };
}

/** A prediction counts as beyond the data once it is past an end by this share of the range. */
const BEYOND = 1e-4;

/**
 * Each sample's nearest point on the curve, looking `margin` times the range beyond either end. With several covariates,
 * `others` gives each sample's own values of the rest, in place of those that the curve holds.
 */
export function predict(
  curve: Curve,
  samples: Samples,
  margin = 0,
  others?: (i: number) => Covariates,
): Predictions {
  const [low, high] = rangeOf(curve);
  // The search goes just past the ends, to tell a sample at an end from one beyond it.
  const searched = Math.max(margin, 2 * BEYOND);
  const nearest = (chosen: Samples, reach: number, rowOf: (k: number) => number) =>
    isSlice(curve)
      ? nearestOnSlices(curve, chosen, reach, (k) => others?.(rowOf(k)) ?? curve.held)
      : nearestOnPieces(curve, chosen, reach);
  const { r, least } = nearest(samples, margin, (i) => i);
  const atEnds = indicesWhere(samples.count, (i) => r[i] <= low || r[i] >= high);
  const extrapolated = Array.from(r, () => false);
  if (atEnds.length > 0) {
    nearest(subset(samples, atEnds), searched, (k) => atEnds[k]).r.forEach((value, k) => {
      extrapolated[atEnds[k]] = Math.max(low - value, value - high) > BEYOND * (high - low);
    });
  }
  return { r, distance: least.map((value) => Math.sqrt(value / blockSize(samples.stack))), extrapolated };
}
