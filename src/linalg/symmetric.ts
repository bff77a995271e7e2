import { accumulate, columns, copy, dot, identity, type Matrix } from './matrix';

/** Householder's reduction of a symmetric A to QᵀAQ, which is tridiagonal. `offDiagonal[k]` joins k and k + 1. */
function tridiagonalize(symmetric: Matrix) {
  const { rows: n } = symmetric;
  const a = copy(symmetric).data;
  /** The part of column j below row k. */
  const below = (matrix: Float64Array, j: number, k: number) => matrix.subarray(j * n + k + 1, (j + 1) * n);
  const offDiagonal = new Float64Array(n);
  const reflectors: Float64Array[] = [];
  for (let k = 0; k + 1 < n; k++) {
    // H = I − vvᵀ, with ‖v‖² = 2, takes the column to a multiple of its first axis.
    const v = below(a, k, k).slice();
    const length = Math.sqrt(dot(v, v));
    reflectors.push(v);
    if (length < 1e-150) continue;
    offDiagonal[k] = v[0] > 0 ? -length : length;
    const scale = 1 / Math.sqrt(length * (length + Math.abs(v[0])));
    v[0] -= offDiagonal[k];
    for (let i = 0; i < v.length; i++) v[i] *= scale;
    // HAH = A − vwᵀ − wvᵀ, for w = Av − (vᵀAv / 2)·v.
    const w = v.map((_, j) => dot(below(a, k + 1 + j, k), v));
    accumulate(w, v, -dot(v, w) / 2);
    for (let j = 0; j < v.length; j++) {
      for (let i = 0, at = (k + 1 + j) * n + k + 1; i < v.length; i++) a[at + i] -= v[i] * w[j] + w[i] * v[j];
    }
  }
  const q = identity(n);
  for (let k = n - 2; k >= 0; k--) {
    for (let j = k + 1; j < n; j++) {
      const column = below(q.data, j, k);
      accumulate(column, reflectors[k], -dot(reflectors[k], column));
    }
  }
  return { diagonal: Float64Array.from({ length: n }, (_, k) => a[k * (n + 1)]), offDiagonal, q };
}

/** QR steps converge cubically, so this is reached only by input that is not finite. */
const MOST_STEPS_FOR_EACH = 60;

/** The eigenvalues of a real symmetric matrix, largest first, and its eigenvectors: by implicit QR with Wilkinson's shift. */
export function symmetricEigen(symmetric: Matrix): { values: number[]; vectors: Float64Array[] } {
  const { rows: n } = symmetric;
  const { diagonal: d, offDiagonal: e, q } = tridiagonalize(symmetric);
  const { data } = q;
  const negligible =
    Number.EPSILON * d.reduce((most, value, k) => Math.max(most, Math.abs(value) + Math.abs(e[k])), 0);

  for (let last = n - 1, steps = 0; last > 0 && steps < MOST_STEPS_FOR_EACH * n; steps++) {
    while (last > 0 && Math.abs(e[last - 1]) <= negligible) last--;
    let first = last;
    while (first > 0 && Math.abs(e[first - 1]) > negligible) first--;
    if (first === last) break;

    // The shift is the eigenvalue of the last 2×2 block that is nearer its last entry.
    const half = (d[last - 1] - d[last]) / 2;
    const shift = d[last] - e[last - 1] ** 2 / (half + (half < 0 ? -1 : 1) * Math.hypot(half, e[last - 1]));
    // Each Givens rotation zeroes z against x, and moves the entry that it creates one place down.
    let [x, z] = [d[first] - shift, e[first]];
    for (let k = first; k < last; k++) {
      const radius = Math.sqrt(x * x + z * z);
      const cos = radius > 0 ? x / radius : 1;
      const sin = radius > 0 ? z / radius : 0;
      if (k > first) e[k - 1] = radius;
      const gap = d[k + 1] - d[k];
      const moved = sin * (sin * gap + 2 * cos * e[k]);
      d[k] += moved;
      d[k + 1] -= moved;
      x = e[k] = cos * sin * gap + (cos * cos - sin * sin) * e[k];
      if (k + 1 < last) {
        z = sin * e[k + 1];
        e[k + 1] *= cos;
      }
      for (let i = k * n; i < (k + 1) * n; i++) {
        const left = data[i];
        data[i] = cos * left + sin * data[i + n];
        data[i + n] = cos * data[i + n] - sin * left;
      }
    }
  }
  const order = Array.from(d.keys()).toSorted((i, j) => d[j] - d[i]);
  return { values: order.map((k) => d[k]), vectors: order.map((k) => columns(q, k, 1).data) };
}
