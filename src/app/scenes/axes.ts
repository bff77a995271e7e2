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

export const scale3 = (a: Vector, factor: number): Vector => [a[0] * factor, a[1] * factor, a[2] * factor];

/** ofA·a + ofB·b */
export const combine3 = (a: Vector, ofA: number, b: Vector, ofB: number): Vector => [
  a[0] * ofA + b[0] * ofB,
  a[1] * ofA + b[1] * ofB,
  a[2] * ofA + b[2] * ofB,
];

export const normalized = (a: Vector): Vector => scale3(a, 1 / (Math.hypot(...a) || 1));

export const columnOf = ({ data }: Matrix, j: number): Vector => [
  data[3 * j],
  data[3 * j + 1],
  data[3 * j + 2],
];

/** A line's direction, or a plane's normal. */
export const axisOf = (point: Matrix): Vector =>
  point.cols === 1 ? columnOf(point, 0) : cross(columnOf(point, 0), columnOf(point, 1));

/** Of the axis's two directions, the one nearer `side`. */
export const facing = (axis: Vector, side: Vector): Vector =>
  dot3(axis, side) < 0 ? scale3(axis, -1) : axis;

/**
 * An orthonormal basis of the plane perpendicular to a unit axis: one horizontal vector, and one that points
 * upwards.
 */
export function perpendicularBasis(axis: Vector): [east: Vector, north: Vector] {
  const east = normalized(cross(Math.abs(axis[2]) > 0.999 ? [-1, 0, 0] : [0, 0, 1], axis));
  return [east, cross(axis, east)];
}

/** The inverse of `axisOf`: the line along `axis` if p = 1, or the plane normal to it if p = 2. */
export function pointWithAxis(axis: Vector, p: number): Matrix {
  const spanning = p === 1 ? [axis] : perpendicularBasis(normalized(axis));
  return polar(fromRows([0, 1, 2].map((row) => spanning.map((vector) => vector[row]))));
}

export const lineAt = (angle: number): Matrix => fromRows([[Math.cos(angle)], [Math.sin(angle)]]);

export const angleOf = ({ data }: Matrix): number => Math.atan2(data[1], data[0]);

/** The camera's initial direction. */
export const FIRST_VIEW: [azimuth: number, elevation: number] = [-0.45, 0.48];

export const directionOf = (azimuth: number, elevation: number): Vector => [
  Math.cos(elevation) * Math.cos(azimuth),
  Math.cos(elevation) * Math.sin(azimuth),
  Math.sin(elevation),
];

/**
 * A line or plane rotated by an arrow key, about the vertical or horizontal of the initial view (Rodrigues'
 * formula).
 */
export function turned(point: Matrix, [right, up]: [number, number], angle: number): Matrix {
  if (point.rows === 2) return lineAt(angleOf(point) + angle * (right + up));
  const [horizontal, vertical] = perpendicularBasis(directionOf(...FIRST_VIEW));
  const rotationAxis = combine3(vertical, right, horizontal, -up);
  const axis = axisOf(point);
  return pointWithAxis(
    combine3(
      combine3(axis, Math.cos(angle), cross(rotationAxis, axis), Math.sin(angle)),
      1,
      rotationAxis,
      dot3(rotationAxis, axis) * (1 - Math.cos(angle)),
    ),
    point.cols,
  );
}

/** The velocity of the axis as its subspace moves along a tangent, by a forward difference. */
export const axisVelocity = (point: Matrix, tangent: Matrix): Vector =>
  combine3(axisOf(plus(point, tangent, 1e-6)), 1e6, axisOf(point), -1e6);
