import { alignedTo } from '../geometry/geodesic';
import { mapSamples } from '../geometry/samples';
import { accumulate, scaleColumns, hstack, transpose, zeros } from '../linalg/matrix';
import { times, timesTranspose, transposeTimes } from '../linalg/products';
import { compactSvd, singularValues, svd } from '../linalg/svd';
import { InputError } from '../support/errors';
import { evenIndices, percentile } from '../support/numbers';
import { percent } from '../support/words';
import { centred, centredShape, mirrors, posed } from './landmarks';
import { pointwise, specimenAt } from './space';

/** Below this ratio of a specimen's thinnest axis to its longest, noise along the thinnest swamps the rest. */
const LEAST_THICKNESS = 0.05;

/** The span of the centred k×d landmarks: a point of G(d,k). */
export const affine = pointwise({
  label: 'Affine shape',
  ignores: 'position, size, rotation, stretch, shear and mirroring',
  ignoresStretch: true,
  phrase: () => 'its affine shape (Begelfor and Werman 2006)',

  checkDimensions(rows, dimensions) {
    if (dimensions < 2 || dimensions > 3) {
      return `Affine shapes need 2D or 3D landmarks, and these samples have ${dimensions} ${dimensions === 1 ? 'column' : 'columns'}. Choose the subspace space.`;
    }
    if (rows > dimensions + 1) return undefined;
    const figures = rows === 3 ? 'triangles' : `figures of ${rows} landmarks`;
    const choice = rows >= 3 ? 'Choose the kendall space for shapes, or' : 'Choose';
    return (
      `All ${figures} have the same affine shape: in ${dimensions}D it takes ${dimensions + 2} landmarks to differ. ` +
      `${choice} the subspace space if the columns are bases.`
    );
  },

  checkSpecimens(specimens) {
    if (specimens.dimensions < 3) return undefined;
    const thicknesses = evenIndices(specimens.count, 500).map((i) => {
      const s = singularValues(centred(specimenAt(specimens, i)));
      return s[2] / s[0];
    });
    const thickness = percentile(thicknesses, 0.5);
    return thickness < LEAST_THICKNESS
      ? `These 3D landmarks are nearly flat: their depth is ${percent(thickness)} of their length. The affine space would stretch that depth to full size, and its noise with it. Choose the kendall space.`
      : undefined;
  },

  embed(specimen) {
    const { u, s, w } = compactSvd(centredShape(specimen));
    if (s[s.length - 1] <= 1e-7 * s[0]) {
      const flat = s[1] <= 1e-7 * s[0] ? 'line' : 'plane';
      throw new InputError(
        `has all its landmarks in one ${flat}, so it has no affine shape${flat === 'plane' ? '. Choose the kendall space' : ''}`,
      );
    }
    return timesTranspose(u, w);
  },

  /**
   * Each specimen is about Y·Kᵢ with Kᵢ = YᵀLᵢ, and the map is u·diag(mean singular values)·wᵀ. The axes u come
   * from ΣKᵢKᵢᵀ, which no specimen's rotation or mirroring changes; only the turn w comes from ΣKᵢ.
   */
  pose(specimens, fitted, anchor) {
    const d = specimens.dimensions;
    const sizes = new Float64Array(d);
    const sum = zeros(d, d);
    const maps = mapSamples(fitted, (point, i) => {
      const shape = centred(specimenAt(specimens, i));
      const map = transposeTimes(alignedTo(point, anchor), shape);
      accumulate(sizes, singularValues(shape), 1 / fitted.count);
      accumulate(sum.data, map.data);
      return map;
    });
    const axes = compactSvd(transpose(hstack(maps))).w;
    const unturned = scaleColumns(axes, (j) => sizes[j]);
    const { u, w } = svd(transposeTimes(unturned, sum));
    const turnedBy = (last: number) =>
      times(
        unturned,
        timesTranspose(
          scaleColumns(u, (j) => (j === d - 1 ? last : 1)),
          w,
        ),
      );
    // Specimens at unrelated rotations cancel in the sum, so the majority settles which way round it is.
    const mirrored = 2 * maps.filter(mirrors).length > maps.length;
    return { anchor, map: mirrors(turnedBy(1)) === mirrored ? turnedBy(1) : turnedBy(-1) };
  },

  recover: posed,
});
