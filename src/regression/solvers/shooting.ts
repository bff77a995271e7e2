import { range } from 'd3-array';
import { log, stepGeodesic, type Geodesic } from '../../geometry/geodesic';
import { lossAndGradient } from '../../geometry/jacobi';
import { sampleAt } from '../../geometry/samples';
import {
  accumulate,
  columns,
  inner,
  plus,
  scaled,
  hstack,
  zerosLike,
  type Matrix,
} from '../../linalg/matrix';
import { projectOut, times, transposeTimes } from '../../linalg/products';
import { average } from '../../support/numbers';
import { energyOf, roundingError, type Problem, type Solver } from './problem';

// Algorithms 1 and 2 of Hong et al. (2014). The state of the equations is [X₁ X₂], the point and its
// velocity, and on the way back [X₁ X₂ λ₁ λ₂].

/** Ẋ₁ = X₂, Ẋ₂ = −X₁(X₂ᵀX₂); λ̇₁ = λ₂X₂ᵀX₂, λ̇₂ = −λ₁ + X₂(λ₂ᵀX₁ + X₁ᵀλ₂). */
function rates(state: Matrix, p: number): Matrix {
  const part = (k: number) => columns(state, k * p, p);
  const [x1, x2] = [part(0), part(1)];
  const speeds = transposeTimes(x2, x2);
  const forward = [x2, times(x1, scaled(speeds, -1))];
  if (state.cols === 2 * p) return hstack(forward);
  const [lambda1, lambda2] = [part(2), part(3)];
  const coupling = plus(transposeTimes(lambda2, x1), transposeTimes(x1, lambda2));
  return hstack([...forward, times(lambda2, speeds), plus(times(x2, coupling), lambda1, -1)]);
}

/** Classical Runge–Kutta, in place, in steps that turn the geodesic by at most 0.02 radians. */
function integrate(state: Matrix, p: number, duration: number, rate: number): void {
  const steps = Math.ceil((Math.abs(duration) * Math.max(rate, 0.02)) / 0.02);
  const h = duration / steps;
  for (let step = 0; step < steps; step++) {
    const k1 = rates(state, p);
    const k2 = rates(plus(state, k1, h / 2), p);
    const k3 = rates(plus(state, k2, h / 2), p);
    const k4 = rates(plus(state, k3, h), p);
    accumulate(state.data, plus(k1, k4).data, h / 6);
    accumulate(state.data, plus(k2, k3).data, h / 3);
  }
}

/** The energy's gradient in the start and the velocity, side by side: forward, then backward with jumps. */
export function adjointGradient(
  { samples, t, penalty }: Problem,
  { y, v, s }: Geodesic,
  onJump?: (sample: number, lambda1: Matrix) => void,
): Matrix {
  const { p } = samples;
  const shot = hstack([y, v]);
  integrate(shot, p, 1, s[0]);

  const state = hstack([shot, zerosLike(shot)]);
  const [x1, lambda1, lambda2] = [0, 2, 3].map((k) => columns(state, k * p, p));
  let now = 1;
  for (const i of range(t.length).toSorted((a, b) => t[b] - t[a])) {
    integrate(state, p, t[i] - now, s[0]);
    now = t[i];
    // The jump is −∇d², and ∇d² = −2·log.
    accumulate(lambda1.data, log(x1, sampleAt(samples, i)).data, 2);
    onJump?.(i, lambda1);
  }
  integrate(state, p, -now, s[0]);

  return hstack([
    projectOut(y, plus(times(v, transposeTimes(lambda2, y)), lambda1, -1)),
    plus(scaled(v, 2 * penalty), projectOut(y, lambda2), -1),
  ]);
}

/** Steepest descent on the adjoint gradient, with the line search of Algorithm 2. */
export const shooting: Solver = (problem, start, maxIterations = 5000) => {
  const { samples, t, penalty } = problem;
  const { p, count } = samples;
  // The Hessian of the same fit in flat space: its trace bounds the first step, and with its determinant
  // the least curvature, which bounds what is left to gain.
  const meanSquare = average(t.map((time) => time * time)) + penalty / count;
  const steepest = 2 * count * (1 + meanSquare);
  const flattest = (4 * count * count * (meanSquare - average(t) ** 2)) / steepest;

  let path = start;
  let energy = energyOf(problem, path);
  let gradient = adjointGradient(problem, path);
  let step = 1 / steepest;
  let iterations = 0;
  const leftToGain = () => inner(gradient, gradient) / (2 * flattest);
  const settled = () => leftToGain() <= 1e-9 * energy + roundingError(samples);
  problem.onStep?.(path, energy);

  while (!settled() && iterations < maxIterations && step > 1e-12 / steepest) {
    const move = scaled(gradient, -step);
    const trial = stepGeodesic(path, columns(move, 0, p), columns(move, p, p));
    const lower = energyOf(problem, trial);
    if (lower > energy + 1e-4 * inner(gradient, move)) {
      step /= 2;
      continue;
    }
    const next = adjointGradient(problem, trial);
    // The next search opens with the Barzilai–Borwein length.
    const change = plus(next, gradient, -1);
    const curvature = inner(move, change);
    step = curvature > 0 ? curvature / inner(change, change) : 2 * step;
    [path, energy, gradient] = [trial, lower, next];
    iterations++;
    problem.tick?.();
    problem.onStep?.(path, energy);
  }
  const converged = leftToGain() <= 1e-6 * energy + 100 * roundingError(samples);
  return { path, energy, iterations, converged, widestAngle: lossAndGradient(path, samples, t).widestAngle };
};
