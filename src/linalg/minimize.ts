import { accumulate, allocate, dot } from './matrix';

/** A place on a cost's landscape. Gradients and steps are flat vectors in coordinates that vary smoothly. */
export interface Evaluated {
  value: number;
  gradient: Float64Array;
}

export interface Objective<State extends Evaluated> {
  /** Takes a step, returns to the manifold and evaluates there. */
  move(from: State, step: Float64Array): State;
  /** Applies an estimate of the inverse Hessian. */
  precondition?(at: State, gradient: Float64Array): Float64Array;
}

export interface Stopping<State> {
  /** Converged once the next step would gain less than this share of the value. */
  tolerance: number;
  /** The rounding error of the value. Gradients stay accurate below it, so descent carries on there. */
  noise: number;
  maxIterations: number;
  onStep?: (state: State, iteration: number) => void;
}

export interface Minimum<State> {
  state: State;
  iterations: number;
  converged: boolean;
  /** The step that was too small to be worth evaluating. Taking it is free accuracy. */
  lastStep?: Float64Array;
}

interface Pair {
  step: Float64Array;
  change: Float64Array;
  curvature: number;
}

const MEMORY = 20;

function stretched(vector: Float64Array, factor: number): Float64Array {
  const out = allocate(vector.length);
  accumulate(out, vector, factor);
  return out;
}

/** The L-BFGS two-loop recursion. With no history it is the preconditioned gradient step. */
function descent<S extends Evaluated>(at: S, landscape: Objective<S>, history: Pair[]): Float64Array {
  const solve = (vector: Float64Array) => landscape.precondition?.(at, vector) ?? vector;
  const rest = stretched(at.gradient, -1);
  const last = history.at(-1);
  if (!last) return solve(rest);
  const weights = allocate(history.length);
  for (let k = history.length - 1; k >= 0; k--) {
    weights[k] = dot(history[k].step, rest) / history[k].curvature;
    accumulate(rest, history[k].change, -weights[k]);
  }
  const direction = stretched(solve(rest), last.curvature / dot(last.change, solve(last.change)));
  history.forEach(({ step, change, curvature }, k) => {
    accumulate(direction, step, weights[k] - dot(change, direction) / curvature);
  });
  return direction;
}

/** Halves or doubles the step until it lowers the value enough and the slope has eased (weak Wolfe). */
function lineSearch<S extends Evaluated>(from: S, direction: Float64Array, on: Objective<S>, noise: number) {
  const slope = dot(from.gradient, direction);
  let found: { state: S; step: Float64Array } | undefined;
  for (let length = 1; length > 1e-7 && length < 1e6;) {
    const step = length === 1 ? direction : stretched(direction, length);
    const state = on.move(from, step);
    const ceiling = found?.state.value ?? from.value + 1e-4 * length * slope + noise;
    if (state.value <= ceiling) {
      found = { state, step };
      if (length < 1 || dot(state.gradient, direction) >= 0.9 * slope) break;
      length *= 2;
    } else if (found) break;
    else length /= 2;
  }
  return found;
}

/**
 * Descends by preconditioned steps. While each cuts the gradient tenfold they are taken as they are, which
 * with a Gauss–Newton preconditioner is Gauss–Newton. When they do worse, L-BFGS learns what is missing.
 */
export function minimize<S extends Evaluated>(start: S, on: Objective<S>, stopping: Stopping<S>): Minimum<S> {
  const { tolerance, noise, maxIterations, onStep } = stopping;
  const history: Pair[] = [];
  let state = start;
  for (let iterations = 0; ;) {
    const direction = descent(state, on, history);
    const gain = -dot(state.gradient, direction) / 2;
    const negligible = tolerance * Math.abs(state.value) + 1e-11 * noise;
    if (Math.abs(gain) <= negligible) return { state, iterations, converged: true, lastStep: direction };
    if (iterations >= maxIterations) return { state, iterations, converged: false };

    const next = gain > 0 ? lineSearch(state, direction, on, noise) : undefined;
    if (!next) {
      if (history.length === 0) return { state, iterations, converged: gain <= 1e3 * noise };
      history.length = 0;
      continue;
    }
    const { gradient } = next.state;
    if (history.length > 0 || dot(gradient, gradient) > 0.01 * dot(state.gradient, state.gradient)) {
      const change = stretched(gradient, 1);
      accumulate(change, state.gradient, -1);
      const curvature = dot(next.step, change);
      if (curvature > 0 && history.push({ step: next.step, change, curvature }) > MEMORY) history.shift();
    }
    state = next.state;
    iterations++;
    onStep?.(state, iterations);
  }
}
