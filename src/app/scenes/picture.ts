import { geodesic, log, pointAt } from '../../geometry/geodesic';
import type { Matrix } from '../../linalg/matrix';
import { linspace } from '../../support/numbers';

// What a scene draws, whatever the Grassmannian and whichever view. Scenes know nothing of models or stores of data.

/** A subspace with its colour and its `time`, which runs from 0 to 1 over the covariate's range. */
export interface ColouredPoint {
  point: Matrix;
  time: number;
  colour: string;
}

export interface Mark extends ColouredPoint {
  id: string;
  /** The geodesic from the sample to its fitted point. */
  residual?: Matrix[] | undefined;
  kind?: 'outlier' | 'new' | undefined;
  /** A letter to write beside it. */
  symbol?: string | undefined;
  /** The accessible name of its keyboard handle. If any mark has a handle, only marks with one can be dragged. */
  handle?: string | undefined;
}

/** A closely sampled piece of a curve. `radius` is that of the bootstrap band, in radians. */
export type SampledCurve = (ColouredPoint & { radius?: number | undefined })[];

export interface Picture {
  marks: Mark[];
  curves: SampledCurve[];
  truth?: SampledCurve[] | undefined;
  /** Tangent vectors, each at its point. */
  arrows?: { point: Matrix; tangent: Matrix; colour: string }[] | undefined;
  /** Whether curves are drawn without the fan that they sweep. */
  bare?: boolean;
  /** Whether a sphere shows its near surface alone, without the lines through it or their far ends. */
  surface?: boolean;
  /** The curve's point at a time, with its velocity per unit of that time (the whole range of the covariate). */
  cursorAt?: ((time: number) => ColouredPoint & { velocity: Matrix }) | undefined;
  /** The text alternative, for screen readers. */
  summary: string;
}

/** Callbacks for a scene whose samples can be edited. `gesture` is the same value throughout one drag. */
export interface Editing {
  move(id: string, point: Matrix, gesture: unknown): void;
  add?(point: Matrix, time?: number): void;
}

export interface SceneProps {
  picture: Picture;
  editing?: Editing | undefined;
}

/** Points along the shortest path. */
export function pathBetween(point: Matrix, target: Matrix): Matrix[] {
  const path = geodesic(point, log(point, target));
  return linspace(0, 1, 2 + Math.ceil(path.s[0] / 0.06)).map((t) => pointAt(path, t));
}

/** The target nearest a pixel, if one is closer than `maxDistance`. */
export function nearestTo<Target extends { pixel: [number, number] }>(
  [x, y]: [number, number],
  targets: Target[],
  maxDistance: number,
): Target | undefined {
  let nearest: Target | undefined;
  for (const target of targets) {
    const distance = Math.hypot(target.pixel[0] - x, target.pixel[1] - y);
    if (distance < maxDistance) [nearest, maxDistance] = [target, distance];
  }
  return nearest;
}

/** The radius in pixels within which a pointer hits a sample. A finger needs more than a mouse. */
export const hitRadius = (event: object): number =>
  'pointerType' in event && event.pointerType === 'touch' ? 26 : 14;

export const draggable = (marks: Mark[]): Mark[] =>
  marks.some(({ handle }) => handle) ? marks.filter(({ handle }) => handle) : marks;
