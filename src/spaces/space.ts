import { generateSamples, sizeOf, type Samples } from '../geometry/samples';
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
  /** For a space that aligns specimens, the point to align them to. By default it is their mean. */
  reference?: Matrix | undefined;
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
  /** Whether they include a uniform stretch. */
  ignoresStretch?: boolean;
  /** Finishes "each as …" in a methods paragraph. */
  phrase(settings: Settings, dimensions: number): string;
  options?: Options;
  /** The G(p,n) of specimens of this size, over the real or the complex numbers. */
  grassmannian(
    rows: number,
    dimensions: number,
    settings: Settings,
  ): { p: number; n: number; complex: boolean };
  /** Why specimens of this size do not belong in it, if they do not. Clips have no dimensions. */
  checkDimensions(rows: number, dimensions: number): string | undefined;
  /** Why these specimens, taken together, would give misleading results in it, if they would. */
  checkSpecimens?(specimens: Measurements): string | undefined;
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

interface Pointwise extends Omit<Space, 'embedAll' | 'grassmannian'> {
  /** By default a specimen's columns span its subspace. */
  grassmannian?: Space['grassmannian'];
  /** The point to which specimens have to be aligned, if they have to be. */
  referenceOf?(specimens: Specimens): Matrix | undefined;
  /** Throws an InputError that finishes a sentence about the specimen. */
  embed(specimen: Matrix, reference?: Matrix): Matrix;
}

/** A space that embeds one specimen at a time. New specimens are aligned to the same reference as the first ones. */
export function pointwise(space: Pointwise): Space {
  return {
    grassmannian: (rows, dimensions) => ({ p: dimensions, n: rows, complex: false }),
    ...space,
    checkDimensions: (rows, dimensions) =>
      dimensions === 0
        ? 'Videos and signals belong in the dynamics space.'
        : space.checkDimensions(rows, dimensions),
    embedAll(specimens) {
      const reference = specimens.reference ?? space.referenceOf?.(specimens);
      const place = ({ ids, at }: Specimens) =>
        generateSamples(ids.length, (i) => aboutSpecimen(ids[i], () => space.embed(at(i), reference)));
      const samples = place(specimens);
      return { n: sizeOf(samples).n, samples, place, lift: (point) => point };
    },
  };
}
