import {
  geodesic,
  pointAt,
  reparametrize,
  stepGeodesic,
  transportAlong,
  transportTo,
  velocityAt,
  type Geodesic,
} from '../../geometry/geodesic';
import { frequencies, fromModes, mixModes, sineOver, toModes } from '../../geometry/jacobi';
import { subset } from '../../geometry/samples';
import { inverse } from '../../linalg/inverse';
import {
  identity,
  inner,
  plus,
  scaleColumns,
  scaled,
  shapedLike,
  hstack,
  tabulate,
  blockSize,
  wrap,
  zerosLike,
  type Matrix,
} from '../../linalg/matrix';
import { minimize } from '../../linalg/minimize';
import { times, transposeTimes } from '../../linalg/products';
import { clamp, pick, total } from '../../support/numbers';
import { timeOf } from '../curves/curve';
import { energyAndGradient } from '../solvers/newton';
import { roundingError, type Problem } from '../solvers/problem';
import { BREAK_OPTIONS, breaksPhrase, resolveBreaks } from './breaks';
import { fitGeodesic } from './geodesic';
import { curveModel, type CurveData, type CurveFit, type FitContext } from './model';
import { fitPiecewise, spansOf, type Span } from './piecewise';

/*
 * The unknowns are the first knot and each piece's velocity; a piece starts where the last one ends, so they
 * meet by construction and may turn by any angle. A step holds one block for each unknown, all of them
 * carried back along the curve to the first knot.
 */

const transportToStart = (path: Geodesic, tangent: Matrix): Matrix =>
  transportAlong(geodesic(pointAt(path, 1), velocityAt(path, 1)), -1, tangent);

/** One problem for each piece. The penalty is α∫‖Ẏ‖² with the whole range as the unit of time. */
export function pieceProblems({ samples, r }: CurveData, spans: Span[], penalty: number): Problem[] {
  const range = spans[spans.length - 1].to - spans[0].from;
  return spans.map(({ from, to, members }) => ({
    samples: subset(samples, members),
    t: pick(r, members).map((value) => (value - from) / (to - from)),
    penalty: (penalty * range) / (to - from),
  }));
}

/** The energy of joined pieces, and its gradient by passing each knot's back through the piece before it. */
export function evaluateChain(problems: Problem[], paths: Geodesic[]) {
  let value = 0;
  let onKnot = zerosLike(paths[0].y);
  let onVelocities: Matrix[] = [];
  for (let k = paths.length - 1; k >= 0; k--) {
    const path = paths[k];
    const piece = energyAndGradient(problems[k], path);
    const omega = frequencies(path);
    const onEnd = toModes(path, transportToStart(path, onKnot));
    const through = (field: (omega: number) => number) =>
      fromModes(path, mixModes(omega.map(field), onEnd, new Float64Array(omega.length), onEnd));
    value += piece.value;
    onKnot = plus(shapedLike(path.y, piece.gradient), through(Math.cos));
    onVelocities = [
      plus(
        shapedLike(path.y, piece.gradient, path.y.data.length),
        through((frequency) => sineOver(Math.sin(frequency), frequency, 1)),
      ),
      ...onVelocities.map((later) => transportToStart(path, later)),
    ];
  }
  return { paths, value, gradient: hstack([onKnot, ...onVelocities]).data };
}

/** Starts the velocity of `path` from the end of `previous`. */
function joinedTo(previous: Geodesic, path: Geodesic, velocity: Matrix): Geodesic {
  const knot = pointAt(previous, 1);
  return geodesic(knot, transportTo(path.y, knot, velocity));
}

export function stepChain(paths: Geodesic[], step: Float64Array): Geodesic[] {
  const { y } = paths[0];
  const block = (k: number) => shapedLike(y, step, k * y.data.length);
  const moved = [stepGeodesic(paths[0], block(0), block(1))];
  for (let k = 1; k < paths.length; k++) {
    const change = paths
      .slice(0, k)
      .reduce((tangent, path) => transportAlong(path, 1, tangent), block(k + 1));
    moved.push(joinedTo(moved[k - 1], paths[k], plus(paths[k].v, change)));
  }
  return moved;
}

/** The inverse Hessian of the same fit in flat space, where the curve is a constant plus a ramp for each piece. */
function flatInverseHessian(r: Float64Array, spans: Span[], problems: Problem[]): Matrix {
  const ramp = (value: number, { from, to }: Span) => clamp((value - from) / (to - from), 0, 1);
  const design = tabulate(r.length, spans.length + 1, (i, k) => (k === 0 ? 1 : ramp(r[i], spans[k - 1])));
  const penalties = scaleColumns(identity(design.cols), (k) => (k === 0 ? 0 : problems[k - 1].penalty));
  return inverse(scaled(plus(transposeTimes(design, design), penalties), 2));
}

/** Geodesics that meet at the breaks. */
function fitContinuous(data: CurveData, breaks: number[], context: FitContext): CurveFit {
  const spans = spansOf(data.r, breaks);
  const problems = pieceProblems(data, spans, context.penalty);
  const inverseHessian = flatInverseHessian(data.r, spans, problems);

  // The single geodesic is one such curve, so the fit cannot end above it. The free pieces, joined up, start
  // nearer a sharp corner.
  const [single] = fitGeodesic(data, { solver: 'newton' }, context).curve.pieces;
  const cut = spans.map(({ from, to }) =>
    reparametrize(single.path, timeOf(single, from), timeOf(single, to)),
  );
  const joined: Geodesic[] = [];
  for (const { path } of fitPiecewise(data, breaks, 'newton', context).curve.pieces) {
    joined.push(joined.length === 0 ? path : joinedTo(joined[joined.length - 1], path, path.v));
  }

  const [fromSingle, fromJoined] = [cut, joined].map((paths) => evaluateChain(problems, paths));
  const { state, iterations, converged } = minimize(
    fromJoined.value < fromSingle.value ? fromJoined : fromSingle,
    {
      move: ({ paths }, step) => evaluateChain(problems, stepChain(paths, step)),
      precondition: (_, gradient) =>
        times(wrap(single.path.y.data.length, spans.length + 1, gradient), inverseHessian).data,
    },
    {
      tolerance: 1e-12,
      noise: total(problems.map(({ samples }) => roundingError(samples))),
      maxIterations: 2000,
    },
  );
  return {
    curve: { pieces: spans.map(({ from, to }, k) => ({ from, to, path: state.paths[k] })) },
    cost: state.value / blockSize(data.centre),
    iterations,
    converged,
    // The whole range is the unit of time, as in the penalty.
    squaredSlope: total(
      state.paths.map(
        ({ v }, k) => (inner(v, v) * (single.to - single.from)) / (spans[k].to - spans[k].from),
      ),
    ),
  };
}

export const continuous = curveModel({
  order: 5,
  bends: true,
  label: 'Continuous piecewise',
  about: 'Geodesics that meet at the breaks.',
  options: BREAK_OPTIONS,
  fitCurve(data, settings, context) {
    const chosen = resolveBreaks(data, settings, context, fitContinuous);
    return { ...fitContinuous(data, chosen.breaks, context), ...chosen };
  },
  phrase: (settings, found) =>
    `geodesics that meet at breaks ${breaksPhrase(settings, found)}, using L-BFGS on Jacobi fields`,
});
