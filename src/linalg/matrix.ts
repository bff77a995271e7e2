/**
 * A dense matrix in column-major order.
 *
 * A complex matrix is held in real form: each entry a + ib is the 2×2 block [[a, −b], [b, a]], so `rows`
 * and `cols` are twice its complex size. Sums, products and transposes of real forms are the real forms of
 * the complex results, and every routine here keeps the blocks exact, so one geometry serves both fields.
 */
export interface Matrix {
  readonly rows: number;
  readonly cols: number;
  readonly complex: boolean;
  readonly data: Float64Array;
}

const SLAB_LENGTH = 8192;
let slab = new ArrayBuffer(0);
let slabUsed = SLAB_LENGTH;

/**
 * An array of zeros. Short arrays share a buffer, because allocating one each costs more than the arithmetic on
 * them.
 */
export function allocate(length: number): Float64Array {
  if (!(length > 8 && length <= SLAB_LENGTH / 4)) return new Float64Array(length);
  if (slabUsed + length > SLAB_LENGTH) {
    slab = new ArrayBuffer(8 * SLAB_LENGTH);
    slabUsed = 0;
  }
  slabUsed += length;
  return new Float64Array(slab, 8 * (slabUsed - length), length);
}

export const wrap = (rows: number, cols: number, data: Float64Array, complex = false): Matrix => ({
  rows,
  cols,
  complex,
  data,
});

export const zeros = (rows: number, cols: number, complex = false): Matrix =>
  wrap(rows, cols, allocate(rows * cols), complex);

export const zerosLike = (m: Matrix): Matrix => zeros(m.rows, m.cols, m.complex);

/** The part of a flat vector that starts at `offset`, seen as a matrix of the same shape as `m`. */
export const shapedLike = (m: Matrix, data: Float64Array, offset = 0): Matrix =>
  wrap(m.rows, m.cols, data.subarray(offset, offset + m.data.length), m.complex);

/** The size of the block that stores one entry: 1 for a real matrix, and 2 for a complex one in real form. */
export const blockSize = (m: Matrix): 1 | 2 => (m.complex ? 2 : 1);

export function identity(size: number, complex = false): Matrix {
  const m = zeros(size, size, complex);
  for (let i = 0; i < size; i++) m.data[i * (size + 1)] = 1;
  return m;
}

/** Makes each odd column of a complex matrix i times the even one before it. A real matrix is left alone. */
export function completeBlocks(m: Matrix): Matrix {
  if (!m.complex) return m;
  const { rows, data } = m;
  for (let start = 0; start < data.length; start += 2 * rows) {
    for (let i = start; i < start + rows; i += 2) {
      data[i + rows] = -data[i + 1];
      data[i + rows + 1] = data[i];
    }
  }
  return m;
}

export function tabulate(
  rows: number,
  cols: number,
  entry: (row: number, col: number) => number,
  complex = false,
): Matrix {
  const m = zeros(rows, cols, complex);
  for (let j = 0; j < cols; j += blockSize(m))
    for (let i = 0; i < rows; i++) m.data[i + j * rows] = entry(i, j);
  return completeBlocks(m);
}

export const fromRows = (rows: readonly (readonly number[])[]): Matrix =>
  tabulate(rows.length, rows[0].length, (i, j) => rows[i][j]);

export const toRows = (m: Matrix): number[][] =>
  Array.from({ length: m.rows }, (_, i) => Array.from({ length: m.cols }, (_, j) => m.data[i + j * m.rows]));

/** A range of columns as a view, which shares its data with the matrix. */
export const columns = (m: Matrix, first: number, count: number): Matrix =>
  wrap(m.rows, count, m.data.subarray(first * m.rows, (first + count) * m.rows), m.complex);

/** Horizontal concatenation. */
export function hstack(parts: readonly Matrix[]): Matrix {
  let cols = 0;
  for (const part of parts) cols += part.cols;
  const joined = zeros(parts[0].rows, cols, parts[0].complex);
  let offset = 0;
  for (const part of parts) {
    joined.data.set(part.data, offset);
    offset += part.data.length;
  }
  return joined;
}

export function transpose(m: Matrix): Matrix {
  const { rows, cols, data } = m;
  const out = zeros(cols, rows, m.complex);
  for (let j = 0; j < cols; j++) for (let i = 0; i < rows; i++) out.data[j + i * cols] = data[i + j * rows];
  return out;
}

/** Vertical concatenation. */
export const vstack = (parts: readonly Matrix[]): Matrix => transpose(hstack(parts.map(transpose)));

/** target += factor · source */
export function accumulate(target: Float64Array, source: Float64Array, factor = 1): void {
  for (let i = 0; i < target.length; i++) target[i] += factor * source[i];
}

export function scaled(m: Matrix, factor: number): Matrix {
  const out = zerosLike(m);
  accumulate(out.data, m.data, factor);
  return out;
}

export const copy = (m: Matrix): Matrix => scaled(m, 1);

/** a + factor · b */
export function plus(a: Matrix, b: Matrix, factor = 1): Matrix {
  const out = zerosLike(a);
  const sum = out.data;
  for (let i = 0; i < sum.length; i++) sum[i] = a.data[i] + factor * b.data[i];
  return out;
}

/** m · diag(factor(0), factor(1), …) */
export function scaleColumns(m: Matrix, factor: (col: number) => number): Matrix {
  const out = zerosLike(m);
  for (let j = 0; j < m.cols; j++) {
    const scale = factor(j);
    for (let i = j * m.rows; i < (j + 1) * m.rows; i++) out.data[i] = scale * m.data[i];
  }
  return out;
}

export function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** The Frobenius inner product, Re tr(AᴴB). The real form holds every number twice, hence the division. */
export const inner = (a: Matrix, b: Matrix): number => dot(a.data, b.data) / blockSize(a);

/** The Frobenius norm. */
export const norm = (m: Matrix): number => Math.sqrt(inner(m, m));
