import { fromRows, plus, type Matrix } from '../../linalg/matrix';
import { polar } from '../../linalg/svd';

// A line in R³ is given by its direction and a plane by its normal, so one sphere shows both.

export type Vector = [number, number, number];

export const cross = (a: Vector, b: Vector): Vector => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

export const dot3 = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

export const stretch = (a: Vector, by: number): Vector => [a[0] * by, a[1] * by, a[2] * by];

export const mix = (a: Vector, ofA: number, b: Vector, ofB: number): Vector => [
  a[0] * ofA + b[0] * ofB,
  a[1] * ofA + b[1] * ofB,
  a[2] * ofA + b[2] * ofB,
];

export const normalized = (a: Vector): Vector => stretch(a, 1 / (Math.hypot(...a) || 1));

export const columnOf = ({ data }: Matrix, j: number): Vector => [
  data[3 * j],
  data[3 * j + 1],
  data[3 * j + 2],
];

export const axisOf = (point: Matrix): Vector =>
  point.cols === 1 ? columnOf(point, 0) : cross(columnOf(point, 0), columnOf(point, 1));

/** Of the axis's two directions, the one nearer `side`. */
export const facing = (axis: Vector, side: Vector): Vector =>
  dot3(axis, side) < 0 ? stretch(axis, -1) : axis;

/** Two unit vectors across an axis: one level, and one that leans upwards. */
export function across(axis: Vector): [east: Vector, north: Vector] {
  const east = normalized(cross(Math.abs(axis[2]) > 0.999 ? [-1, 0, 0] : [0, 0, 1], axis));
  return [east, cross(axis, east)];
}

export function pointWithAxis(axis: Vector, p: number): Matrix {
  const spanning = p === 1 ? [axis] : across(normalized(axis));
  return polar(fromRows([0, 1, 2].map((row) => spanning.map((vector) => vector[row]))));
}

export const lineAt = (angle: number): Matrix => fromRows([[Math.cos(angle)], [Math.sin(angle)]]);

export const angleOf = ({ data }: Matrix): number => Math.atan2(data[1], data[0]);

/** The direction from which the sphere is first seen. */
export const FIRST_VIEW: [azimuth: number, elevation: number] = [-0.45, 0.48];

export const directionOf = (azimuth: number, elevation: number): Vector => [
  Math.cos(elevation) * Math.cos(azimuth),
  Math.cos(elevation) * Math.sin(azimuth),
  Math.sin(elevation),
];

/** A line or plane after an arrow key: its axis turns about the first view's upright, or about its level. */
export function turned(point: Matrix, [right, up]: [number, number], angle: number): Matrix {
  if (point.rows === 2) return lineAt(angleOf(point) + angle * (right + up));
  const [level, upright] = across(directionOf(...FIRST_VIEW));
  const pivot = mix(upright, right, level, -up);
  const axis = axisOf(point);
  return pointWithAxis(
    mix(
      mix(axis, Math.cos(angle), cross(pivot, axis), Math.sin(angle)),
      1,
      pivot,
      dot3(pivot, axis) * (1 - Math.cos(angle)),
    ),
    point.cols,
  );
}

/** How the axis moves as its subspace moves along a tangent. Over a short step it moves by its velocity. */
export const axisVelocity = (point: Matrix, tangent: Matrix): Vector =>
  mix(axisOf(plus(point, tangent, 1e-6)), 1e6, axisOf(point), -1e6);
