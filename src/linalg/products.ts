import { completeBlocks, transpose, blockSize, zeros, type Matrix } from './matrix';

// Both kernels are unrolled over four columns of A and several of B, so that each number loaded is used many times.
// For a complex product they compute only the even columns, and `completeBlocks` fills in the rest.

/** AᵀB */
export function transposeTimes(left: Matrix, right: Matrix): Matrix {
  const product = zeros(left.cols, right.cols, left.complex && right.complex);
  const { rows: n, cols: count, data: a } = left;
  const b = right.data;
  const out = product.data;
  const step = blockSize(product);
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
      // Rows go two at a time, after the first by itself if their number is odd.
      const odd = n % 2;
      // prettier-ignore
      const f0 = odd * b[b0], f1 = odd * b[b1];
      // prettier-ignore
      let s00 = a[a0] * f0, s10 = a[a1] * f0, s20 = a[a2] * f0, s30 = a[a3] * f0,
          s01 = a[a0] * f1, s11 = a[a1] * f1, s21 = a[a2] * f1, s31 = a[a3] * f1;
      // prettier-ignore
      for (let k = odd; k < n; k += 2) {
        const y0 = b[b0 + k], z0 = b[b0 + k + 1], y1 = b[b1 + k], z1 = b[b1 + k + 1];
        const x0 = a[a0 + k], w0 = a[a0 + k + 1]; s00 += x0 * y0 + w0 * z0; s01 += x0 * y1 + w0 * z1;
        const x1 = a[a1 + k], w1 = a[a1 + k + 1]; s10 += x1 * y0 + w1 * z0; s11 += x1 * y1 + w1 * z1;
        const x2 = a[a2 + k], w2 = a[a2 + k + 1]; s20 += x2 * y0 + w2 * z0; s21 += x2 * y1 + w2 * z1;
        const x3 = a[a3 + k], w3 = a[a3 + k + 1]; s30 += x3 * y0 + w3 * z0; s31 += x3 * y1 + w3 * z1;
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
  const step = blockSize(product);
  const blocked = count - (count % 4);

  for (let i = 0; i < blocked; i += 4) {
    const a0 = i * n;
    const a1 = a0 + n;
    const a2 = a1 + n;
    const a3 = a2 + n;
    // Four columns of B at a time, then two, then one.
    for (let j = 0; j < right.cols;) {
      const rest = (right.cols - j) / step;
      const b0 = i + j * count;
      const o0 = j * n;
      // prettier-ignore
      const c0 = b[b0], c1 = b[b0 + 1], c2 = b[b0 + 2], c3 = b[b0 + 3];
      if (rest === 1) {
        for (let k = 0; k < n; k++) {
          out[o0 + k] += a[a0 + k] * c0 + a[a1 + k] * c1 + a[a2 + k] * c2 + a[a3 + k] * c3;
        }
        break;
      }
      const b1 = b0 + step * count;
      const o1 = o0 + step * n;
      // prettier-ignore
      const d0 = b[b1], d1 = b[b1 + 1], d2 = b[b1 + 2], d3 = b[b1 + 3];
      if (rest < 4) {
        // prettier-ignore
        for (let k = 0; k < n; k++) {
          const x0 = a[a0 + k], x1 = a[a1 + k], x2 = a[a2 + k], x3 = a[a3 + k];
          out[o0 + k] += x0 * c0 + x1 * c1 + x2 * c2 + x3 * c3;
          out[o1 + k] += x0 * d0 + x1 * d1 + x2 * d2 + x3 * d3;
        }
        j += 2 * step;
        continue;
      }
      // prettier-ignore
      const b2 = b1 + step * count, b3 = b2 + step * count, o2 = o1 + step * n, o3 = o2 + step * n,
            e0 = b[b2], e1 = b[b2 + 1], e2 = b[b2 + 2], e3 = b[b2 + 3],
            f0 = b[b3], f1 = b[b3 + 1], f2 = b[b3 + 2], f3 = b[b3 + 3];
      // prettier-ignore
      for (let k = 0; k < n; k++) {
        const x0 = a[a0 + k], x1 = a[a1 + k], x2 = a[a2 + k], x3 = a[a3 + k];
        out[o0 + k] += x0 * c0 + x1 * c1 + x2 * c2 + x3 * c3;
        out[o1 + k] += x0 * d0 + x1 * d1 + x2 * d2 + x3 * d3;
        out[o2 + k] += x0 * e0 + x1 * e1 + x2 * e2 + x3 * e3;
        out[o3 + k] += x0 * f0 + x1 * f1 + x2 * f2 + x3 * f3;
      }
      j += 4 * step;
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
export function projectOut(q: Matrix, m: Matrix): Matrix {
  const rest = times(q, transposeTimes(q, m));
  const out = rest.data;
  for (let i = 0; i < out.length; i++) out[i] = m.data[i] - out[i];
  return rest;
}
