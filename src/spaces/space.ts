import type { Samples } from '../geometry/samples';
import { tabulate, type Matrix } from '../linalg/matrix';

/** Specimens as they were measured: `count` matrices of `rows` × `dimensions`, row by row. */
export interface Measurements {
  count: number;
  rows: number;
  dimensions: number;
  coordinates: Float64Array;
}

/** What a space forgot and a picture needs. A point Y is drawn as Y·map, in its basis nearest `anchor`. */
export interface Pose {
  anchor: Matrix;
  map: Matrix;
}

/** How a measured thing becomes a subspace, and comes back. */
export interface Space {
  label: string;
  /** The changes that it cannot see, to finish "This space ignores …". */
  ignores: string;
  /** Why specimens of this size do not belong in it, if they do not. */
  objection(rows: number, dimensions: number): string | undefined;
  /** Throws an InputError that finishes a sentence about the specimen. */
  embed(specimen: Matrix): Matrix;
  /** Shape spaces only. `fitted` holds each specimen's point in a model, and `anchor` lies among them. */
  pose?(specimens: Measurements, fitted: Samples, anchor: Matrix): Pose;
  /** The rows of coordinates that a point stands for. */
  recover(point: Matrix, pose: Pose | undefined): Matrix;
}

export function specimenAt({ rows, dimensions, coordinates }: Measurements, index: number): Matrix {
  const start = index * rows * dimensions;
  return tabulate(rows, dimensions, (row, axis) => coordinates[start + row * dimensions + axis]);
}
