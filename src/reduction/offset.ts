import { Overlap } from '../geometry/overlap';
import { sampleAt, type Samples } from '../geometry/samples';
import { accumulate, identity, plus, sideBySide, transpose, zerosLike, type Matrix } from '../linalg/matrix';
import { reject, times, timesTranspose, transposeTimes } from '../linalg/products';
import { polarWithPullback } from '../linalg/svd';
import { lossOfOverlap, shadowsOn, slopeOfOverlap, splitColumns, throughShadows } from './losses';
import type { DistanceName } from './reducer';

const above = (top: Matrix, bottom: Matrix): Matrix =>
  transpose(sideBySide([transpose(top), transpose(bottom)]));

/**
 * Σd²(Xᵢ, span(AZᵢ + B)) and its gradient in A and B, side by side.
 *
 * span(AZ + B) depends on which basis Z is, so a free choice would let B explain variance that is not there.
 * Zᵢ is therefore the basis of span(AᵀXᵢ) nearest the projected mean, which makes it a function of the subspace.
 * As AᵀB = 0, every AZ + B is made orthonormal by the same N = (I + BᵀB)^(−1/2), and its overlap with the
 * sample is (XᵢᵀA·Zᵢ + XᵢᵀB)·N. The gradient runs back through these steps in reverse.
 */
export function offsetLoss(samples: Samples, mean: Matrix, distance: DistanceName, a: Matrix, b: Matrix) {
  const { p } = samples;
  const unit = identity(p, a.complex);
  const top = above(unit, zerosLike(b));
  const [lifted, backLifted] = polarWithPullback(above(unit, b));
  const normalizer = transposeTimes(top, lifted);
  const [reference, backReference] = polarWithPullback(transposeTimes(a, mean));
  const [onA, onB] = [shadowsOn(a, samples), shadowsOn(b, samples)];

  const overlap = new Overlap(p, a.complex);
  const [dNormalizer, dReference] = [zerosLike(normalizer), zerosLike(reference)];
  const [dOnA, dOnB, reduced]: Matrix[][] = [[], [], []];
  let value = 0;
  for (let i = 0; i < samples.count; i++) {
    const shadow = sampleAt(onA, i);
    const [basis, backBasis] = polarWithPullback(shadow);
    const [turn, backTurn] = polarWithPullback(transposeTimes(basis, reference));
    const z = times(basis, turn);
    const raw = plus(transposeTimes(shadow, z), transpose(sampleAt(onB, i)));
    overlap.matrix.data.set(times(raw, normalizer).data);
    value += lossOfOverlap(overlap, distance);

    const dOverlap = slopeOfOverlap(overlap);
    const dRaw = timesTranspose(dOverlap, normalizer);
    const dZ = times(shadow, dRaw);
    const dAlignment = backTurn(transposeTimes(basis, dZ));
    const dBasis = plus(timesTranspose(dZ, turn), timesTranspose(reference, dAlignment));
    accumulate(dNormalizer.data, transposeTimes(raw, dOverlap).data);
    accumulate(dReference.data, times(basis, dAlignment).data);
    dOnA.push(plus(timesTranspose(z, dRaw), backBasis(dBasis)));
    dOnB.push(transpose(dRaw));
    reduced.push(z);
  }

  const dA = plus(throughShadows(samples, sideBySide(dOnA)), timesTranspose(mean, backReference(dReference)));
  const [, dLower] = splitColumns(transpose(backLifted(times(top, dNormalizer))), p);
  const dB = plus(throughShadows(samples, sideBySide(dOnB)), transpose(dLower));
  // B stays perpendicular to A, so moving A by D also moves B by −ADᵀB.
  const alongA = plus(dA, times(b, transposeTimes(dB, a)), -1);
  /** Each [Zᵢ; I], by which a step in [A B] moves the reconstruction. */
  const levers = () => above(sideBySide(reduced), sideBySide(reduced.map(() => unit)));
  return { a, b, reference, levers, value, gradient: reject(a, sideBySide([alongA, dB])).data };
}
