import { range } from 'd3-array';
import { exp, log } from '../geometry/geodesic';
import { frechetMean } from '../geometry/mean';
import { generateSamples, sampleAt, type Samples } from '../geometry/samples';
import { leadingVectors } from '../linalg/eigen';
import { columns, copy, inner, norm, plus, scaleColumns, tabulate, type Matrix } from '../linalg/matrix';
import { times, transposeTimes } from '../linalg/products';
import { total, type Numbers } from '../support/numbers';
import { centreColumns, flattened, unflattened } from './tangent';

/** The directions in which a set of subspaces, or of flat scores, varies most: the axes of a picture of it. */
export interface Modes {
  curved: boolean;
  /** The mean of subspaces; for flat scores, any one of them, for its shape. */
  origin: Matrix;
  centre: Matrix;
  axes: Matrix;
  deviations: number[];
  /** What an axis is called, if not a direction. */
  noun?: string | undefined;
  /** Each axis's share of the variance. */
  shares: number[];
  /** A column for each axis, a row for each sample. */
  scores: Matrix;
}

const vectorOf = ({ curved, origin }: Pick<Modes, 'curved' | 'origin'>, point: Matrix): Matrix =>
  flattened(curved ? log(origin, point) : point);

export function findModes(points: Samples, curved: boolean, most: number): Modes {
  const origin = curved ? frechetMean(points) : copy(sampleAt(points, 0));
  const vectors = generateSamples(points.count, (i) =>
    vectorOf({ curved, origin }, sampleAt(points, i)),
  ).stack;
  const centre = centreColumns(vectors);
  const found = norm(vectors) > 1e-12 ? leadingVectors(vectors, most) : columns(vectors, 0, 0);
  const unsigned = transposeTimes(vectors, found);
  // An axis has no natural sign. Pointing it at the longer tail keeps the picture from flipping.
  const sign = (k: number) => (total(columns(unsigned, k, 1).data.map((score) => score ** 3)) < 0 ? -1 : 1);
  const squares = range(found.cols).map((k) => norm(columns(unsigned, k, 1)) ** 2);
  return {
    curved,
    origin,
    centre,
    axes: scaleColumns(found, sign),
    scores: scaleColumns(unsigned, sign),
    deviations: squares.map((sum) => Math.sqrt(sum / points.count)),
    shares: squares.map((sum) => sum / inner(vectors, vectors)),
  };
}

export const scoresIn = (modes: Modes, point: Matrix): Float64Array =>
  transposeTimes(modes.axes, plus(vectorOf(modes, point), modes.centre, -1)).data;

/** The point with the given scores on the first axes, and none on the rest. */
export function pointIn({ curved, origin, centre, axes }: Modes, scores: Numbers): Matrix {
  const weights = tabulate(axes.cols, 1, (k) => scores[k] ?? 0);
  const vector = unflattened(plus(centre, times(axes, weights)), origin);
  return curved ? exp(origin, vector) : vector;
}
