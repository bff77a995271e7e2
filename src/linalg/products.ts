import { completeBlocks, transpose, width, zeros, type Matrix } from './matrix';

// Both kernels take four columns of A against two of B, which keeps their sums in registers. Of a complex
// product they compute the even columns only.

/** AᵀB */
export function transposeTimes(left: Matrix, right: Matrix): Matrix {
  const product = zeros(left.cols, right.cols, left.complex && right.complex);
  const { rows: n, cols: count, data: a } = left;
  const b = right.data;
  const out = product.data;
  const step = width(product);
  const blocked = count - (count % 4);

  for (let i = 0; i < blocked; i += 4) {
    const a0 = i * n;
    const a1 = a0 + n;
    const a2 = a1 + n;
    const a3 = a2 + n;
    for (let j = 0; j < right.cols; j += 2 * step) {
      // An odd last column is paired with itself.
      const next = j + step < right.cols ? j + step : j;
      const b0 = j * n;
      const b1 = next * n;
      // prettier-ignore
      let s00 = 0, s10 = 0, s20 = 0, s30 = 0, s01 = 0, s11 = 0, s21 = 0, s31 = 0;
      // prettier-ignore
      for (let k = 0; k < n; k++) {
        const y0 = b[b0 + k], y1 = b[b1 + k];
        const x0 = a[a0 + k], x1 = a[a1 + k], x2 = a[a2 + k], x3 = a[a3 + k];
        s00 += x0 * y0; s10 += x1 * y0; s20 += x2 * y0; s30 += x3 * y0;
        s01 += x0 * y1; s11 += x1 * y1; s21 += x2 * y1; s31 += x3 * y1;
      }
      const o0 = i + j * count;
      const o1 = i + next * count;
      // prettier-ignore
      {
        out[o0] = s00; out[o0 + 1] = s10; out[o0 + 2] = s20; out[o0 + 3] = s30;
        out[o1] = s01; out[o1 + 1] = s11; out[o1 + 2] = s21; out[o1 + 3] = s31;
      }
    }
  }
  for (let i = blocked; i < count; i++) {
    for (let j = 0; j < right.cols; j += step) {
      let sum = 0;
      for (let k = 0, x = i * n, y = j * n; k < n; k++) sum += a[x + k] * b[y + k];
      out[i + j * count] = sum;
    }
  }
  return completeBlocks(product);
}

/** AB */
export function times(left: Matrix, right: Matrix): Matrix {
  const product = zeros(left.rows, right.cols, left.complex && right.complex);
  const { rows: n, cols: count, data: a } = left;
  const b = right.data;
  const out = product.data;
  const step = width(product);
  const blocked = count - (count % 4);

  for (let i = 0; i < blocked; i += 4) {
    const a0 = i * n;
    const a1 = a0 + n;
    const a2 = a1 + n;
    const a3 = a2 + n;
    for (let j = 0; j < right.cols; j += 2 * step) {
      const b0 = i + j * count;
      const o0 = j * n;
      // prettier-ignore
      const c0 = b[b0], c1 = b[b0 + 1], c2 = b[b0 + 2], c3 = b[b0 + 3];
      if (j + step >= right.cols) {
        for (let k = 0; k < n; k++) {
          out[o0 + k] += a[a0 + k] * c0 + a[a1 + k] * c1 + a[a2 + k] * c2 + a[a3 + k] * c3;
        }
        continue;
      }
      const b1 = b0 + step * count;
      const o1 = o0 + step * n;
      // prettier-ignore
      const d0 = b[b1], d1 = b[b1 + 1], d2 = b[b1 + 2], d3 = b[b1 + 3];
      // prettier-ignore
      for (let k = 0; k < n; k++) {
        const x0 = a[a0 + k], x1 = a[a1 + k], x2 = a[a2 + k], x3 = a[a3 + k];
        out[o0 + k] += x0 * c0 + x1 * c1 + x2 * c2 + x3 * c3;
        out[o1 + k] += x0 * d0 + x1 * d1 + x2 * d2 + x3 * d3;
      }
    }
  }
  for (let i = blocked; i < count; i++) {
    for (let j = 0; j < right.cols; j += step) {
      const factor = b[i + j * count];
      for (let k = 0, x = i * n, o = j * n; k < n; k++) out[o + k] += a[x + k] * factor;
    }
  }
  return completeBlocks(product);
}

/** ABᵀ */
export const timesTranspose = (left: Matrix, right: Matrix): Matrix => times(left, transpose(right));

/** (I − QQᵀ)M: the part of M perpendicular to the orthonormal columns of Q. */
export function reject(q: Matrix, m: Matrix): Matrix {
  const rest = times(q, transposeTimes(q, m));
  const out = rest.data;
  for (let i = 0; i < out.length; i++) out[i] = m.data[i] - out[i];
  return rest;
}
