import { least } from 'd3-array';
import { topEigenvectors } from '../linalg/eigen';
import { inverse } from '../linalg/inverse';
import {
  columns,
  copy,
  dot,
  norm,
  plus,
  scaled,
  shapedLike,
  hstack,
  tabulate,
  type Matrix,
} from '../linalg/matrix';
import { minimize } from '../linalg/minimize';
import { projectOut, times, timesTranspose, transposeTimes } from '../linalg/products';
import { fTail } from '../support/distributions';
import { average, clamp, linspace, total } from '../support/numbers';
import { centreColumns } from './tangent';

// Principal nested spheres (Jung, Dryden and Marron 2012). Points of a sphere are unit columns.

/** The points at angle `radius` from `axis`: a sphere of one dimension fewer. */
export interface SmallSphere {
  axis: Matrix;
  radius: number;
}

const unit = (x: Matrix): Matrix => scaled(x, 1 / (norm(x) || 1));

/** Σ(ρᵢ − r)² and its gradient in the axis, for the angles ρᵢ from it. r is their mean, or π/2 for a great sphere. */
export function subsphereLoss(points: Matrix, axis: Matrix, great = false) {
  const angles = transposeTimes(points, axis).data.map((cos) => Math.acos(clamp(cos, -1, 1)));
  const radius = great ? Math.PI / 2 : average(angles);
  const residuals = tabulate(points.cols, 1, (i) => angles[i] - radius);
  const jacobian = projectOut(axis, points);
  for (let i = 0; i < points.cols; i++) {
    const column = columns(jacobian, i, 1);
    column.data.set(scaled(unit(column), -1).data);
  }
  if (!great) centreColumns(jacobian);
  const gradient = scaled(times(jacobian, residuals), 2).data;
  return { axis, radius, jacobian, value: dot(residuals.data, residuals.data), gradient };
}

/** Least squares by Gauss–Newton, from the direction in which `cloud` is thinnest. */
function descend(points: Matrix, cloud: Matrix, great: boolean) {
  const start = subsphereLoss(points, topEigenvectors(scaled(timesTranspose(cloud, cloud), -1), 1), great);
  const design = hstack([start.jacobian, start.axis]);
  const solved = inverse(scaled(timesTranspose(design, design), 2), 1e-3 * start.value + 1e-14);
  return minimize(
    start,
    {
      move: ({ axis }, step) =>
        subsphereLoss(points, unit(plus(axis, projectOut(axis, shapedLike(axis, step)))), great),
      precondition: ({ axis }, gradient) => times(solved, shapedLike(axis, gradient)).data,
    },
    { tolerance: 1e-15, noise: 1e-15 * Math.sqrt(points.cols * start.value) + 1e-24, maxIterations: 1000 },
  );
}

const SMALL_SPHERE_LEVEL = 0.05;

/**
 * The nearest small sphere where the points really bend, and otherwise the nearest great one. Its free radius
 * has to pass an F test. And a sphere drawn round the middle of any round cloud halves the misfit while describing
 * nothing, so one that the points surround has to do twice as well as that.
 */
export function fitSmallSphere(points: Matrix): { sphere: SmallSphere; converged: boolean } {
  const centred = copy(points);
  const centre = centreColumns(centred);
  const great = descend(points, points, true);
  const candidates = [points, centred].map((cloud) => descend(points, cloud, false));
  const small = least(candidates, ({ state }) => state.value) ?? candidates[0];
  const gain = great.state.value / small.state.value;
  const spare = points.cols - points.rows;
  const bends = spare > 0 && fTail((gain - 1) * spare, 1, spare) < SMALL_SPHERE_LEVEL;
  const surrounded = norm(projectOut(small.state.axis, centre)) < 0.5 * Math.sin(small.state.radius);
  const { state, converged } = bends && (gain > 4 || !surrounded) ? small : great;
  return { sphere: { axis: state.axis, radius: state.radius }, converged };
}

/** The reflection that swaps the axis with the last coordinate, or with its opposite if that is farther. */
function swapped(axis: Matrix, x: Matrix): Matrix {
  const last = axis.rows - 1;
  const normal = copy(axis);
  normal.data[last] += axis.data[last] < 0 ? -1 : 1;
  return plus(x, normal, (-2 * dot(normal.data, x.data)) / dot(normal.data, normal.data));
}

/** A point's place on the small sphere, as a point of the unit sphere below, and its signed angle from it. */
export function projectToSubsphere(
  { axis, radius }: SmallSphere,
  x: Matrix,
): { below: Matrix; residual: number } {
  const around = swapped(axis, x);
  const below = tabulate(x.rows - 1, 1, (i) => around.data[i]);
  return { below: unit(below), residual: Math.atan2(norm(below), dot(axis.data, x.data)) - radius };
}

export function liftFromSubsphere({ axis, radius }: SmallSphere, below: Matrix, residual: number): Matrix {
  const outward = swapped(
    axis,
    tabulate(axis.rows, 1, (i) => (i < below.rows ? below.data[i] : 0)),
  );
  return plus(scaled(axis, Math.cos(radius + residual)), outward, Math.sin(radius + residual));
}

export const angleDifference = (from: number, to: number): number =>
  Math.atan2(Math.sin(to - from), Math.cos(to - from));

/** The Fréchet mean of angles: the best of the local means that eight starts round the circle lead to. */
export function meanAngle(angles: readonly number[]): number {
  const turnsFrom = (centre: number) => angles.map((angle) => angleDifference(centre, angle));
  const resultant = Math.atan2(total(angles.map(Math.sin)), total(angles.map(Math.cos)));
  const means = linspace(resultant, resultant + 1.75 * Math.PI, 8).map((start) => {
    let centre = start;
    for (let step = 0; step < 12; step++) centre += average(turnsFrom(centre));
    return centre;
  });
  return least(means, (centre) => total(turnsFrom(centre).map((turn) => turn * turn))) ?? means[0];
}
