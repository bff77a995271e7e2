import * as z from 'zod/mini';
import { greatest, range } from 'd3-array';
import { indexById } from '../../datasets/dataset';
import { landmarkLabel, landmarkRow } from '../../datasets/landmarks';
import type { Matrix } from '../../linalg/matrix';
import { option, when, type Values } from '../../options/option';
import { toNumber, wholeNumber } from '../../options/types';
import { curveAt, levelsAlong, placesAlong } from '../../regression/curves/curve';
import { landmarkDistance, outlineArea, outlinePerimeter } from '../../spaces/landmarks';
import { centroidSize, logSizeOf, resized, uniformShare } from '../../spaces/size';
import { specimenAt, type Pose } from '../../spaces/space';
import { InputError } from '../../support/errors';
import { capitalized, formatNumber, listed, percent, formatTrimmed } from '../../support/words';
import type { FitResult } from '../fitting/fit';
import { logSizeAt, type SizeFit } from '../fitting/size';
import { EMBEDDING_OPTIONS, embedOne, spaceOf, type EmbeddingRequest } from '../samples/embedding';
import type { RequestFor } from '../samples/request';

export const MEASURE_OPTIONS = {
  between: option<[number, number]>(
    {
      kind: 'other',
      schema: z.tuple([wholeNumber(0, 1e6).schema, wholeNumber(0, 1e6).schema], 'two landmark numbers'),
      placeholder: 'a,b',
      fromText: (text) => text.split(',').map(toNumber),
    },
    {
      help: 'measure the distance between two landmarks, numbered as in the files, along the curve',
      appliesTo: [when('shapes', (request: EmbeddingRequest) => spaceOf(request).pose !== undefined)],
    },
  ),
};

type ShapeRequest = RequestFor<Values<typeof EMBEDDING_OPTIONS & typeof MEASURE_OPTIONS>>;

/** Draws a request's subspaces as shapes, all in one pose and at a common size. */
export function shapesOf(request: ShapeRequest, pose: Pose | undefined) {
  const { dataset } = request;
  const space = spaceOf(request);
  const rowOf = (id: string) => indexById(dataset.ids).get(id) ?? 0;
  const shapeOf = (point: Matrix) => space.recover(point, pose);
  const common = pose && shapeOf(pose.anchor);
  /** A specimen as the space sees it: without the differences that the space ignores. */
  const specimenOf = (id: string) => shapeOf(embedOne(request, rowOf(id), pose?.anchor));
  /** Brings a shape to the size that is fitted at r, if one is. */
  const atFittedSize = (shape: Matrix, size: SizeFit | undefined, r: number) =>
    size && common ? resized(shape, common, logSizeAt(size, r)) : shape;
  /** Brings a shape to the size of some measured landmarks. */
  const atSizeOf = (shape: Matrix, landmarks: Matrix) =>
    common ? resized(shape, common, logSizeOf(landmarks, space)) : shape;
  /** A specimen in the file's units if they mean something, and otherwise at the common size. */
  const measuredOf = (id: string) => (dataset.sizeless ? specimenOf(id) : specimenAt(dataset, rowOf(id)));
  return { shapeOf, specimenOf, atFittedSize, atSizeOf, measuredOf };
}

export const MEASURE_KINDS = { area: 'Area', perimeter: 'Perimeter', distance: 'Distance', size: 'Size' };

export interface Measure {
  kind: keyof typeof MEASURE_KINDS;
  name: string;
  of: (shape: Matrix) => number;
}

/** The rows of the two landmarks whose distance is measured: by default the first, and the farthest from it. */
export function measuredRows({ dataset, settings }: ShapeRequest): number[] {
  if (!settings.between) {
    const first = specimenAt(dataset, 0);
    return [0, greatest(range(first.rows), (i) => landmarkDistance(first, 0, i)) ?? 0];
  }
  return settings.between.map((number) => {
    const row = landmarkRow(dataset, number);
    if (row >= 0) return row;
    const numbers = dataset.landmarkNumbers;
    throw new InputError(
      `There is no landmark ${number} to measure from: the shapes have ${numbers ? listed(numbers.map(String), 20) : dataset.rows}.`,
    );
  });
}

