import { range } from 'd3-array';
import { tabulate, transpose, type Matrix } from '../linalg/matrix';
import { landmarkDistance } from '../spaces/landmarks';
import { procrustes, typicalShape, unitShape } from '../spaces/procrustes';
import { specimenAt, type Measurements } from '../spaces/space';
import { thinPlate } from '../spaces/spline';
import { evenIndices, indicesWhere, percentile, indicesOfSmallest } from '../support/numbers';

/** What is odd about a specimen, and the landmarks that it would have if it were put right. */
export interface Oddity {
  index: number;
  kind: 'mirrored' | 'misordered';
  mended: Matrix;
}

const mirrored = ({ rows, cols, data }: Matrix): Matrix =>
  tabulate(rows, cols, (i, axis) => (axis === 0 ? -1 : 1) * data[i + axis * rows]);

export const pickLandmarks = ({ rows, cols, data }: Matrix, chosen: readonly number[]): Matrix =>
  tabulate(chosen.length, cols, (i, axis) => data[chosen[i] + axis * rows]);

/** The start and direction round an outline that bring it nearest the reference: the largest |Σ z̄·w|. */
function bestOrder({ rows: k, data: z }: Matrix, { data: w }: Matrix): number[] {
  const stride = Math.ceil(k / 500);
  let best = { overlap: -1, start: 0, direction: 1 };
  for (const direction of [1, -1]) {
    for (let start = 0; start < k; start++) {
      let [real, imaginary] = [0, 0];
      for (let i = 0; i < k; i += stride) {
        const j = (start + direction * i + k) % k;
        real += z[j] * w[i] + z[k + j] * w[k + i];
        imaginary += z[j] * w[k + i] - z[k + j] * w[i];
      }
      const overlap = real * real + imaginary * imaginary;
      if (overlap > best.overlap) best = { overlap, start, direction };
    }
  }
  return range(k).map((i) => (best.start + best.direction * i + k) % k);
}

export const typicalOf = (specimens: Measurements): Matrix =>
  typicalShape(specimens.count, (i) => unitShape(specimenAt(specimens, i)));

/**
 * Each specimen's Procrustes distance from the typical shape, and those that look mirrored, or whose outline
 * runs backwards or starts elsewhere. One is flagged only if it lies well out and the repair brings it well in.
 * `like` says what is typical and usual, if the specimens themselves do not.
 */
export function screenShapes(
  specimens: Measurements,
  outline: boolean,
  like?: Measurements,
): { distances: number[]; oddities: Oddity[] } {
  const reference = typicalOf(like ?? specimens);
  const distanceOf = (landmarks: Matrix) => procrustes(unitShape(landmarks), reference).direct;
  const distances = range(specimens.count).map((i) => distanceOf(specimenAt(specimens, i)));
  const usual = percentile(
    like ? evenIndices(like.count, 200).map((i) => distanceOf(specimenAt(like, i))) : distances,
    0.25,
  );
  // Any triangle's mirror image is just another triangle.
  const suspects =
    specimens.rows > 3 && (like ?? specimens).count > 2
      ? indicesWhere(specimens.count, (i) => distances[i] > 3 * usual + 1e-6)
      : [];

  const oddities = suspects.flatMap((index): Oddity[] => {
    const landmarks = specimenAt(specimens, index);
    const repairs: Oddity[] = [{ index, kind: 'mirrored', mended: mirrored(landmarks) }];
    if (outline)
      repairs.push({
        index,
        kind: 'misordered',
        mended: pickLandmarks(landmarks, bestOrder(unitShape(landmarks), reference)),
      });
    const after = repairs.map(({ mended }) => distanceOf(mended));
    const [best] = indicesOfSmallest(after, 1);
    return after[best] < 0.4 * distances[index] && after[best] < 4 * usual + 0.02 ? [repairs[best]] : [];
  });
  return { distances, oddities };
}

/** The landmarks that a spline is fitted through. Far ones add cost and say little. */
const NEAREST = 60;

/** Fills in missing landmarks: where the spline from the reference to the specimen's own takes the reference's. */
export function estimateMissing(coordinates: Float64Array, reference: Matrix): Float64Array {
  const { rows, cols } = reference;
  const specimen = specimenAt({ count: 1, rows, dimensions: cols, coordinates }, 0);
  const isPresent = (i: number) => range(cols).every((axis) => !Number.isNaN(specimen.data[i + axis * rows]));
  const filled = coordinates.slice();
  for (const i of indicesWhere(rows, (landmark) => !isPresent(landmark))) {
    const away = range(rows).map((j) => landmarkDistance(reference, i, j));
    const near = indicesOfSmallest(away, NEAREST, isPresent);
    const estimate = thinPlate(pickLandmarks(reference, near))(
      pickLandmarks(specimen, near),
      pickLandmarks(reference, [i]),
    );
    filled.set(transpose(estimate).data, i * cols);
  }
  return filled;
}
