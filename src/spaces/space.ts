import { generateSamples, type Samples } from '../geometry/samples';
import { tabulate, type Matrix } from '../linalg/matrix';
import type { Options } from '../options/option';
import { aboutSpecimen } from '../support/errors';
import type { Progress } from '../support/progress';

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

/** Things to embed, fetched one at a time: landmarks, bases, or clips with a frame in each column. */
export interface Specimens {
  ids: readonly string[];
  rows: number;
  at: (index: number) => Matrix;
  /** For windows of a recording, how much each frame counts. */
  weights?: Float64Array | undefined;
}

export interface Embedding {
  /** The n of G(p,n). The samples may be held in fewer coordinates. */
  n: number;
  samples: Samples;
  /** Other specimens, in the samples' coordinates. */
  place: (specimens: Specimens) => Samples;
  /** A point of those coordinates, in all n. */
  lift: (point: Matrix) => Matrix;
}

/** How a measured thing becomes a subspace, and comes back. */
export interface Space<Settings = unknown> {
  label: string;
  /** The changes that it cannot see, to finish "This space ignores …". */
  ignores: string;
  /** Finishes "each as …" in a methods paragraph. */
  phrase(settings: Settings): string;
  options?: Options;
  /** Whether a specimen's columns are the real and imaginary parts of one complex column. */
  complex?: boolean;
  /** Why specimens of this size do not belong in it, if they do not. Clips have no dimensions. */
  checkDimensions(rows: number, dimensions: number): string | undefined;
  /** A specimen that cannot be embedded is named in the error. */
  embedAll(specimens: Specimens, settings: Settings, progress?: Progress): Embedding;
  /** Shape spaces only. `fitted` holds each specimen's point in a model, and `anchor` lies among them. */
  pose?(specimens: Measurements, fitted: Samples, anchor: Matrix): Pose;
  /** The rows of coordinates that a point stands for. */
  recover(point: Matrix, pose: Pose | undefined): Matrix;
}

export function specimenAt({ rows, dimensions, coordinates }: Measurements, index: number): Matrix {
  const start = index * rows * dimensions;
  return tabulate(rows, dimensions, (row, axis) => coordinates[start + row * dimensions + axis]);
}

/** A space that embeds each specimen by itself. `embed` throws an InputError that finishes a sentence about it. */
export function pointwise(space: Omit<Space, 'embedAll'> & { embed(specimen: Matrix): Matrix }): Space {
  const place = ({ ids, at }: Specimens) =>
    generateSamples(ids.length, (i) => aboutSpecimen(ids[i], () => space.embed(at(i))));
  return {
    ...space,
    checkDimensions: (rows, dimensions) =>
      dimensions === 0
        ? 'Videos and signals belong in the dynamics space.'
        : space.checkDimensions(rows, dimensions),
    embedAll: (specimens) => ({
      n: specimens.rows,
      samples: place(specimens),
      place,
      lift: (point) => point,
    }),
  };
}
