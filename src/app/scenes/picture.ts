import { geodesic, log, pointAt } from '../../geometry/geodesic';
import type { Matrix } from '../../linalg/matrix';
import { linspace } from '../../support/numbers';

// What a scene draws, whatever the Grassmannian and whichever view. Scenes know nothing of models or stores of data.

/** A subspace at a share of the covariate's range. */
export interface ColouredPoint {
  point: Matrix;
  time: number;
  colour: string;
}

export interface Mark extends ColouredPoint {
  id: string;
  /** The path from it to the point of the model that it is measured against. */
  residual?: Matrix[] | undefined;
  kind?: 'outlier' | 'new' | undefined;
  /** A letter to write beside it. */
  symbol?: string | undefined;
  /** Makes it a slider of this name. Where any mark has one, only those can be dragged. */
  handle?: string | undefined;
}

/** A stretch of curve, closely sampled. `radius` is the bootstrap band's, in radians. */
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
  /** The curve's point at the timeline's place, with its velocity over the whole range. */
  cursorAt?: ((time: number) => ColouredPoint & { velocity: Matrix }) | undefined;
  /** Says what is drawn, to someone who cannot see it. */
  summary: string;
}

/** Given where samples can be changed. `gesture` is the same throughout one drag. */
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

/** The target nearest a pixel, if one is within reach. */
export function nearestTo<Target extends { pixel: [number, number] }>(
  [x, y]: [number, number],
  targets: Target[],
  reach: number,
): Target | undefined {
  let nearest: Target | undefined;
  for (const target of targets) {
    const away = Math.hypot(target.pixel[0] - x, target.pixel[1] - y);
    if (away < reach) [nearest, reach] = [target, away];
  }
  return nearest;
}

/** A finger needs a larger target than a mouse. */
export const reachOf = (event: object): number =>
  'pointerType' in event && event.pointerType === 'touch' ? 26 : 14;

export const grabbable = (marks: Mark[]): Mark[] =>
  marks.some(({ handle }) => handle) ? marks.filter(({ handle }) => handle) : marks;
