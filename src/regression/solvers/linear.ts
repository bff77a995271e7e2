import { geodesic, pointAt, transportAlong, velocityAt } from '../../geometry/geodesic';
import { hasLargeResiduals, LARGE_RESIDUAL_TOLERANCE, sampleAt, type Samples } from '../../geometry/samples';
import {
  accumulate,
  columns,
  dot,
  plus,
  scaled,
  shapedLike,
  hstack,
  transpose,
  blockSize,
  wrap,
  zeros,
  zerosLike,
  type Matrix,
} from '../../linalg/matrix';
import { minimize } from '../../linalg/minimize';
import { projectOut, times, transposeTimes } from '../../linalg/products';
import { polar } from '../../linalg/svd';
import { average, total } from '../../support/numbers';
import { LinearOverlap, sinc, type Linear } from '../curves/linear';
import { solveGeodesic } from './multistart';
import { newton } from './newton';
import { normalizeCovariate, roundingError } from './problem';

/** Minimize penalty·Σ‖Vⱼ‖² + Σd²(exp_Y(Σⱼ qᵢⱼVⱼ), Yᵢ), where the columns of q are centred and orthonormal. */
export interface LinearProblem {
  samples: Samples;
  q: Matrix;
  penalty: number;
  tick?: (() => void) | undefined;
}

export interface LinearSolution extends Linear {
  energy: number;
  iterations: number;
  converged: boolean;
  widestAngle: number;
}

const rowsOf = (q: Matrix) => {
  const { data } = transpose(q);
  return (i: number) => data.subarray(i * q.cols, (i + 1) * q.cols);
};

/** The divided differences of cos s and of sinc s, as functions of s², between two rates. */
function dividedDifferences(s: number, t: number): [number, number] {
  const gap = s * s - t * t;
  if (Math.abs(gap) > 1e-6) return [(Math.cos(s) - Math.cos(t)) / gap, (sinc(s) - sinc(t)) / gap];
  const square = (s * s + t * t) / 2;
  const rate = Math.sqrt(square);
  return [
    -sinc(rate) / 2,
    square < 1e-5 ? square / 60 - 1 / 6 : (Math.cos(rate) - sinc(rate)) / (2 * square),
  ];
}

/**
 * The energy, and its gradient in the base and the slopes, which move with the base by parallel transport. The
 * derivative of Σθ² in an overlap is −2·factor, and the chain rule takes that to Y, to v and to vᵀv.
 */
export function linearEnergy({ samples, q, penalty }: LinearProblem, at: Linear) {
  const { stack, p, count } = samples;
  const comparing = new LinearOverlap(at, samples);
  const { a, b, s, overlap, frame } = comparing;
  const onSamples = zeros(stack.cols, frame.cols, stack.complex);
  const onFrame = zeros(frame.cols, frame.cols, stack.complex);
  const [onBase, onTangent, onSquare] = [zeros(p, p).data, zeros(p, p).data, zeros(p, p).data];
  const rowAt = rowsOf(q);
  let squares = 0;

  for (let i = 0; i < count; i++) {
    const x = rowAt(i);
    squares += comparing.measure(i, x);
    for (let j = 0; j < p; j++) {
      const cos = Math.cos(s[j]);
      const ratio = sinc(s[j]);
      for (let l = 0; l < p; l++) {
        onBase[l + j * p] = cos * overlap.factor[l + j * p];
        onTangent[l + j * p] = ratio * overlap.factor[l + j * p];
        if (l > j) continue;
        const [ofCos, ofSinc] = dividedDifferences(s[l], s[j]);
        onSquare[l + j * p] = onSquare[j + l * p] =
          ofCos * (comparing.withFactor(a, l, j) + comparing.withFactor(a, j, l)) +
          ofSinc * (comparing.withFactor(b, l, j) + comparing.withFactor(b, j, l));
      }
    }
    comparing.turn(onBase, true);
    comparing.turn(onTangent, true);
    comparing.unturnBoth(onSquare);

    for (let col = 0; col < p; col++) {
      for (let row = 0; row < p; row++) {
        const entry = row + col * p;
        onSamples.data[i * p + row + col * stack.cols] = onBase[entry];
        for (let j = 0; j < x.length; j++) {
          const slope = (j + 1) * p + col;
          onSamples.data[i * p + row + slope * stack.cols] = x[j] * onTangent[entry];
          const first = p + row + slope * frame.cols;
          for (let k = 0; k < x.length; k++) onFrame.data[first + k * p] += x[j] * x[k] * onSquare[entry];
        }
      }
    }
  }

  const pull = plus(times(stack, onSamples), times(frame, onFrame));
  let length = 0;
  at.slopes.forEach((slope, j) => {
    const onSlope = columns(pull, (j + 1) * p, p);
    // Moving the base by D tilts each slope by −Y·DᵀV.
    accumulate(columns(pull, 0, p).data, times(slope, transposeTimes(onSlope, at.base)).data, -1);
    accumulate(onSlope.data, slope.data, -penalty);
    length += dot(slope.data, slope.data);
  });
  return {
    at,
    value: squares + penalty * length,
    gradient: scaled(projectOut(at.base, pull), -2).data,
    widestAngle: Math.acos(overlap.minCosine),
  };
}

