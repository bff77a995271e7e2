import { range } from 'd3-array';
import { placesOf } from '../datasets/dataset';
import type { Matrix } from '../linalg/matrix';
import { curveAt, rangeOf } from '../regression/curve';
import { landmarkDistance, outlineArea, outlinePerimeter } from '../spaces/landmarks';
import { specimenAt, type Pose } from '../spaces/space';
import { InputError } from '../support/errors';
import { cheapest, spaced } from '../support/numbers';
import type { FitResult } from './fit';
import { embedOne, spaceOf, type Request } from './request';

/** Draws a request's subspaces as shapes, all in one pose. */
export function shapesOf(request: Request, pose: Pose | undefined) {
  const rows = placesOf(request.dataset.ids);
  const shapeOf = (point: Matrix) => spaceOf(request).recover(point, pose);
  /** A specimen as the space sees it: without the differences that the space ignores. */
  const specimenOf = (id: string) => shapeOf(embedOne(request, rows.get(id) ?? 0));
  return { shapeOf, specimenOf };
}

export interface Measure {
  name: string;
  of: (shape: Matrix) => number;
}

/** The two landmarks whose distance is measured, from 1: by default the first, and the farthest from it. */
export function measuredBetween({ dataset, settings }: Request): [number, number] {
  const first = specimenAt(dataset, 0);
  return settings.between ?? [1, 1 + cheapest(range(first.rows), (i) => -landmarkDistance(first, 0, i))];
}

/** What can be measured on the shapes: an outline's area and perimeter, and the distance between two landmarks. */
export function measuresOf(request: Request, outline = request.dataset.outline): Measure[] {
  const { dataset } = request;
  const [a, b] = measuredBetween(request);
  if (Math.max(a, b) > dataset.rows)
    throw new InputError(
      `There is no landmark ${Math.max(a, b)} to measure from: the shapes have ${dataset.rows}.`,
    );
  const distance = {
    name: `distance ${a} to ${b}`,
    of: (shape: Matrix) => landmarkDistance(shape, a - 1, b - 1),
  };
  return outline && dataset.dimensions === 2
    ? [{ name: 'area', of: outlineArea }, { name: 'perimeter', of: outlinePerimeter }, distance]
    : [distance];
}

/** The fitted shape at evenly spaced values of the covariate. */
export function shapesAlong(
  request: Request,
  { curve, pose }: Pick<FitResult, 'curve' | 'pose'>,
  count: number,
): { r: number; shape: Matrix }[] {
  return spaced(...rangeOf(curve), count).map((r) => ({
    r,
    shape: spaceOf(request).recover(curveAt(curve, r), pose),
  }));
}
