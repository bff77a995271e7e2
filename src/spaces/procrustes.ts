import { least } from 'd3-array';
import { accumulate, norm, plus, scaleColumns, scaled, zerosLike, type Matrix } from '../linalg/matrix';
import { times, timesTranspose, transposeTimes } from '../linalg/products';
import { svd } from '../linalg/svd';
import { evenIndices, indicesOfSmallest, percentile, total } from '../support/numbers';
import { centred, mirrors } from './landmarks';

/** Centred, and of centroid size 1. */
export function unitShape(landmarks: Matrix): Matrix {
  const shape = centred(landmarks);
  return scaled(shape, 1 / (norm(shape) || 1));
}

/** The Procrustes distances between unit shapes, in radians: by rotation alone, and with a mirror as well. */
export function procrustes(shape: Matrix, reference: Matrix) {
  const { u, s, w } = svd(transposeTimes(shape, reference));
  const turn = timesTranspose(u, w);
  const [best, other] = [total(s), total(s) - 2 * s[s.length - 1]].map((cos) => Math.acos(Math.min(1, cos)));
  const rotation = mirrors(turn)
    ? timesTranspose(
        scaleColumns(u, (j) => (j === s.length - 1 ? -1 : 1)),
        w,
      )
    : turn;
  return { direct: mirrors(turn) ? other : best, mirrored: mirrors(turn) ? best : other, rotation };
}

/** A mean shape that misplaced specimens do not disturb: that of the half nearest the most central of a few. */
export function typicalShape(count: number, unitShapeAt: (index: number) => Matrix): Matrix {
  const shapes = evenIndices(count, 25).map(unitShapeAt);
  const distancesFrom = (centre: Matrix) => shapes.map((shape) => procrustes(shape, centre).direct);
  const central = least(shapes, (centre) => percentile(distancesFrom(centre), 0.5)) ?? shapes[0];
  const sum = zerosLike(central);
  for (const k of indicesOfSmallest(distancesFrom(central), Math.ceil(shapes.length / 2))) {
    accumulate(sum.data, times(shapes[k], procrustes(shapes[k], central).rotation).data);
  }
  return unitShape(sum);
}

/** `shape`, with its difference from `base` multiplied. */
export const exaggerated = (shape: Matrix, base: Matrix, factor: number): Matrix =>
  plus(base, plus(shape, base, -1), factor);
