import * as z from 'zod/mini';
import { greatest, range } from 'd3-array';
import { indexById } from '../../datasets/dataset';
import { landmarkLabel, landmarkRow } from '../../datasets/landmarks';
import type { Matrix } from '../../linalg/matrix';
import { option, when, type Values } from '../../options/option';
import { toNumber, wholeNumber } from '../../options/types';
import { curveAt, rangeOf } from '../../regression/curves/curve';
import { landmarkDistance, outlineArea, outlinePerimeter } from '../../spaces/landmarks';
import { specimenAt, type Pose } from '../../spaces/space';
import { InputError } from '../../support/errors';
import { linspace } from '../../support/numbers';
import { listed } from '../../support/words';
import type { FitResult } from '../fitting/fit';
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

/** Draws a request's subspaces as shapes, all in one pose. */
export function shapesOf(request: ShapeRequest, pose: Pose | undefined) {
  const rows = indexById(request.dataset.ids);
  const shapeOf = (point: Matrix) => spaceOf(request).recover(point, pose);
  /** A specimen as the space sees it: without the differences that the space ignores. */
  const specimenOf = (id: string) => shapeOf(embedOne(request, rows.get(id) ?? 0, pose?.anchor));
  return { shapeOf, specimenOf };
}

export const MEASURE_KINDS = { area: 'Area', perimeter: 'Perimeter', distance: 'Distance' };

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

/** What can be measured on the shapes: an outline's area and perimeter, and the distance between two landmarks. */
export function measuresOf(request: ShapeRequest, outline = request.dataset.outline): Measure[] {
  const { dataset } = request;
  const [a, b] = measuredRows(request);
  const distance: Measure = {
    kind: 'distance',
    name: `distance ${landmarkLabel(dataset, a)} to ${landmarkLabel(dataset, b)}`,
    of: (shape: Matrix) => landmarkDistance(shape, a, b),
  };
  return outline && dataset.dimensions === 2
    ? [
        { kind: 'area', name: 'area', of: outlineArea },
        { kind: 'perimeter', name: 'perimeter', of: outlinePerimeter },
        distance,
      ]
    : [distance];
}

/** The fitted shape at evenly spaced values of the covariate. */
export function shapesAlong(
  request: ShapeRequest,
  { curve, pose }: Pick<FitResult, 'curve' | 'pose'>,
  count: number,
): { r: number; shape: Matrix }[] {
  return linspace(...rangeOf(curve), count).map((r) => ({
    r,
    shape: spaceOf(request).recover(curveAt(curve, r), pose),
  }));
}
