import { range } from 'd3-array';
import { alignedTo } from '../geometry/geodesic';
import { columns, copy, norm, type Matrix } from '../linalg/matrix';
import { times } from '../linalg/products';
import { InputError } from '../support/errors';
import { average, total } from '../support/numbers';
import type { Pose } from './space';

export function centred(landmarks: Matrix): Matrix {
  const shape = copy(landmarks);
  for (let axis = 0; axis < shape.cols; axis++) {
    const values = columns(shape, axis, 1).data;
    const middle = average(values);
    for (let i = 0; i < values.length; i++) values[i] -= middle;
  }
  return shape;
}

/** The centred landmarks, which must differ by more than the rounding of their coordinates. */
export function centredShape(landmarks: Matrix): Matrix {
  const shape = centred(landmarks);
  if (norm(shape) <= 1e-13 * norm(landmarks)) throw new InputError('has all its landmarks at one point');
  return shape;
}

export const posed = (point: Matrix, pose: Pose | undefined): Matrix =>
  pose ? times(alignedTo(point, pose.anchor), pose.map) : point;

/** The area inside the closed outline through a shape's first two coordinates. */
export function outlineArea({ rows, data }: Matrix): number {
  let twice = 0;
  for (let i = 0, j = rows - 1; i < rows; j = i++)
    twice += data[j] * data[rows + i] - data[i] * data[rows + j];
  return Math.abs(twice) / 2;
}

/** Of a 2×2 or 3×3 matrix. */
export function determinant({ rows, data: m }: Matrix): number {
  if (rows === 2) return m[0] * m[3] - m[1] * m[2];
  return (
    m[0] * (m[4] * m[8] - m[5] * m[7]) +
    m[1] * (m[5] * m[6] - m[3] * m[8]) +
    m[2] * (m[3] * m[7] - m[4] * m[6])
  );
}

export const mirrors = (map: Matrix): boolean => determinant(map) < 0;

export const outlinePerimeter = (shape: Matrix): number =>
  total(range(shape.rows).map((i) => landmarkDistance(shape, i, (i + 1) % shape.rows)));

export const landmarkDistance = ({ rows, cols, data }: Matrix, i: number, j: number): number =>
  Math.hypot(...range(cols).map((axis) => data[i + axis * rows] - data[j + axis * rows]));
