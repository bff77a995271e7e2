import { exp } from '../../geometry/geodesic';
import { Overlap } from '../../geometry/overlap';
import type { Samples } from '../../geometry/samples';
import { accumulate, hstack, wrap, zeros, zerosLike, type Matrix } from '../../linalg/matrix';
import { transposeTimes } from '../../linalg/products';
import { svd } from '../../linalg/svd';
import { centredRow, type CentredDesign } from '../design/basis';
import type { CovariateRange, Covariates } from '../design/design';

/** The function x ↦ exp_base(Σ xⱼ·slopesⱼ). */
export interface Linear {
  base: Matrix;
  slopes: Matrix[];
}

/** That function of the centred columns of a design (Kim et al. 2014). */
export interface LinearModel extends Linear, CentredDesign {
  ranges: CovariateRange[];
}

export function tangentAt({ base, slopes }: Linear, x: Float64Array): Matrix {
  const tangent = zerosLike(base);
  slopes.forEach((slope, j) => accumulate(tangent.data, slope.data, x[j]));
  return tangent;
}

export const linearPoint = (model: LinearModel, covariates: Covariates): Matrix =>
  exp(model.base, tangentAt(model, centredRow(model, covariates)));

export const sinc = (angle: number): number => (angle < 1e-8 ? 1 : Math.sin(angle) / angle);

/**
 * Scratch space for comparing samples with points of a linear function by p×p matrices alone. With v = Σ xⱼVⱼ and
 * vᵀv = W·diag(s²)·Wᵀ, the point is YW·cos s + vW·sinc s. So its overlap with a sample Z is A·cos s + B·sinc s, where
 * A = ZᵀYW and B = ZᵀvW. `measure` leaves all of these, and the overlap's `factor`, in the basis W.
 */
export class LinearOverlap {
  /** [Y V₁ V₂ …] */
  readonly frame: Matrix;
  readonly overlap: Overlap;
  readonly a: Float64Array;
  readonly b: Float64Array;
  readonly s: Float64Array;
  /** Undefined for a line, real or complex, where any basis will do. */
  w: Float64Array | undefined;
  private readonly projections: Matrix;
  private readonly gram: Matrix;
  private readonly square: Float64Array;
  private readonly p: number;
  private readonly isLine: boolean;

  constructor({ base, slopes }: Linear, { stack, p }: Samples) {
    this.frame = hstack([base, ...slopes]);
    this.projections = transposeTimes(stack, this.frame);
    this.gram = transposeTimes(this.frame, this.frame);
    this.overlap = new Overlap(p, stack.complex);
    [this.a, this.b, this.square] = [zeros(p, p).data, zeros(p, p).data, zeros(p, p).data];
    this.s = new Float64Array(p);
    this.p = p;
    this.isLine = p === (stack.complex ? 2 : 1);
  }

  /** Σθ² over the real columns, between a sample and the point at x. */
  measure(sample: number, x: Float64Array): number {
    const { a, b, s, p, square, gram } = this;
    const { rows, data: projected } = this.projections;
    for (let col = 0; col < p; col++) {
      for (let row = 0; row < p; row++) {
        const at = sample * p + row + col * rows;
        let along = 0;
        for (let j = 0; j < x.length; j++) along += x[j] * projected[at + (j + 1) * p * rows];
        a[row + col * p] = projected[at];
        b[row + col * p] = along;
        if (this.isLine && row + col > 0) continue;
        let sum = 0;
        for (let j = 0; j < x.length; j++) {
          const first = p + row + ((j + 1) * p + col) * gram.rows;
          for (let k = 0; k < x.length; k++) sum += x[j] * x[k] * gram.data[first + k * p];
        }
        square[row + col * p] = sum;
      }
    }
    if (this.isLine) s.fill(Math.sqrt(Math.max(0, square[0])));
    else {
      const { s: squares, w } = svd(wrap(p, p, square, gram.complex));
      squares.forEach((value, j) => (s[j] = Math.sqrt(value)));
      this.w = w.data;
      this.turn(a, false);
      this.turn(b, false);
    }
    const m = this.overlap.matrix.data;
    for (let j = 0; j < p; j++) {
      const cos = Math.cos(s[j]);
      const ratio = sinc(s[j]);
      for (let k = j * p; k < (j + 1) * p; k++) m[k] = cos * a[k] + ratio * b[k];
    }
    return this.overlap.measure();
  }

  /** M ← MW, or going back M ← MWᵀ. */
  turn(m: Float64Array, back: boolean): void {
    const { w, p, square } = this;
    if (!w) return;
    square.fill(0);
    for (let j = 0; j < p; j++) {
      for (let k = 0; k < p; k++) {
        const weight = back ? w[j + k * p] : w[k + j * p];
        for (let i = 0; i < p; i++) square[i + j * p] += m[i + k * p] * weight;
      }
    }
    m.set(square);
  }

  /** M ← WMWᵀ */
  unturnBoth(m: Float64Array): void {
    const { w, p } = this;
    for (let side = 0; w && side < 2; side++) {
      this.turn(m, true);
      for (let j = 0; j < p; j++)
        for (let i = 0; i < j; i++) [m[i + j * p], m[j + i * p]] = [m[j + i * p], m[i + j * p]];
    }
  }

  /** Entry (l, j) of Mᵀ·factor, for M = `a` or `b`. */
  withFactor(m: Float64Array, l: number, j: number): number {
    const { p, overlap } = this;
    let sum = 0;
    for (let k = 0; k < p; k++) sum += m[k + l * p] * overlap.factor[k + j * p];
    return sum;
  }
}
