import { columns, completeBlocks, copy, norm, scaled, blockSize, zeros, type Matrix } from './matrix';
import { projectOut, timesTranspose } from './products';

/** An orthonormal basis that grows by Gram–Schmidt, up to a fixed number of columns. */
export class GrowingBasis {
  private readonly storage: Matrix;
  size = 0;

  constructor(rows: number, capacity: number, complex: boolean) {
    this.storage = zeros(rows, Math.min(rows, capacity), complex);
  }

  get matrix(): Matrix {
    return columns(this.storage, 0, this.size);
  }

  get full(): boolean {
    return this.size === this.storage.cols;
  }

  /** Adds, in order, each column whose component orthogonal to the basis has a norm above `tolerance`. */
  add(candidates: Matrix, tolerance: number): void {
    const step = blockSize(this.storage);
    for (let j = 0; j < candidates.cols && !this.full; j += step) {
      const residual = projectOut(this.matrix, columns(candidates, j, step));
      if (!(norm(residual) > tolerance)) continue;
      // Reorthogonalize: one pass of Gram–Schmidt loses orthogonality to cancellation.
      const reorthogonalized = projectOut(this.matrix, residual);
      this.storage.data.set(
        scaled(reorthogonalized, 1 / norm(reorthogonalized)).data,
        this.size * this.storage.rows,
      );
      this.size += step;
    }
  }

  /** Completes the basis with coordinate axes. The added columns depend only on the current span, not on its basis. */
  fill(): Matrix {
    const { rows, complex } = this.storage;
    for (let axis = 0; !this.full && axis < rows; axis++) {
      const unit = zeros(rows, blockSize(this.storage), complex);
      unit.data[axis] = 1;
      // The squared lengths of all axes outside the span sum to at least 1, so one of them passes.
      this.add(completeBlocks(unit), 0.5 / Math.sqrt(rows));
    }
    return this.matrix;
  }
}

/** An orthonormal basis of the column space, without directions smaller than about 1e-6 of the matrix's norm. */
export function spanOf(m: Matrix): Matrix {
  const basis = new GrowingBasis(m.rows, m.cols, m.complex);
  if (m.cols > m.rows) basis.add(timesTranspose(m, m), 1e-12 * norm(m) ** 2);
  else basis.add(m, (1e-6 * norm(m)) / Math.sqrt(m.cols));
  return copy(basis.matrix);
}
