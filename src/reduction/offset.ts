import { Overlap } from '../geometry/overlap';
import { sampleAt, type Samples } from '../geometry/samples';
import { inverse } from '../linalg/inverse';
import {
  vstack,
  accumulate,
  identity,
  plus,
  scaled,
  hstack,
  transpose,
  zerosLike,
  type Matrix,
} from '../linalg/matrix';
import { projectOut, times, timesTranspose, transposeTimes } from '../linalg/products';
import { polarWithPullback, singularValues } from '../linalg/svd';
import { overlapLoss, projectOnto, overlapGradient, splitColumns, pullBackGradient } from './losses';
import type { DistanceName } from './reducer';

/**
 * Σd²(Xᵢ, span(AZᵢ + B)), and its gradient in A and C side by side.
 *
 * span(AZ + B) depends on which basis Z is, so a free choice would let B explain variance that is not there.
 * Zᵢ is therefore the basis of span(AᵀXᵢ) nearest the projected mean R, which makes it a function of the subspace.
 *
 * B is given by a point C for the nested space to pass through: B = (I − AAᵀ)·C·K⁻¹ with K = RᵀAᵀC. Bending the
 * space about samples that cluster is then a straight line in (A, C), where in (A, B) it is a narrow curved valley.
 *
 * As AᵀB = 0, every AZ + B is made orthonormal by the same N = (I + BᵀB)^(−1/2), and its overlap with the
 * sample is (XᵢᵀA·Zᵢ + XᵢᵀB)·N. The gradient runs back through these steps in reverse.
 */
export function offsetLoss(samples: Samples, mean: Matrix, distance: DistanceName, a: Matrix, c: Matrix) {
  const { p } = samples;
  const [reference, backReference] = polarWithPullback(transposeTimes(a, mean));
  const cOnA = transposeTimes(a, c);
  const kInverse = inverse(transposeTimes(reference, cOnA));
  const b = times(projectOut(a, c), kInverse);
  const unit = identity(p, a.complex);
  const top = vstack([unit, zerosLike(b)]);
  const [lifted, backLifted] = polarWithPullback(vstack([unit, b]));
  const normalizer = transposeTimes(top, lifted);
  const [onA, onB] = [projectOnto(a, samples), projectOnto(b, samples)];

  const overlap = new Overlap(p, a.complex);
  const [dNormalizer, dReference] = [zerosLike(normalizer), zerosLike(reference)];
  const [dOnA, dOnB, reduced]: Matrix[][] = [[], [], []];
  let value = 0;
  // Where this reaches 0 a sample's nearest basis flips, and the loss jumps.
  let clearance = Infinity;
  for (let i = 0; i < samples.count; i++) {
    const projection = sampleAt(onA, i);
    const [basis, backBasis] = polarWithPullback(projection);
    const [turn, backTurn] = polarWithPullback(transposeTimes(basis, reference));
    const z = times(basis, turn);
    clearance = Math.min(clearance, singularValues(transposeTimes(projection, reference))[p - 1]);
    const raw = plus(transposeTimes(projection, z), transpose(sampleAt(onB, i)));
    overlap.matrix.data.set(times(raw, normalizer).data);
    value += overlapLoss(overlap, distance);

    const dOverlap = overlapGradient(overlap);
    const dRaw = timesTranspose(dOverlap, normalizer);
    const dZ = times(projection, dRaw);
    const dAlignment = backTurn(transposeTimes(basis, dZ));
    const dBasis = plus(timesTranspose(dZ, turn), timesTranspose(reference, dAlignment));
    accumulate(dNormalizer.data, transposeTimes(raw, dOverlap).data);
    accumulate(dReference.data, times(basis, dAlignment).data);
    dOnA.push(plus(timesTranspose(z, dRaw), backBasis(dBasis)));
    dOnB.push(transpose(dRaw));
    reduced.push(z);
  }

  const [, dLower] = splitColumns(transpose(backLifted(times(top, dNormalizer))), p);
  const dB = plus(pullBackGradient(samples, hstack(dOnB)), transpose(dLower));
  const dOutside = timesTranspose(dB, kInverse);
  const dK = scaled(transposeTimes(b, dOutside), -1);
  const dCOnA = plus(times(reference, dK), transposeTimes(a, dOutside), -1);
  accumulate(dReference.data, timesTranspose(cOnA, dK).data);
  const dA = pullBackGradient(samples, hstack(dOnA));
  accumulate(dA.data, timesTranspose(mean, backReference(dReference)).data);
  accumulate(dA.data, timesTranspose(c, dCOnA).data);
  accumulate(dA.data, timesTranspose(dOutside, cOnA).data, -1);
  const gradient = hstack([projectOut(a, dA), projectOut(c, plus(dOutside, times(a, dCOnA)))]).data;

  // A step in [A C] moves each reconstruction by about its product with [Zᵢ − R; K⁻¹]·N.
  const onC = times(kInverse, normalizer);
  const spread = reduced.map((z) => times(plus(z, reference, -1), normalizer));
  const jacobianFactor = vstack([hstack(spread), hstack(spread.map(() => onC))]);
  return { a, c, offset: { b, reference }, jacobianFactor, clearance, value, gradient };
}
