import { accumulate, allocate, dot } from './matrix';

/**
 * The objective's value and gradient at a point. Gradients and steps are flat vectors, in coordinates that vary
 * smoothly with the point.
 */
export interface Evaluated {
  value: number;
  gradient: Float64Array;
}

export interface Objective<State extends Evaluated> {
  /** Retracts the step onto the manifold, and evaluates the objective there. */
  move(from: State, step: Float64Array): State;
  /** Applies an estimate of the inverse Hessian. */
  precondition?(at: State, gradient: Float64Array): Float64Array;
}

export interface Stopping<State> {
  /** The search has converged when the next step's predicted decrease is below this fraction of the value. */
  tolerance: number;
  /**
   * The rounding error of the value. The gradient is still accurate at that scale, so the line search accepts a
   * step that raises the value by less than this.
   */
  noise: number;
  maxIterations: number;
  onStep?: (state: State, iteration: number) => void;
}

export interface Minimum<State> {
  state: State;
  iterations: number;
  converged: boolean;
  /** The final step, which was too small to evaluate. The caller can apply it to gain accuracy at no cost. */
  lastStep?: Float64Array;
}

/** An L-BFGS pair: the step s, the change in the gradient y, and the curvature sᵀy. */
interface CurvaturePair {
  step: Float64Array;
  gradientChange: Float64Array;
  curvature: number;
}

/** The number of pairs that L-BFGS keeps. */
const MEMORY = 20;

function scaledVector(vector: Float64Array, factor: number): Float64Array {
  const out = allocate(vector.length);
  accumulate(out, vector, factor);
  return out;
}

/** The L-BFGS two-loop recursion. With no history it is the preconditioned gradient step. */
function searchDirection<S extends Evaluated>(
  at: S,
  objective: Objective<S>,
  history: CurvaturePair[],
): Float64Array {
  const precondition = (vector: Float64Array) => objective.precondition?.(at, vector) ?? vector;
  const q = scaledVector(at.gradient, -1);
  const last = history.at(-1);
  if (!last) return precondition(q);
  const alpha = allocate(history.length);
  for (let k = history.length - 1; k >= 0; k--) {
    alpha[k] = dot(history[k].step, q) / history[k].curvature;
    accumulate(q, history[k].gradientChange, -alpha[k]);
  }
  const direction = scaledVector(
    precondition(q),
    last.curvature / dot(last.gradientChange, precondition(last.gradientChange)),
  );
  history.forEach(({ step, gradientChange, curvature }, k) => {
    accumulate(direction, step, alpha[k] - dot(gradientChange, direction) / curvature);
  });
  return direction;
}

/**
 * Halves the step until it meets the Armijo condition, or doubles it until it meets the weak Wolfe curvature
 * condition.
 */
function lineSearch<S extends Evaluated>(
  from: S,
  direction: Float64Array,
  objective: Objective<S>,
  noise: number,
) {
  const slope = dot(from.gradient, direction);
  let accepted: { state: S; step: Float64Array } | undefined;
  for (let length = 1; length > 1e-7 && length < 1e6;) {
    const step = length === 1 ? direction : scaledVector(direction, length);
    const state = objective.move(from, step);
    const maxValue = accepted?.state.value ?? from.value + 1e-4 * length * slope + noise;
    if (state.value <= maxValue) {
      accepted = { state, step };
      if (length < 1 || dot(state.gradient, direction) >= 0.9 * slope) break;
      length *= 2;
    } else if (accepted) break;
    else length /= 2;
  }
  return accepted;
}

/**
 * Preconditioned descent with a line search. While each step reduces the gradient's norm tenfold, no history is
 * kept, so with a Gauss–Newton preconditioner this is Gauss–Newton. Once convergence is slower, it becomes
 * preconditioned L-BFGS.
 */
export function minimize<S extends Evaluated>(
  start: S,
  objective: Objective<S>,
  stopping: Stopping<S>,
): Minimum<S> {
  const { tolerance, noise, maxIterations, onStep } = stopping;
  const history: CurvaturePair[] = [];
  let state = start;
  for (let iterations = 0; ;) {
    const direction = searchDirection(state, objective, history);
    const predictedDecrease = -dot(state.gradient, direction) / 2;
    const negligible = tolerance * Math.abs(state.value) + 1e-11 * noise;
    if (Math.abs(predictedDecrease) <= negligible)
      return { state, iterations, converged: true, lastStep: direction };
    if (iterations >= maxIterations) return { state, iterations, converged: false };

    const next = predictedDecrease > 0 ? lineSearch(state, direction, objective, noise) : undefined;
    if (!next) {
      if (history.length === 0) return { state, iterations, converged: predictedDecrease <= 1e3 * noise };
      history.length = 0;
      continue;
    }
    const { gradient } = next.state;
    if (history.length > 0 || dot(gradient, gradient) > 0.01 * dot(state.gradient, state.gradient)) {
      const gradientChange = scaledVector(gradient, 1);
      accumulate(gradientChange, state.gradient, -1);
      const curvature = dot(next.step, gradientChange);
      if (curvature > 0 && history.push({ step: next.step, gradientChange, curvature }) > MEMORY)
        history.shift();
    }
    state = next.state;
    iterations++;
    onStep?.(state, iterations);
  }
}
