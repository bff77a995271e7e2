import { rollup } from 'd3-array';
import { Overlap, squaredDistancesTo } from '../geometry/overlap';
import { mapSamples, sampleAt, samplesOf, stacked, type Samples } from '../geometry/samples';
import { hstack, zerosLike, type Matrix } from '../linalg/matrix';
import { projectOut } from '../linalg/products';
import { polarWithPullback } from '../linalg/svd';
import { indicesOfSmallest } from '../support/numbers';
import { overlapLoss, projectOnto, pullBackGradient } from './losses';
import type { DistanceName } from './reducer';

export interface Affinity {
  first: number;
  second: number;
  sign: 1 | -1;
}

/**
 * +1 where one of a pair is among the other's ν_w nearest of the same class, and −1 where it is among the ν_b
 * nearest of another class. ν_w = min(smallest class − 1, 20) and ν_b = min(ν_w, 5), so the pairs are few.
 */
export function affinities(samples: Samples, classes: readonly number[]): Affinity[] {
  const sizes = rollup(
    classes,
    (members) => members.length,
    (label) => label,
  );
  const within = Math.max(1, Math.min(Math.min(...sizes.values()) - 1, 20));
  const pairs = new Map<number, Affinity>();
  for (let i = 0; i < samples.count; i++) {
    const squares = squaredDistancesTo(samples, sampleAt(samples, i));
    const alike = indicesOfSmallest(squares, within, (j) => j !== i && classes[j] === classes[i]);
    const unlike = indicesOfSmallest(squares, Math.min(within, 5), (j) => classes[j] !== classes[i]);
    for (const j of [...alike, ...unlike]) {
      const [first, second] = i < j ? [i, j] : [j, i];
      pairs.set(first * samples.count + second, { first, second, sign: classes[i] === classes[j] ? 1 : -1 });
    }
  }
  return [...pairs.values()];
}

/** Σ affinity · d²(span(AᵀXᵢ), span(AᵀXⱼ)) and its gradient in A. */
export function supervisedLoss(samples: Samples, pairs: Affinity[], distance: DistanceName, a: Matrix) {
  const polars = mapSamples(projectOnto(a, samples), polarWithPullback);
  const reduced = samplesOf(polars.map(([basis]) => basis)).stack;
  const slopes = zerosLike(reduced);
  const [{ p }, m, z, dz] = [samples, a.cols, reduced.data, slopes.data];
  const overlap = new Overlap(p, a.complex);
  let value = 0;

  for (const { first, second, sign } of pairs) {
    for (let j = 0; j < p; j++) {
      for (let l = 0; l < p; l++) {
        let sum = 0;
        for (let k = 0, x = (first * p + l) * m, y = (second * p + j) * m; k < m; k++)
          sum += z[x + k] * z[y + k];
        overlap.matrix.data[l + j * p] = sum;
      }
    }
    value += sign * overlapLoss(overlap, distance);
    for (let j = 0; j < p; j++) {
      for (let l = 0; l < p; l++) {
        const slope = -2 * sign * overlap.factor[l + j * p];
        for (let k = 0, x = (first * p + l) * m, y = (second * p + j) * m; k < m; k++) {
          dz[x + k] += slope * z[y + k];
          dz[y + k] += slope * z[x + k];
        }
      }
    }
  }
  const onProjections = mapSamples(stacked(slopes, p), (slope, i) => polars[i][1](slope));
  return { a, value, gradient: projectOut(a, pullBackGradient(samples, hstack(onProjections))).data };
}
