import { norm, plus, inner, scaleColumns, scaled, zerosLike, type Matrix } from '../linalg/matrix';
import { times, timesTranspose, transposeTimes } from '../linalg/products';
import { compactSvd, singularValues } from '../linalg/svd';
import { total } from '../support/numbers';
import { centred } from './landmarks';
import type { Space } from './space';

// What a shape space leaves out, and has to be put back for lengths and areas in the file's units.

export const centroidSize = (landmarks: Matrix): number => norm(centred(landmarks));

/**
 * The log of the centroid size. The affine space also leaves out stretch, so there it is followed by the log of each
 * further principal axis's length over the first's.
 */
export function logSizeOf(landmarks: Matrix, { ignoresStretch }: Pick<Space, 'ignoresStretch'>): number[] {
  const [longest, ...others] = ignoresStretch ? singularValues(centred(landmarks)) : [];
  return [Math.log(centroidSize(landmarks)), ...others.map((length) => Math.log(length / longest))];
}

/** A shape that a space has drawn, brought to a log size. `common` is any such shape: they all have one size. */
export function resized(shape: Matrix, common: Matrix, [logSize, ...logRatios]: number[]): Matrix {
  if (logRatios.length === 0) return scaled(shape, Math.exp(logSize) / norm(common));
  const { s, w } = compactSvd(common);
  const ratios = [1, ...logRatios.map(Math.exp)];
  const longest = Math.exp(logSize) / Math.hypot(...ratios);
  return times(
    shape,
    timesTranspose(
      scaleColumns(w, (j) => (longest * ratios[j]) / s[j]),
      w,
    ),
  );
}

/**
 * The share of the change among some aligned shapes that is a uniform stretch and shear of `mean`: the part of their
 * displacements that lies in the span of its columns. It is null if nothing changes.
 */
export function uniformShare(shapes: Matrix[], mean: Matrix): number | null {
  const centre = shapes.reduce((sum, shape) => plus(sum, shape, 1 / shapes.length), zerosLike(mean));
  const displacements = shapes.map((shape) => {
    const displacement = plus(shape, centre, -1);
    return plus(displacement, mean, -inner(displacement, mean) / inner(mean, mean));
  });
  const { u } = compactSvd(mean);
  const whole = total(displacements.map((displacement) => norm(displacement) ** 2));
  const uniform = total(displacements.map((displacement) => norm(transposeTimes(u, displacement)) ** 2));
  return whole > 1e-20 * inner(mean, mean) ? uniform / whole : null;
}
