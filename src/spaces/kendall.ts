import { range } from 'd3-array';
import { alignedTo } from '../geometry/geodesic';
import { accumulate, identity, norm, scaled, tabulate, wrap, zeros, type Matrix } from '../linalg/matrix';
import { times, transposeTimes } from '../linalg/products';
import { aboutSpecimen } from '../support/errors';
import { total } from '../support/numbers';
import { centred, centredShape, posed } from './landmarks';
import { nearestRotation, procrustes, procrustesMean, rotatedTo } from './procrustes';
import { pointwise, specimenAt, type Measurements } from './space';

/** x + iy as a complex column. */
const asComplex = ({ rows, data }: Matrix): Matrix =>
  tabulate(2 * rows, 2, (i) => data[(i >> 1) + (i & 1) * rows], true);

/** 3D landmarks as one column: every x, then every y, then every z. */
const asColumn = ({ data }: Matrix): Matrix => wrap(data.length, 1, data);

const fromColumn = ({ data }: Matrix): Matrix => wrap(data.length / 3, 3, data);

/** Centred, and of centroid size 1. */
function preshape(specimen: Matrix): Matrix {
  const shape = centredShape(specimen);
  return scaled(shape, 1 / norm(shape));
}

/** Whether the specimens lie nearer the mirror image of a unit shape than the shape itself. */
function isMirrorImage(shape: Matrix, specimens: Measurements): boolean {
  const distances = range(specimens.count).map((i) => procrustes(preshape(specimenAt(specimens, i)), shape));
  return total(distances.map(({ direct, mirrored }) => direct ** 2 - mirrored ** 2)) > 0;
}

/**
 * In 2D, the complex line through the centred landmarks x + iy: a point of G(1,Cᵏ). In 3D no subspace ignores rotation,
 * so each specimen is first rotated to the mean, and is then the line through its coordinates: a point of G(1,3k).
 */
export const kendall = pointwise({
  label: 'Kendall shape',
  ignores: 'position, size and rotation',
  phrase: (_settings, dimensions) =>
    dimensions === 3
      ? 'its Kendall shape (Kendall 1984), by generalized Procrustes analysis'
      : 'its Kendall shape (Kendall 1984)',

  grassmannian: (rows, dimensions) =>
    dimensions === 3 ? { p: 1, n: 3 * rows, complex: false } : { p: 1, n: rows, complex: true },

  checkDimensions(rows, dimensions) {
    if (dimensions < 2 || dimensions > 3)
      return `Kendall shapes need 2D or 3D landmarks, and these are ${dimensions}D. Choose the subspace space.`;
    return rows < 3 ? `A shape needs at least 3 landmarks, and these have ${rows}.` : undefined;
  },

  referenceOf: ({ ids, at }) =>
    at(0).cols === 3
      ? asColumn(procrustesMean(ids.map((id, i) => aboutSpecimen(id, () => preshape(at(i))))))
      : undefined,

  embed(specimen, reference) {
    const shape = preshape(specimen);
    if (shape.cols === 2) return asComplex(shape);
    return asColumn(reference ? rotatedTo(shape, fromColumn(reference)) : shape);
  },

  /** The mean centroid size, at the specimens' mean rotation. */
  pose(specimens, _fitted, middle) {
    const { complex } = middle;
    // A line has two unit vectors. In 3D one of them is the mirror image of the shapes.
    const anchor = complex || !isMirrorImage(fromColumn(middle), specimens) ? middle : scaled(middle, -1);
    const frame = complex ? anchor : fromColumn(anchor);
    const sum = zeros(frame.cols, frame.cols, complex);
    let size = 0;
    for (let i = 0; i < specimens.count; i++) {
      const shape = centred(specimenAt(specimens, i));
      accumulate(sum.data, transposeTimes(frame, complex ? asComplex(shape) : shape).data);
      size += norm(shape) / specimens.count;
    }
    if (!complex) return { anchor, map: scaled(nearestRotation(sum), size) };
    const rotation = norm(sum) > 0 ? scaled(sum, 1 / norm(sum)) : identity(2, true);
    return { anchor, map: scaled(rotation, size) };
  },

  recover(point, pose) {
    if (!point.complex)
      return pose ? times(fromColumn(alignedTo(point, pose.anchor)), pose.map) : fromColumn(point);
    const { rows, data } = posed(point, pose);
    return tabulate(rows / 2, 2, (landmark, axis) => data[2 * landmark + axis]);
  },
});
