import { range } from 'd3-array';
import { numberColumn, type Dataset } from '../datasets/dataset';
import { exp, geodesic, pointAt, reparametrize, type Geodesic } from '../geometry/geodesic';
import { gaussianTangent, randomPoint, randomTangent } from '../geometry/random';
import { fromRows, norm, scaled, hstack, transpose, blockSize, type Matrix } from '../linalg/matrix';
import { projectOut, times } from '../linalg/products';
import { polar } from '../linalg/svd';
import { geodesicCurve } from '../regression/curves/curve';
import { inRadians } from '../support/numbers';
import { seeded, type Random } from '../support/random';

export interface GeodesicOptions {
  count: number;
  /** The root-mean-square distance of a sample from its true point, in radians. */
  noise: number;
  /** Of the true geodesic, in radians. */
  length: number;
  /** The share of samples thrown far from the geodesic. */
  outliers: number;
  seed: number;
}

const DURATION = 10;
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** The middle and direction of each true geodesic, chosen to face the viewer. */
// prettier-ignore
const COURSES = {
  lines2d: { middle: [[0.64], [0.77]], towards: [[-1], [0]] },
  lines3d: { middle: [[0.33], [0.06], [0.94]], towards: [[0.5], [0.86], [-0.1]] },
  planes3d: { middle: [[1, 0], [0, 1], [0, 0]], towards: [[0, 0], [0, 0], [-0.7, -0.72]] },
};

export function basesDataset(name: string, points: Matrix[]): Dataset {
  return {
    name,
    kind: 'bases',
    count: points.length,
    rows: points[0].rows,
    dimensions: points[0].cols,
    coordinates: hstack(points.map(transpose)).data.slice(),
    ids: points.map((_, i) => `s${i + 1}`),
    covariates: [],
    warnings: [],
    simulated: true,
  };
}

/** A point about `noise` radians from Y, in a Gaussian direction. */
export function withNoise(random: Random, y: Matrix, noise: number): Matrix {
  const dimension = (y.cols * (y.rows - y.cols)) / blockSize(y);
  return exp(y, scaled(gaussianTangent(random, y), noise / Math.sqrt(dimension)));
}

/** Picks that share of any first so many samples, evenly. */
export const isOutlier = (index: number, share: number): boolean =>
  Math.floor((index + 1) * share + 1e-9) > Math.floor(index * share + 1e-9);

/** Each sample has its own random stream, so changing one control leaves the rest of the picture in place. */
function aroundGeodesic(
  name: string,
  path: Geodesic,
  { count, noise, outliers, seed }: GeodesicOptions,
): Dataset {
  const moments: number[] = [];
  const points = range(count).map((i) => {
    const random = seeded(seed, i);
    // The golden-ratio sequence stays evenly spread however many samples there are.
    const t = i < 2 ? i : Math.round(1000 * ((i * GOLDEN + 0.04 * random()) % 1)) / 1000;
    moments.push(Number((DURATION * t).toFixed(2)));
    const truth = pointAt(path, t);
    const near = withNoise(random, truth, noise);
    if (!isOutlier(i, outliers)) return near;
    // Outliers lean one way, or they would cancel and leave least squares unharmed.
    const lean = projectOut(
      truth,
      withNoise(random, randomPoint(seeded(seed, -1), truth.rows, truth.cols), 0.5),
    );
    return exp(truth, scaled(lean, (0.8 + 0.5 * random()) / norm(lean)));
  });
  return {
    ...basesDataset(name, points),
    covariates: [numberColumn('time', moments)],
    truth: geodesicCurve(path, 0, DURATION),
  };
}

export function simulateGeodesic(
  name: string,
  course: keyof typeof COURSES,
  options: GeodesicOptions,
): Dataset {
  const middle = polar(fromRows(COURSES[course].middle));
  const direction = projectOut(middle, fromRows(COURSES[course].towards));
  const path = geodesic(middle, scaled(direction, options.length / norm(direction)));
  return aroundGeodesic(name, reparametrize(path, -0.5, 0.5), options);
}

/** Samples around a random geodesic of any G(p,n). */
export function simulateAnyGeodesic(name: string, n: number, p: number, options: GeodesicOptions): Dataset {
  const random = seeded(options.seed, -2);
  const start = randomPoint(random, n, p);
  return aroundGeodesic(name, geodesic(start, randomTangent(random, start, options.length)), options);
}

/** Lines round a cone, which no plane holds: the case for the nested reduction's offset. */
export function simulateCone(
  name: string,
  { count, noise, seed }: Pick<GeodesicOptions, 'count' | 'noise' | 'seed'>,
): Dataset {
  const turns = range(count).map((i) => Math.round(140 * ((i * GOLDEN) % 1)));
  const points = turns.map((degrees, i) => {
    const angle = inRadians(degrees - 70);
    return withNoise(
      seeded(seed, i),
      fromRows([[0.65 * Math.cos(angle)], [0.65 * Math.sin(angle)], [Math.sqrt(1 - 0.65 ** 2)]]),
      noise,
    );
  });
  return { ...basesDataset(name, points), covariates: [numberColumn('turn', turns, 'degrees')] };
}

/** Uniform points of G(p,inner), embedded in G(p,n) and each moved exactly `noise` radians. */
export function noisyEmbedding(
  random: Random,
  count: number,
  n: number,
  inner: number,
  p: number,
  noise: number,
): Matrix[] {
  const embedding = randomPoint(random, n, inner);
  return range(count).map(() => {
    const point = times(embedding, randomPoint(random, inner, p));
    return exp(point, randomTangent(random, point, noise));
  });
}
