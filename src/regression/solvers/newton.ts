import { stepGeodesic, reparametrize, type Geodesic } from '../../geometry/geodesic';
import { fromModes, mixModes, lossAndGradient, toModes, type LossAndGradient } from '../../geometry/jacobi';
import { hasLargeResiduals, LARGE_RESIDUAL_TOLERANCE } from '../../geometry/samples';
import { allocate, dot, plus, scaled, shapedLike, hstack, blockSize, type Matrix } from '../../linalg/matrix';
import { minimize } from '../../linalg/minimize';
import { average } from '../../support/numbers';
import { roundingError, type Problem, type Solver } from './problem';

/** A step or gradient is the start's part followed by the velocity's. */
const halves = (y: Matrix, both: Float64Array): [Matrix, Matrix] => [
  shapedLike(y, both),
  shapedLike(y, both, y.data.length),
];

export function energyAndGradient({ samples, t, penalty }: Problem, path: Geodesic) {
  const loss = lossAndGradient(path, samples, t);
  const onVelocity = fromModes(path, loss.descentInVelocity);
  const both = hstack([
    fromModes(path, loss.descentInStart),
    penalty === 0 ? onVelocity : plus(onVelocity, path.v, -penalty),
  ]);
  const value = loss.squares + penalty * dot(path.v.data, path.v.data);
  return { path, loss, value, gradient: scaled(both, -2).data };
}

/** Applies the inverse Gauss–Newton matrix: in each mode, a 2×2 least squares on cos ωt and sin(ωt)/ω. */
function solveModes(
  path: Geodesic,
  loss: LossAndGradient,
  penalty: number,
  gradient: Float64Array,
): Float64Array {
  const modes = loss.cosCos.length;
  const [first, mixed, second] = [allocate(modes), allocate(modes), allocate(modes)];
  // At a conjugate point a mode moves no sample at all, and its matrix is singular.
  const damping = 1e-12 * loss.descentInTimes.length;
  for (let k = 0; k < modes; k++) {
    const cc = loss.cosCos[k] + damping;
    const ss = loss.sinSin[k] + damping + penalty;
    const determinant = 2 * (cc * ss - loss.cosSin[k] ** 2);
    first[k] = ss / determinant;
    mixed[k] = -loss.cosSin[k] / determinant;
    second[k] = cc / determinant;
  }
  const [a, b] = halves(path.y, gradient).map((half) => toModes(path, half));
  return hstack([
    fromModes(path, mixModes(first, a, mixed, b)),
    fromModes(path, mixModes(mixed, a, second, b)),
  ]).data;
}

/** Gauss–Newton on closed-form Jacobi fields. */
export const newton: Solver = (problem, start, maxIterations = 2000) => {
  // About the mean time, intercept and slope are nearly independent.
  const middle = average(problem.t);
  const t = allocate(problem.t.length);
  for (let i = 0; i < t.length; i++) t[i] = problem.t[i] - middle;
  const centred = { samples: problem.samples, t, penalty: problem.penalty };
  const uncentred = (path: Geodesic) => reparametrize(path, -middle, 1 - middle);
  const stepped = (path: Geodesic, step: Float64Array) => stepGeodesic(path, ...halves(path.y, step));

  const first = energyAndGradient(
    centred,
    start.s[0] === 0 ? start : reparametrize(start, middle, middle + 1),
  );
  const onStep = ({ path, value }: typeof first) => {
    problem.onStep?.(uncentred(path), value / blockSize(path.y));
    problem.tick?.();
  };
  onStep(first);
  const { state, iterations, converged, lastStep } = minimize(
    first,
    {
      move: ({ path }, step) => energyAndGradient(centred, stepped(path, step)),
      precondition: ({ path, loss }, gradient) => solveModes(path, loss, problem.penalty, gradient),
    },
    {
      tolerance: hasLargeResiduals(problem.samples, first.value) ? LARGE_RESIDUAL_TOLERANCE : 1e-12,
      noise: roundingError(problem.samples),
      maxIterations,
      onStep,
    },
  );
  return {
    path: uncentred(lastStep ? stepped(state.path, lastStep) : state.path),
    energy: state.value / blockSize(start.y),
    iterations,
    converged,
    widestAngle: state.loss.widestAngle,
  };
};
