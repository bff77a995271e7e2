import { frechetMean } from '../geometry/mean';
import { samplesOf } from '../geometry/samples';
import type { Matrix } from '../linalg/matrix';
import { transposeTimes } from '../linalg/products';
import { basisOf } from '../spaces/subspace';
import { aboutSpecimen, InputError } from '../support/errors';
import { checkRows, type Rows } from './arrays';
import { unshared } from './memory';
import * as angles from '../geometry/angles';
import * as geodesics from '../geometry/geodesic';
import * as matrices from '../linalg/matrix';
import * as curves from '../regression/curves/curve';

// The geometry, with its arguments checked. Inside the library these functions check nothing.

/** A matrix that the module returned, or one given row by row. */
export type MatrixLike = Matrix | Rows;

function checkedMatrix(given: MatrixLike): Matrix {
  if (typeof given !== 'object' || given === null || !('data' in given)) {
    checkRows(given, given);
    return matrices.fromRows(given);
  }
  const { rows, cols, data } = given;
  if (!(data instanceof Float64Array) || data.length === 0 || data.length !== rows * cols)
    throw new InputError(`does not hold ${rows}×${cols} numbers`);
  if (!data.every(Number.isFinite)) throw new InputError('has a value that is not a number');
  return given;
}

const matrixOf = (given: MatrixLike, noun: string): Matrix =>
  aboutSpecimen(noun, () => checkedMatrix(given), 'The');

/** An orthonormal basis of the columns' span. One that is orthonormal already is kept, since tangents refer to it. */
function pointOf(given: MatrixLike, noun: string): Matrix {
  const y = matrixOf(given, noun);
  const departure = matrices.plus(transposeTimes(y, y), matrices.identity(y.cols, y.complex), -1);
  if (matrices.norm(departure) < 1e-12) return y;
  if (y.cols > y.rows)
    throw new InputError(`The ${noun} has more columns than rows, so they are not independent.`);
  return aboutSpecimen(noun, () => basisOf(y), 'The');
}

function ofOneSize(all: Matrix[]): Matrix[] {
  const sizeOf = ({ rows, cols, complex }: Matrix) =>
    complex ? `complex ${rows / 2}×${cols / 2}` : `${rows}×${cols}`;
  const [first] = all;
  const other = all.find(
    ({ rows, cols, complex }) => rows !== first.rows || cols !== first.cols || complex !== first.complex,
  );
  if (other)
    throw new InputError(
      `The matrices must be of one size, and these are ${sizeOf(first)} and ${sizeOf(other)}.`,
    );
  return all;
}

const ofTwoPoints =
  <Result>(compute: (x: Matrix, y: Matrix) => Result) =>
  (x: MatrixLike, y: MatrixLike): Result => {
    const [first, second] = ofOneSize([pointOf(x, 'first point'), pointOf(y, 'second point')]);
    return unshared(compute(first, second));
  };

/** The subspace that the columns of a matrix span. */
export const span = (matrix: MatrixLike): Matrix => unshared(pointOf(matrix, 'matrix'));

/** A matrix as it stands, such as a tangent. */
export const fromRows = (rows: Rows): Matrix => unshared(matrixOf(rows, 'matrix'));

export const toRows = (matrix: MatrixLike): number[][] => matrices.toRows(matrixOf(matrix, 'matrix'));

export const principalAngles = ofTwoPoints(angles.principalAngles);
export const distance = ofTwoPoints(angles.distance);
export const projectionDistance = ofTwoPoints(angles.projectionDistance);

/** The velocity at `x` that reaches `y` in unit time by a shortest path. */
export const log = ofTwoPoints(geodesics.log);

/** The point that the geodesic from `point` with this velocity reaches in unit time. */
export function exp(point: MatrixLike, velocity: MatrixLike): Matrix {
  const [y, v] = ofOneSize([pointOf(point, 'point'), matrixOf(velocity, 'velocity')]);
  return unshared(geodesics.exp(y, v));
}

/** The parallel transport of a tangent from `point` to exp(`point`, `velocity`). */
export function transport(point: MatrixLike, velocity: MatrixLike, tangent: MatrixLike): Matrix {
  const [y, v, d] = ofOneSize([
    pointOf(point, 'point'),
    matrixOf(velocity, 'velocity'),
    matrixOf(tangent, 'tangent'),
  ]);
  return unshared(geodesics.transport(y, v, d));
}

/** The Fréchet mean: the point with the least summed squared distance to the points. */
export function mean(points: readonly MatrixLike[]): Matrix {
  if (!Array.isArray(points) || points.length === 0)
    throw new InputError('A mean needs a list of one or more points.');
  const bases = (points as MatrixLike[]).map((point, k) => pointOf(point, `point at index ${k}`));
  return unshared(frechetMean(samplesOf(ofOneSize(bases))));
}

/** A fitted curve's point at a value of the covariate. */
export function curveAt(curve: curves.Curve, r: number): Matrix {
  if (!curves.isCurve(curve)) throw new InputError('The curve must be the curve of a fit.');
  if (!Number.isFinite(r)) throw new InputError('The value of the covariate must be a number.');
  return unshared(curves.curveAt(curve, r));
}
