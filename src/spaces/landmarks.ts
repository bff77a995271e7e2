import { alignedTo } from '../geometry/geodesic';
import { columns, copy, norm, type Matrix } from '../linalg/matrix';
import { times } from '../linalg/products';
import { InputError } from '../support/errors';
import { average } from '../support/numbers';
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