/** `step` holds a tangent for the base, then one to add to each slope. */
export function stepLinear({ base, slopes }: Linear, step: Float64Array): Linear {
  const part = (k: number) => shapedLike(base, step, k * base.data.length);
  const shift = geodesic(base, part(0));
  const moved = polar(pointAt(shift, 1));
  return {
    base: moved,
    slopes: slopes.map((slope, j) => projectOut(moved, transportAlong(shift, 1, plus(slope, part(j + 1))))),
  };
}

/** In flat space, with orthonormal columns, the Hessian is diagonal. That is the preconditioner. */
function descend(problem: LinearProblem, start: Linear): LinearSolution {
  const { samples, penalty, tick } = problem;
  const first = linearEnergy(problem, start);
  const size = start.base.data.length;
  const { state, iterations, converged, lastStep } = minimize(
    first,
    {
      move: ({ at }, step) => linearEnergy(problem, stepLinear(at, step)),
      precondition: (_, gradient) =>
        gradient.map((value, k) => value / (2 * (k < size ? samples.count : 1 + penalty))),
    },
    {
      tolerance: hasLargeResiduals(samples, first.value) ? LARGE_RESIDUAL_TOLERANCE : 1e-13,
      noise: roundingError(samples),
      maxIterations: 2000,
      onStep: tick,
    },
  );
  return {
    ...(lastStep ? stepLinear(state.at, lastStep) : state.at),
    energy: state.value / blockSize(start.base),
    iterations,
    converged,
    widestAngle: state.widestAngle,
  };
}

/** The best geodesic along a vector in the span of q, as a linear function of q. */
function geodesicStart({ samples, q }: LinearProblem, centre: Matrix, along: Float64Array): Linear {
  const { t } = normalizeCovariate(along);
  const { path } = solveGeodesic({ samples, t, penalty: 0 }, centre, newton);
  const velocity = velocityAt(path, average(t));
  return {
    base: pointAt(path, average(t)),
    slopes: Array.from(transposeTimes(q, wrap(t.length, 1, t)).data, (weight) => scaled(velocity, weight)),
  };
}

/**
 * Descends from `centre`. Samples that wrap round defeat that start, so where it fits badly the geodesic along each of
 * `covariates` that the columns span is tried too.
 */
export function solveLinear(
  problem: LinearProblem,
  centre: Matrix,
  covariates: Float64Array[],
): LinearSolution {
  const { samples, q } = problem;
  let best = descend(problem, {
    base: centre,
    slopes: Array.from({ length: q.cols }, () => zerosLike(centre)),
  });
  if (best.widestAngle < Math.PI / 4 || hasLargeResiduals(samples, best.energy * blockSize(centre)))
    return best;
  for (const values of covariates) {
    const mean = average(values);
    const centred = wrap(
      values.length,
      1,
      values.map((value) => value - mean),
    );
    const outside = projectOut(q, centred).data;
    if (!(dot(outside, outside) < 1e-12 * dot(centred.data, centred.data))) continue;
    const rival = descend(problem, geodesicStart(problem, centre, values));
    if (rival.energy < best.energy * (1 - 1e-9)) best = rival;
  }
  return best;
}

export const squaredLength = ({ base, slopes }: Linear): number =>
  total(slopes.map(({ data }) => dot(data, data))) / blockSize(base);

/**
 * Each sample's log from its fitted point, carried back to the base along the geodesic between them. In the terms of
 * `LinearOverlap`, with F its factor, that is ZF − Y·AᵀF − v·(sinc s·AᵀF + (1 − cos s)/s²·BᵀF).
 */
export function residualsAtBase(samples: Samples, q: Matrix, at: Linear): Samples {
  const { stack, p, count } = samples;
  const comparing = new LinearOverlap(at, samples);
  const { a, b, s, overlap, frame } = comparing;
  const [onBase, onTangent] = [zeros(p, p).data, zeros(p, p).data];
  const weights = zeros(frame.cols, p, stack.complex);
  const rowAt = rowsOf(q);
  const residuals = Array.from({ length: count }, (_, i) => {
    const x = rowAt(i);
    comparing.measure(i, x);
    for (let j = 0; j < p; j++) {
      for (let l = 0; l < p; l++) {
        onBase[l + j * p] = comparing.withFactor(a, l, j);
        onTangent[l + j * p] =
          sinc(s[l]) * onBase[l + j * p] + (sinc(s[l] / 2) ** 2 / 2) * comparing.withFactor(b, l, j);
      }
    }
    comparing.unturnBoth(onBase);
    comparing.unturnBoth(onTangent);
    comparing.turn(overlap.factor, true);
    for (let col = 0; col < p; col++) {
      for (let row = 0; row < p; row++) {
        const first = row + col * frame.cols;
        weights.data[first] = onBase[row + col * p];
        for (let j = 0; j < x.length; j++)
          weights.data[first + (j + 1) * p] = x[j] * onTangent[row + col * p];
      }
    }
    const toSample = times(sampleAt(samples, i), wrap(p, p, overlap.factor, stack.complex));
    return plus(toSample, times(frame, weights), -1);
  });
  return { stack: hstack(residuals), p, count };
}