/**
 * What can be measured on the shapes: an outline's area and perimeter, the distance between two landmarks, and the
 * centroid size. Where sizes mean nothing there is no size, and the rest are named relative.
 */
export function measuresOf(request: ShapeRequest, outline = request.dataset.outline): Measure[] {
  const { dataset } = request;
  const [a, b] = measuredRows(request);
  const ofOutline: Measure[] = [
    { kind: 'area', name: 'area', of: outlineArea },
    { kind: 'perimeter', name: 'perimeter', of: outlinePerimeter },
  ];
  const measures: Measure[] = [
    ...(outline && dataset.dimensions === 2 ? ofOutline : []),
    {
      kind: 'distance',
      name: `distance ${landmarkLabel(dataset, a)} to ${landmarkLabel(dataset, b)}`,
      of: (shape) => landmarkDistance(shape, a, b),
    },
  ];
  return dataset.sizeless
    ? measures.map((measure) => ({ ...measure, name: `relative ${measure.name}` }))
    : [...measures, { kind: 'size', name: 'centroid size', of: centroidSize }];
}

/** A curve of shapes, with what it takes to draw them. */
export type ShapeTrend = Pick<FitResult, 'curve' | 'pose'> & { size?: SizeFit | undefined };

/** The fitted shape at its fitted size, at the given values, at so many evenly spaced ones, or at each level. */
export function shapesAlong(
  request: ShapeRequest,
  { curve, pose, size }: ShapeTrend,
  values: number | number[],
): { r: number; shape: Matrix }[] {
  const { shapeOf, atFittedSize } = shapesOf(request, pose);
  return (Array.isArray(values) ? values : placesAlong(curve, values)).map((r) => ({
    r,
    shape: atFittedSize(shapeOf(curveAt(curve, r)), size, r),
  }));
}

/** How much of a trend is uniform stretch and shear, in a space that can see them. */
export function uniformShareOf(
  request: ShapeRequest,
  { curve, pose }: ShapeTrend,
): number | null | undefined {
  if (!pose || levelsAlong(curve) || spaceOf(request).ignoresStretch) return undefined;
  const shapes = shapesAlong(request, { curve, pose }, 21).map(({ shape }) => shape);
  return uniformShare(shapes, shapes[10]);
}

/** Names and values that say what a fit found of size, and of uniform change. */
export function sizeRows(request: ShapeRequest, fit: FitResult): [string, string][] {
  if (!fit.pose) return [];
  const levels = levelsAlong(fit.curve);
  const shapes = shapesAlong(request, fit, 2);
  const rows = measuresOf(request)
    .filter(({ kind }) => kind === 'area' || kind === 'size')
    .flatMap(({ name, of }): [string, string][] => {
      const values = shapes.map(({ shape }) => of(shape));
      if (levels)
        return levels.map((level, k) => [`${capitalized(name)}, ${level}`, formatNumber(values[k], 4)]);
      const [first, last] = values;
      const [from, to] = shapes.map(({ r }) => formatTrimmed(r, 4));
      const change = `${last < first ? '−' : '+'}${percent(Math.abs(last / first - 1))}`;
      return [
        [
          capitalized(name),
          `${formatNumber(first, 4)} at ${from} to ${formatNumber(last, 4)} at ${to} (${change})`,
        ],
      ];
    });
  const { sizeless } = request.dataset;
  if (sizeless) rows.push(['Size', `not fitted, and measures are relative: ${sizeless}`]);
  const uniform = uniformShareOf(request, fit);
  if (typeof uniform === 'number')
    rows.push(['Uniform change', `${percent(uniform)} of the trend is a uniform stretch and shear`]);
  return rows;
}

/** The same for a methods paragraph. */
export function sizeSentence(request: ShapeRequest, { pose, size }: FitResult): string | undefined {
  if (!pose) return undefined;
  if (!size) return `Lengths and areas are relative to a common size, because ${request.dataset.sizeless}.`;
  const proportions = spaceOf(request).ignoresStretch
    ? ' and the log ratios of the principal axes were'
    : ' was';
  return `Log centroid size${proportions} fitted by the same terms, and lengths and areas are at the fitted size.`;
}
