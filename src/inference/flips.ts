import { range } from 'd3-array';
import { choleskyInPlace } from '../linalg/cholesky';
import {
  accumulate,
  columns,
  dot,
  scaleColumns,
  scaled,
  hstack,
  tabulate,
  transpose,
  zeros,
  type Matrix,
} from '../linalg/matrix';
import { times, timesTranspose, transposeTimes } from '../linalg/products';
import { svd } from '../linalg/svd';
import { centredBasis } from '../regression/design/basis';
import { signBatches, signedSummer, type Signs } from './signs';

/*
 * The studentized sign-flip test. F is an orthonormal basis of the whole model, and A = FU one of the tested columns.
 * For residuals E, the effect is ‖AᵀE‖², and its noise is the sandwich estimate Σₛ‖Bₛᵀeₛ‖², where e = E − FFᵀE and
 * Bₛ = (I − FₛFₛᵀ)^(−1/2)·Aₛ. With Mₛ = BₛᵀFₛ, and each subject's rows multiplied by a sign σₛ, the noise is
 *
 *     Σₛ‖BₛᵀEₛ‖² − 2⟨K, C⟩ + ⟨C, ΣₛMₛᵀMₛ·C⟩,  where C = Σₛ σₛ·FₛᵀEₛ and K = Σₛ σₛ·MₛᵀBₛᵀEₛ.
 *
 * So a replicate costs two signed sums. Nothing is refitted, and no matrix has a row and a column for every sample.
 */

export interface Contrast {
  subjects: number[][];
  /** U */
  tested: Matrix;
  /** A column for each sample: its row of F, then its row of BM, then its row of B. */
  weights: Matrix;
  /** ΣMₛᵀMₛ */
  spread: Matrix;
}

/** Where a model fits a subject exactly, nothing is left to restore. */
const unshrink = (leverage: number): number => (leverage < 1 - 1e-9 ? 1 / Math.sqrt(1 - leverage) : 0);

/** `q` is an orthonormal basis of the model's centred columns, and `within` one of the tested part, in its coordinates. */
export function contrastWithin(q: Matrix, within: Matrix, subjects: number[][]): Contrast {
  const basis = transpose(hstack([q, tabulate(q.rows, 1, () => 1 / Math.sqrt(q.rows))]));
  const size = basis.rows;
  const tested = tabulate(size, within.cols, (i, j) => (i < q.cols ? within.data[i + j * q.cols] : 0));
  const weights = zeros(2 * size + tested.cols, q.rows);
  const spread = zeros(size, size);
  for (const rows of subjects) {
    const ofSubject = hstack(rows.map((i) => columns(basis, i, 1)));
    let restored = scaled(ofSubject, unshrink(dot(ofSubject.data, ofSubject.data)));
    if (rows.length > 1) {
      const { s, w } = svd(timesTranspose(ofSubject, ofSubject));
      restored = times(
        scaleColumns(w, (j) => unshrink(s[j])),
        transposeTimes(w, ofSubject),
      );
    }
    const b = transposeTimes(tested, restored);
    const m = timesTranspose(b, ofSubject);
    const back = transposeTimes(m, b);
    accumulate(spread.data, transposeTimes(m, m).data);
    rows.forEach((i, k) =>
      [ofSubject, back, b].forEach((part, place) =>
        weights.data.set(columns(part, k, 1).data, i * weights.rows + place * size),
      ),
    );
  }
  return { subjects, tested, weights, spread };
}

/** The contrast for what some columns add to others. */
export function contrastOf(others: Matrix, added: Matrix, subjects: number[][]): Contrast {
  const before = centredBasis(others).q.cols;
  const { q } = centredBasis(hstack([others, added]));
  return contrastWithin(
    q,
    tabulate(q.cols, q.cols - before, (i, j) => Number(i === before + j)),
    subjects,
  );
}

/** For each replicate. `signed` is the first entry of AᵀE, which for one column and one coordinate is all of it. */
export interface Forms {
  effect: Float64Array;
  noise: Float64Array;
  signed: Float64Array;
}

/** Coordinates are summed together in groups of about this many numbers, whose tables stay in the cache. */
const SUMMED_AT_ONCE = 32;

/**
 * What each subject adds to the signed sums, for `count` coordinates from `first`. A subject's vector has a block for
 * each coordinate: FₛᵀEₛ, which sums to C, then MₛᵀBₛᵀEₛ, which sums to K. `unsigned` is Σₛ‖BₛᵀEₛ‖², which no sign changes.
 */
function subjectVectors(
  { subjects, weights, spread }: Contrast,
  residuals: Matrix,
  first: number,
  count: number,
) {
  const block = 2 * spread.rows;
  const vectors = new Float64Array(subjects.length * count * block);
  const products = new Float64Array(weights.rows);
  const weightData = weights.data;
  let unsigned = 0;
  subjects.forEach((rows, s) => {
    for (let d = 0; d < count; d++) {
      products.fill(0);
      for (const i of rows) {
        const residual = residuals.data[first + d + i * residuals.rows];
        for (let j = 0; j < products.length; j++)
          products[j] += residual * weightData[j + i * products.length];
      }
      for (let j = 0; j < block; j++) vectors[(s * count + d) * block + j] = products[j];
      for (let j = block; j < products.length; j++) unsigned += products[j] ** 2;
    }
  });
  return { vectors, unsigned };
}

