import { columns, completeBlocks, copy, norm, scaled, width, zeros, type Matrix } from './matrix';
import { projectOut, timesTranspose } from './products';

/** An orthonormal basis that grows by Gram–Schmidt, up to a fixed number of columns. */
export class GrowingBasis {
  private readonly store: Matrix;
  size = 0;

  constructor(rows: number, capacity: number, complex: boolean) {
    this.store = zeros(rows, Math.min(rows, capacity), complex);
  }

  get matrix(): Matrix {
    return columns(this.store, 0, this.size);
  }

  get full(): boolean {
    return this.size === this.store.cols;
  }

  /** Adds, in order, each column whose part outside the basis is longer than `least`. */
  add(candidates: Matrix, least: number): void {
    const step = width(this.store);
    for (let j = 0; j < candidates.cols && !this.full; j += step) {
      const rest = projectOut(this.matrix, columns(candidates, j, step));
      if (!(norm(rest) > least)) continue;
      // The second rejection removes what cancellation left in the first.
      const clean = projectOut(this.matrix, rest);
      this.store.data.set(scaled(clean, 1 / norm(clean)).data, this.size * this.store.rows);
      this.size += step;
    }
  }

  /** Fills the basis from the coordinate axes. What is added depends on the span alone. */
  fill(): Matrix {
    const { rows, complex } = this.store;
    for (let axis = 0; !this.full && axis < rows; axis++) {
      const unit = zeros(rows, width(this.store), complex);
      unit.data[axis] = 1;
      // The squared lengths of all axes outside the span sum to at least 1, so one of them passes.
      this.add(completeBlocks(unit), 0.5 / Math.sqrt(rows));
    }
    return this.matrix;
  }
}

/** An orthonormal basis of the columns' span, without directions in which they reach under a millionth. */
export function spanOf(m: Matrix): Matrix {
  const basis = new GrowingBasis(m.rows, m.cols, m.complex);
  if (m.cols > m.rows) basis.add(timesTranspose(m, m), 1e-12 * norm(m) ** 2);
  else basis.add(m, (1e-6 * norm(m)) / Math.sqrt(m.cols));
  return copy(basis.matrix);
}
