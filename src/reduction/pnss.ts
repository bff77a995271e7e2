import { cumsum, range } from 'd3-array';
import { exp, log } from '../geometry/geodesic';
import { frechetMean } from '../geometry/mean';
import { mapSamples, sizeOf } from '../geometry/samples';
import { leadingVectors } from '../linalg/eigen';
import { columns, inner, norm, scaled, hstack, tabulate, type Matrix } from '../linalg/matrix';
import { times, transposeTimes } from '../linalg/products';
import { InputError } from '../support/errors';
import { total } from '../support/numbers';
import type { Method } from './reducer';
import {
  liftFromSubsphere,
  projectToSubsphere,
  fitSmallSphere,
  meanAngle,
  angleDifference,
  type SmallSphere,
} from './spheres';
import { flatLogs, flattened, unflattened } from './tangent';

/** Principal nested shape spaces (Dryden et al. 2019). */
export interface Pnss {
  mean: Matrix;
  /** The tangent components that span the sphere in which the nesting starts. */
  axes: Matrix;
  /** From the largest down to a circle. */
  spheres: SmallSphere[];
  /** The mean on that circle. */
  centre: number;
  /** How many scores a reduced sample keeps. */
  kept: number;
}

/** The starting sphere keeps this share of the tangent variance, within `MOST_AXES` dimensions. */
const KEPT_VARIANCE = 0.999;
const MOST_AXES = 30;

function startingAxes(logs: Matrix, kept: number): Matrix {
  // Any d + 1 points of a d-sphere lie on a small sphere exactly, which would say nothing.
  const axes = leadingVectors(logs, Math.max(kept, Math.min(Math.max(MOST_AXES, kept + 1), logs.cols - 2)));
  const scores = transposeTimes(logs, axes);
  const running = cumsum(range(axes.cols), (k) => norm(columns(scores, k, 1)) ** 2);
  const enough = running.findIndex((sum) => sum >= KEPT_VARIANCE * inner(logs, logs)) + 1 || axes.cols;
  return columns(axes, 0, Math.min(axes.cols, Math.max(enough, kept + 1)));
}

/** The sphere's exp at its first coordinate axis. */
function ontoSphere(tangent: Matrix): Matrix {
  const angle = norm(tangent);
  const factor = angle > 0 ? Math.sin(angle) / angle : 1;
  return tabulate(tangent.rows + 1, 1, (i) => (i === 0 ? Math.cos(angle) : factor * tangent.data[i - 1]));
}

function offSphere(x: Matrix): Matrix {
  const rest = tabulate(x.rows - 1, 1, (i) => x.data[i + 1]);
  return scaled(rest, Math.atan2(norm(rest), x.data[0]) / (norm(rest) || 1));
}

/** The true radius of each level's sphere, by which its angles become distances; the circle's comes last. */
const radiiOf = (spheres: SmallSphere[]): number[] =>
  spheres.reduce((radii, { radius }) => [...radii, radii[radii.length - 1] * Math.sin(radius)], [1]);

const angleOf = ({ data }: Matrix): number => Math.atan2(data[1], data[0]);

/** Every score, the place on the circle first. */
function scoresOf({ mean, axes, spheres, centre }: Pnss, sample: Matrix): number[] {
  let x = ontoSphere(transposeTimes(axes, flattened(log(mean, sample))));
  const angles = spheres.map((sphere) => {
    const { below, residual } = projectToSubsphere(sphere, x);
    x = below;
    return residual;
  });
  angles.push(angleDifference(centre, angleOf(x)));
  return radiiOf(spheres)
    .map((radius, level) => radius * angles[level])
    .toReversed();
}

export const pnss: Method<Pnss, {}> = {
  options: {},
  label: 'PNSS',
  about: 'Principal nested shape spaces: small spheres, one inside the other. For Kendall shapes.',
  curved: false,

  fit(samples, { m }) {
    if (!samples.stack.complex || sizeOf(samples).p !== 1) {
      throw new InputError(
        'PNSS nests spheres of Kendall shapes in 2D, and these samples are not such shapes. Choose another method, or for 2D landmarks the kendall space.',
      );
    }
    const mean = frechetMean(samples);
    const logs = flatLogs(samples, mean);
    const axes = startingAxes(logs.stack, 2 * (m - 1));
    if (axes.cols === 0) throw new InputError('PNSS needs shapes that differ, and these are all the same.');

    let points = mapSamples(logs, (tangent) => ontoSphere(transposeTimes(axes, tangent)));
    let converged = true;
    const spheres = range(axes.cols - 1).map(() => {
      const fit = fitSmallSphere(hstack(points));
      points = points.map((x) => projectToSubsphere(fit.sphere, x).below);
      converged &&= fit.converged;
      return fit.sphere;
    });
    const kept = Math.min(2 * (m - 1), axes.cols);
    const reducer = { mean, axes, spheres, centre: meanAngle(points.map(angleOf)), kept };

    const squares = mapSamples(samples, (sample) => scoresOf(reducer, sample).map((score) => score * score));
    const sumOver = (count: number) => total(squares.map((row) => total(row.slice(0, count))));
    return { reducer, converged, varianceRatio: sumOver(kept) / sumOver(axes.cols) };
  },

  project(reducer, sample) {
    const scores = scoresOf(reducer, sample);
    return tabulate(reducer.kept, 1, (k) => scores[k]);
  },

  reconstruct({ mean, axes, spheres, centre }, scores) {
    const angles = radiiOf(spheres).map(
      (radius, level) => (scores.data[spheres.length - level] ?? 0) / radius,
    );
    const place = centre + angles[spheres.length];
    const onCircle = tabulate(2, 1, (i) => (i === 0 ? Math.cos(place) : Math.sin(place)));
    const x = spheres.reduceRight(
      (below, sphere, level) => liftFromSubsphere(sphere, below, angles[level]),
      onCircle,
    );
    return exp(mean, unflattened(times(axes, offSphere(x)), mean));
  },
};
