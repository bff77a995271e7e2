import { canonicalForm } from '../geometry/canonical';
import { alignedTo } from '../geometry/geodesic';
import { frechetMean } from '../geometry/mean';
import { OVERLAP_NOISE } from '../geometry/overlap';
import type { Samples } from '../geometry/samples';
import { spanOf } from '../linalg/basis';
import { leadingBasis } from '../linalg/eigen';
import { plus, shapedLike, blockSize, type Matrix } from '../linalg/matrix';
import { minimize } from '../linalg/minimize';
import { projectOut, times, timesTranspose, transposeTimes } from '../linalg/products';
import { compactSvd, polar } from '../linalg/svd';
import { option, when, type Values } from '../options/option';
import { choice, FLAG } from '../options/types';
import { InputError } from '../support/errors';
import { pick } from '../support/numbers';
import { geodesicLoss, projectOnto, rightPreconditioner } from './losses';
import { offsetLoss } from './offset';
import { SUPERVISED, type DistanceName, type Method, type Reduction, type ReductionTarget } from './reducer';
import { affinities, supervisedLoss } from './supervised';

/** Projects by X ↦ span(AᵀX), and embeds by Z ↦ span(AZ + B) with Z in its basis nearest `reference`. */
export interface Nested {
  a: Matrix;
  offset?: { b: Matrix; reference: Matrix };
}

const stoppingFor = ({ count, p }: Samples, tolerance = 1e-12) => ({
  tolerance,
  noise: count * p * OVERLAP_NOISE,
  maxIterations: 1000,
});

/**
 * The supervised objective stops once a step gains under 0.01%. With few samples it has a long tail that turns A
 * perpendicular to the mean: that fits the training labels, and spoils reconstruction for no held-out gain.
 */
const SUPERVISED_TOLERANCE = 1e-4;

const stepped = (a: Matrix, step: Float64Array): Matrix => polar(plus(a, projectOut(a, shapedLike(a, step))));

function descend(
  samples: Samples,
  start: Matrix,
  loss: typeof geodesicLoss,
  tolerance?: number,
): Reduction<Nested> {
  const solve = rightPreconditioner(projectOnto(start, samples).stack, 1e-12 * samples.count);
  const { state, converged } = minimize(
    loss(samples, start),
    {
      move: ({ a }, step) => loss(samples, stepped(a, step)),
      precondition: (_, gradient) => solve(gradient),
    },
    stoppingFor(samples, tolerance),
  );
  return { reducer: { a: state.a }, converged };
}

function fitOffset(samples: Samples, start: Matrix, distance: DistanceName): Reduction<Nested> {
  const mean = frechetMean(samples);
  const c0 = times(start, polar(transposeTimes(start, mean)));
  // The loss has jumps. The descent stays away from them, where rounding would decide a reconstruction.
  const leastClearance = Math.min(1e-3, offsetLoss(samples, mean, distance, start, c0).clearance / 2);
  const evaluate = (a: Matrix, c: Matrix) => {
    const state = offsetLoss(samples, mean, distance, a, c);
    const solve = (gradient: Float64Array) =>
      rightPreconditioner(state.jacobianFactor, 1e-2 * Math.abs(state.value) + 1e-12)(gradient);
    return { ...state, solve, value: state.clearance >= leastClearance ? state.value : Infinity };
  };
  const { state, converged } = minimize(
    evaluate(start, c0),
    {
      move: ({ a, c }, step) => evaluate(stepped(a, step), stepped(c, step.subarray(a.data.length))),
      precondition: ({ solve }, gradient) => solve(gradient),
    },
    stoppingFor(samples),
  );
  return { reducer: { a: state.a, offset: state.offset }, converged };
}

/** By the projection distance the loss is p − mean‖AᵀXᵢ‖², least for the top eigenvectors of ΣXᵢXᵢᵀ. */
const closedForm = ({ stack }: Samples, m: number): Reduction<Nested> => ({
  reducer: { a: leadingBasis(stack, m * blockSize(stack)) },
  converged: true,
});

function refine(
  samples: Samples,
  { m, distance, offset, classes }: ReductionTarget & Values<typeof OPTIONS>,
): Reduction<Nested> {
  const start = closedForm(samples, m).reducer.a;
  if (classes) {
    const pairs = affinities(samples, classes);
    return descend(
      samples,
      start,
      (_, a) => supervisedLoss(samples, pairs, distance, a),
      SUPERVISED_TOLERANCE,
    );
  }
  const plain = distance === 'geodesic' ? descend(samples, start, geodesicLoss) : undefined;
  return plain && !offset ? plain : fitOffset(samples, plain?.reducer.a ?? start, distance);
}

const OPTIONS = {
  supervised: SUPERVISED,
  distance: option(choice<DistanceName>({ projection: 'Projection, ‖sin θ‖', geodesic: 'Geodesic, ‖θ‖' }), {
    default: 'projection',
    help: 'the distance that the nested reduction minimizes',
    control: { label: 'Distance', hint: 'θ lists the angles between two subspaces.' },
  }),
  offset: option(FLAG, {
    default: false,
    help: 'give the nested reduction its offset B',
    appliesTo: [
      when(
        'the unsupervised reduction',
        ({ settings }: { settings: { supervised: boolean } }) => !settings.supervised,
      ),
    ],
    control: { label: 'Offset B', hint: 'Lets the nested space bend: a cone in place of a plane.' },
  }),
};

export const nested: Method<Nested, typeof OPTIONS> = {
  options: OPTIONS,
  label: 'Nested Grassmann',
  about: 'Finds the smaller Grassmannian inside this one that passes nearest the samples.',
  curved: true,

  fit(given, options) {
    if (options.distance === 'projection' && !options.offset && !options.classes)
      return closedForm(given, options.m);
    const { samples, order } = canonicalForm(given, options.classes);
    // Iterations stay in the span of the samples: no direction outside it can be learnt from them.
    const span = spanOf(samples.stack);
    if (span.cols <= options.m * blockSize(span)) return closedForm(given, options.m);
    const classes = options.classes && [...pick(options.classes, order)];
    const { reducer, converged } = refine(projectOnto(span, samples), { ...options, classes });
    const offset = reducer.offset && { ...reducer.offset, b: times(span, reducer.offset.b) };
    return { reducer: { a: times(span, reducer.a), offset }, converged };
  },

  project({ a }, sample) {
    const { u, s, w } = compactSvd(transposeTimes(a, sample));
    if (s[s.length - 1] > 1e-9) return timesTranspose(u, w);
    throw new InputError(
      'has a direction perpendicular to the reduced space, so it has no projection. Reduce less far',
    );
  },

  reconstruct: ({ a, offset }, reduced) =>
    offset ? polar(plus(times(a, alignedTo(reduced, offset.reference)), offset.b)) : times(a, reduced),
};
