import { scaleColumns, blockSize, zeros, type Matrix } from '../linalg/matrix';
import { timesTranspose, transposeTimes } from '../linalg/products';
import { svd } from '../linalg/svd';
import { angleOverSine } from './geodesic';
import type { Samples } from './samples';

/**
 * Workspace for the distances and logs from a point to many samples. It uses only p×p matrices, whatever n is.
 *
 * Fill `matrix` with ZᵀY = B·cos θ·Aᵀ for a sample Z and a point Y, then call `measure`. It leaves
 * `factor` = B·diag(θ / sin θ)·Aᵀ, with which log_Y(Z) = (I − YYᵀ)·Z·factor. Angles come from their cosines
 * here, so a squared distance is off by up to `OVERLAP_NOISE` for each column; the log is exact.
 */
export class Overlap {
  readonly matrix: Matrix;
  readonly factor: Float64Array;
  /** The cosine of the largest principal angle in any call of `measure` so far. */
  minCosine = 1;

  constructor(p: number, complex: boolean) {
    this.matrix = zeros(p, p, complex);
    this.factor = zeros(p, p).data;
  }

  /** Σθ² over the real columns: twice the squared distance in a complex space. */
  measure(): number {
    const m = this.matrix.data;
    if (m.length === 4) return this.measure2x2(m);
    if (m.length > 4) return this.measureBySvd();
    const cos = Math.abs(m[0]);
    const ratio = angleOverSine(cos);
    this.factor[0] = m[0] < 0 ? -ratio : ratio;
    return this.squaredAngle(cos, ratio);
  }

  private squaredAngle(cos: number, ratio: number): number {
    if (cos < this.minCosine) this.minCosine = cos;
    return cos < 1 ? ratio * ratio * (1 - cos) * (1 + cos) : 0;
  }

  /** A 2×2 matrix is q·rotation + r·reflection, with singular values q + r and |q − r|. */
  private measure2x2(m: Float64Array): number {
    const rotationCos = (m[0] + m[3]) / 2;
    const rotationSin = (m[1] - m[2]) / 2;
    const reflectionCos = (m[0] - m[3]) / 2;
    const reflectionSin = (m[1] + m[2]) / 2;
    const q = Math.sqrt(rotationCos * rotationCos + rotationSin * rotationSin);
    const r = Math.sqrt(reflectionCos * reflectionCos + reflectionSin * reflectionSin);
    const first = angleOverSine(q + r);
    const second = r === 0 ? first : angleOverSine(Math.abs(q - r));
    const signed = q < r ? -second : second;
    const rotationScale = q > 0 ? (first + signed) / (2 * q) : 0;
    const reflectionScale = r > 0 ? (first - signed) / (2 * r) : 0;
    // If both angles are π/2, every rotation gives a shortest geodesic, and the identity is used.
    const diagonal = q + r > 0 ? rotationScale * rotationCos : first;
    const { factor } = this;
    factor[0] = diagonal + reflectionScale * reflectionCos;
    factor[1] = reflectionScale * reflectionSin + rotationScale * rotationSin;
    factor[2] = reflectionScale * reflectionSin - rotationScale * rotationSin;
    factor[3] = diagonal - reflectionScale * reflectionCos;
    return this.squaredAngle(q + r, first) + this.squaredAngle(Math.abs(q - r), second);
  }

  private measureBySvd(): number {
    const { u, s, w } = svd(this.matrix);
    let sum = 0;
    const weighted = scaleColumns(u, (j) => {
      const ratio = angleOverSine(s[j]);
      sum += this.squaredAngle(s[j], ratio);
      return ratio;
    });
    this.factor.set(timesTranspose(weighted, w).data);
    return sum;
  }

  /** Loads sample `index` from the product StackᵀY. */
  load({ rows, data }: Matrix, index: number): this {
    const { cols: p, data: m } = this.matrix;
    for (let j = 0; j < p; j++) for (let a = 0; a < p; a++) m[a + j * p] = data[index * p + a + j * rows];
    return this;
  }

  /** Loads sample `index` against a geodesic's point, from Stackᵀ·frame and the cosines and sines of ts. */
  loadTurned({ rows, data }: Matrix, index: number, cos: Float64Array, sin: Float64Array): this {
    const { cols: p, data: m } = this.matrix;
    for (let j = 0; j < p; j++) {
      const at = index * p + j * rows;
      for (let a = 0; a < p; a++) m[a + j * p] = cos[j] * data[at + a] + sin[j] * data[at + a + p * rows];
    }
    return this;
  }
}

/** The rounding error of a squared angle that is computed from its cosine. */
export const OVERLAP_NOISE = 2e-15;

/** d²(point, Yᵢ) for every sample. */
export function squaredDistancesTo({ stack, p, count }: Samples, point: Matrix): Float64Array {
  const overlaps = transposeTimes(stack, point);
  const overlap = new Overlap(p, stack.complex);
  const squares = new Float64Array(count);
  for (let i = 0; i < count; i++) squares[i] = overlap.load(overlaps, i).measure() / blockSize(stack);
  return squares;
}
