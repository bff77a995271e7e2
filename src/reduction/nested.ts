import { alignedTo } from '../geometry/geodesic';
import { frechetMean } from '../geometry/mean';
import { OVERLAP_NOISE } from '../geometry/overlap';
import type { Samples } from '../geometry/samples';
import { spanOf } from '../linalg/basis';
import { leadingBasis } from '../linalg/eigen';
import { plus, shapedLike, width, zeros, type Matrix } from '../linalg/matrix';
import { minimize } from '../linalg/minimize';
import { reject, times, timesTranspose, transposeTimes } from '../linalg/products';
import { compactSvd, polar } from '../linalg/svd';
import { InputError } from '../support/errors';
import { geodesicLoss, rightPreconditioner, shadowsOn } from './losses';
import { offsetLoss } from './offset';
import type { DistanceName, Method, Reduction, ReductionOptions } from './reducer';
import { affinities, supervisedLoss } from './supervised';

/** Projects by X ↦ span(AᵀX), and embeds by Z ↦ span(AZ + B) with Z in its basis nearest `reference`. */
export interface Nested {
  a: Matrix;
  offset?: { b: Matrix; reference: Matrix };
}

const stoppingFor = ({ count, p }: Samples) => ({
  tolerance: 1e-14,
  noise: count * p * OVERLAP_NOISE,
  maxIterations: 2000,
});

const stepped = (a: Matrix, step: Float64Array): Matrix => polar(plus(a, reject(a, shapedLike(a, step))));

function descend(samples: Samples, start: Matrix, loss: typeof geodesicLoss): Reduction<Nested> {
  const solve = rightPreconditioner(shadowsOn(start, samples).stack, 1e-12 * samples.count);
  const { state, converged } = minimize(
    loss(samples, start),
    {
      move: ({ a }, step) => loss(samples, stepped(a, step)),
      precondition: (_, gradient) => solve(gradient),
    },
    stoppingFor(samples),
  );
  return { reducer: { a: state.a }, converged };
}

function fitOffset(samples: Samples, start: Matrix, distance: DistanceName): Reduction<Nested> {
  const mean = frechetMean(samples);
  const first = offsetLoss(samples, mean, distance, start, zeros(start.rows, samples.p, start.complex));
  // B and the part of A along the mean do nearly the same thing, so their Gauss–Newton matrix needs a ridge.
  const solve = rightPreconditioner(first.levers(), 0.1 * Math.abs(first.value) + 1e-12 * samples.count);
  const { state, converged } = minimize(
    first,
    {
      move: (from, step) => {
        const a = stepped(from.a, step);
        const b = reject(a, plus(from.b, reject(from.a, shapedLike(from.b, step, a.data.length))));
        return offsetLoss(samples, mean, distance, a, b);
      },
      precondition: (_, gradient) => solve(gradient),
    },
    stoppingFor(samples),
  );
  return { reducer: { a: state.a, offset: { b: state.b, reference: state.reference } }, converged };
}

function refine(samples: Samples, start: Matrix, { distance, offset, classes }: ReductionOptions) {
  if (classes) {
    const pairs = affinities(samples, classes);
    return descend(samples, start, (_, a) => supervisedLoss(samples, pairs, distance, a));
  }
  const plain = distance === 'geodesic' ? descend(samples, start, geodesicLoss) : undefined;
  return plain && !offset ? plain : fitOffset(samples, plain?.reducer.a ?? start, distance);
}

export const nested: Method<Nested> = {
  label: 'Nested Grassmann',
  about: 'Finds the smaller Grassmannian inside this one that passes nearest the samples.',
  curved: true,

  fit(samples, options) {
    // By the projection distance the loss is p − mean‖AᵀXᵢ‖², least for the top eigenvectors of ΣXᵢXᵢᵀ.
    const a = leadingBasis(samples.stack, options.m * width(samples.stack));
    const closedForm = { reducer: { a }, converged: true };
    if (options.distance === 'projection' && !options.offset && !options.classes) return closedForm;

    // Iterations stay in the span of the samples: no direction outside it can be learnt from them.
    const span = spanOf(samples.stack);
    if (span.cols <= a.cols) return closedForm;
    const { reducer, converged } = refine(shadowsOn(span, samples), polar(transposeTimes(span, a)), options);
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
