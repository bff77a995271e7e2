import { accumulate, identity, norm, scaled, tabulate, zeros, type Matrix } from '../linalg/matrix';
import { transposeTimes } from '../linalg/products';
import { centred, centredShape, posed } from './landmarks';
import { pointwise, specimenAt } from './space';

/** x + iy as a complex column. */
const asComplex = ({ rows, data }: Matrix): Matrix =>
  tabulate(2 * rows, 2, (i) => data[(i >> 1) + (i & 1) * rows], true);

/** The complex line through the centred landmarks x + iy: a point of G(1,Cᵏ). */
export const kendall = pointwise({
  label: 'Kendall shape',
  ignores: 'position, size and rotation',
  phrase: () => 'its Kendall shape (Kendall 1984)',
  complex: true,

  checkDimensions(rows, dimensions) {
    if (dimensions !== 2) {
      const choice = dimensions === 3 ? 'affine' : 'subspace';
      return `Kendall shapes are subspaces only for 2D landmarks, and these are ${dimensions}D. Choose the ${choice} space.`;
    }
    return rows < 3 ? `A shape needs at least 3 landmarks, and these have ${rows}.` : undefined;
  },

  embed(specimen) {
    const z = asComplex(centredShape(specimen));
    return scaled(z, 1 / norm(z));
  },

  /** The mean centroid size, at the specimens' mean rotation. */
  pose(specimens, _fitted, anchor) {
    const turn = zeros(2, 2, true);
    let size = 0;
    for (let i = 0; i < specimens.count; i++) {
      const z = asComplex(centred(specimenAt(specimens, i)));
      accumulate(turn.data, transposeTimes(anchor, z).data);
      size += norm(z) / specimens.count;
    }
    const unit = norm(turn) > 0 ? scaled(turn, 1 / norm(turn)) : identity(2, true);
    return { anchor, map: scaled(unit, size) };
  },

  recover(point, pose) {
    const { rows, data } = posed(point, pose);
    return tabulate(rows / 2, 2, (landmark, axis) => data[2 * landmark + axis]);
  },
});