/** A function that gives the forms of any range of coordinates. `residuals` has a column for each sample. */
export function formsUnder(contrast: Contrast, residuals: Matrix, signs: Signs) {
  const { data: spread, rows: size } = contrast.spread;
  const { data: tested, cols: testedCount } = contrast.tested;
  const summers = new Map<number, ReturnType<typeof signedSummer>>();

  function addCoordinates(first: number, count: number, { effect, noise, signed }: Forms): void {
    const { vectors, unsigned } = subjectVectors(contrast, residuals, first, count);
    const length = 2 * size * count;
    const summer = summers.get(length) ?? signedSummer(signs, length);
    summers.set(length, summer);
    // For each replicate, a block for each coordinate: its column of C, then its column of K.
    const sums = summer(vectors);
    for (let replicate = 0; replicate < signs.count; replicate++) {
      let sandwich = unsigned;
      for (let startOfC = replicate * length; startOfC < (replicate + 1) * length; startOfC += 2 * size) {
        const startOfK = startOfC + size;
        // ⟨C, ΣMᵀM·C − 2K⟩
        for (let j = 0; j < size; j++) {
          let entry = -2 * sums[startOfK + j];
          for (let l = 0; l < size; l++) entry += spread[l + j * size] * sums[startOfC + l];
          sandwich += entry * sums[startOfC + j];
        }
        // AᵀE = UᵀC
        for (let j = 0; j < testedCount; j++) {
          let entry = 0;
          for (let l = 0; l < size; l++) entry += tested[l + j * size] * sums[startOfC + l];
          effect[replicate] += entry * entry;
          if (j === 0) signed[replicate] = entry;
        }
      }
      // An exact fit leaves only the rounding of the sums.
      noise[replicate] += Math.max(sandwich, 1e-12 * unsigned);
    }
  }

  return (first = 0, count = residuals.rows): Forms => {
    const [effect, noise, signed] = [0, 1, 2].map(() => new Float64Array(signs.count));
    const step = Math.ceil(SUMMED_AT_ONCE / (2 * size));
    for (let d = first; d < first + count; d += step)
      addCoordinates(d, Math.min(step, first + count - d), { effect, noise, signed });
    return { effect, noise, signed };
  };
}

/** The same vectors in no more coordinates than there are of them. */
export function inOwnSpan(vectors: Matrix): Matrix {
  if (vectors.rows <= vectors.cols) return vectors;
  const length = Math.sqrt(dot(vectors.data, vectors.data)) || 1;
  return scaled(choleskyInPlace(scaled(transposeTimes(vectors, vectors), 1 / length ** 2)), length);
}

export interface Flips {
  replicates: number;
  seed: number;
}

/**
 * The family-wise p of each group of `groupSize` coordinates: how often the largest statistic of any group is as large
 * as its own. `residuals` are those of the model without the tested columns.
 */
export function familyWiseP(
  contrast: Contrast,
  residuals: Matrix,
  groupSize: number,
  { replicates, seed }: Flips,
): number[] {
  const groups = range(residuals.rows / groupSize);
  const asLarge = groups.map(() => 1);
  let tried = 1;
  // Coordinates that vary by rounding alone get a statistic of about 0.
  const floor = (1e-14 * dot(residuals.data, residuals.data)) / residuals.cols + 1e-300;
  for (const signs of signBatches(contrast.subjects.length, replicates, seed)) {
    const formsOf = formsUnder(contrast, residuals, signs);
    const largest = new Float64Array(signs.count);
    const observed = groups.map((group) => {
      const { effect, noise } = formsOf(group * groupSize, groupSize);
      for (let k = 1; k < signs.count; k++) largest[k] = Math.max(largest[k], effect[k] / (noise[k] + floor));
      return effect[0] / (noise[0] + floor);
    });
    observed.forEach((statistic, group) => {
      for (let k = 1; k < signs.count; k++) if (largest[k] >= statistic * (1 - 1e-9)) asLarge[group]++;
    });
    tried += signs.count - 1;
  }
  return asLarge.map((count) => count / tried);
}

/** p for the tested columns. */
export function flipP(contrast: Contrast, residuals: Matrix, flips: Flips): number {
  const compact = inOwnSpan(residuals);
  return familyWiseP(contrast, compact, compact.rows, flips)[0];
}

/** Holm's adjustment of some p-values for their number. */
export function holm(ps: readonly number[]): number[] {
  const adjusted = [...ps];
  let largest = 0;
  range(ps.length)
    .toSorted((a, b) => ps[a] - ps[b])
    .forEach(
      (k, rank) => (adjusted[k] = largest = Math.max(largest, Math.min(1, (ps.length - rank) * ps[k]))),
    );
  return adjusted;
}
