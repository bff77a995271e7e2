import { range } from 'd3-array';
import { clamp, total } from '../support/numbers';
import { gaussian, seeded, type Random } from '../support/random';
import { numberColumn, type Dataset } from './dataset';

export interface CohortOptions {
  count: number;
  /** How much individuals differ; 1 leaves age about a fifth of the variance. */
  variation: number;
  seed: number;
}

/** The centre line's x and y and the thickness, in mm, from splenium to genu. */
type Station = [x: number, y: number, thickness: number];

// Rounded from the geodesic fitted to the 32 real outlines.
// prettier-ignore
const AT_19: Station[] = [
  [-30.5, -12, 5.7], [-31.5, -8.5, 10.8], [-29.5, -2, 12.1], [-23.5, 1.5, 9.1], [-13.5, 4, 5.7], [-0.5, 6.5, 6.5],
  [11, 6, 6.7], [22.5, 1.5, 7.4], [29.5, -3.5, 11.8], [27.5, -10, 10.3], [22, -11, 2.7],
];
// prettier-ignore
const AT_90: Station[] = [
  [-30, -13.5, 5.6], [-31, -10, 9.9], [-29.5, -2.5, 9], [-23.5, 2, 6.5], [-13.5, 5.5, 4.8], [-1, 7.5, 5.2],
  [11, 6.5, 4.3], [23, 2, 4.1], [30, -3.5, 6.9], [28.5, -11, 6.6], [23, -13.5, 2.2],
];
const [YOUNGEST, OLDEST] = [19, 90];
const LANDMARKS = 64;

/** The direction across the callosum at each station, in degrees. At the bends, normals of the line would cross. */
const ACROSS = [200, 185, 143, 112, 102, 95, 80, 62, 25, -42, -75];

/** A smooth random function on [0, 1] with deviation near 1. */
function wobble(random: Random): (u: number) => number {
  const weights = range(5).map((k) => gaussian(random)() / (1 + 0.5 * k));
  return (u) => total(weights.map((weight, k) => weight * Math.cos(Math.PI * k * u))) / 1.2;
}

/** A closed Catmull–Rom spline through the values, at a place counted in values. */
function splineAt(values: number[], place: number): number {
  const first = Math.floor(place);
  const u = place - first;
  const [a, b, c, d] = [-1, 0, 1, 2].map((k) => values[(first + k + values.length) % values.length]);
  return b + (u * (c - a + u * (2 * a - 5 * b + 4 * c - d + u * (3 * (b - c) + d - a)))) / 2;
}

/** One individual's outline, as x₁, y₁, x₂, y₂…, over the top from the splenium and back underneath. */
function outlineOf(age: number, variation: number, random: Random): number[] {
  const aged = (age - YOUNGEST) / (OLDEST - YOUNGEST);
  const [shiftX, shiftY, swell] = [wobble(random), wobble(random), wobble(random)];
  const sides = AT_19.map((young, k) => {
    const [x, y, thickness] = young.map((value, axis) => value + aged * (AT_90[k][axis] - value));
    const u = k / (AT_19.length - 1);
    const centre = [x + 1.1 * variation * shiftX(u), y + 1.1 * variation * shiftY(u)];
    const half = (thickness / 2) * Math.exp(0.11 * variation * swell(u));
    const angle = (ACROSS[k] * Math.PI) / 180;
    return [1, -1].map((side) => [
      centre[0] + side * half * Math.cos(angle),
      centre[1] + side * half * Math.sin(angle),
    ]);
  });
  const ring = [...sides.map(([outer]) => outer), ...sides.map(([, inner]) => inner).toReversed()];
  const axes = [0, 1].map((axis) => ring.map((point) => point[axis]));
  const normal = gaussian(random);
  const [tilt, size] = [0.05 * normal(), Math.exp(0.05 * normal())];
  return range(LANDMARKS).flatMap((landmark) => {
    const [x, y] = axes.map((values) => splineAt(values, (landmark * ring.length) / LANDMARKS));
    return [
      size * (x * Math.cos(tilt) - y * Math.sin(tilt)),
      size * (x * Math.sin(tilt) + y * Math.cos(tilt)),
    ];
  });
}

export function simulateCohort(name: string, { count, variation, seed }: CohortOptions): Dataset {
  const ages = range(count).map((i) => {
    const place = i < 2 ? i : (i * 0.618 + 0.05 * seeded(seed, i, 0)()) % 1;
    return clamp(Math.round(YOUNGEST + place * (OLDEST - YOUNGEST)), YOUNGEST, OLDEST);
  });
  return {
    name,
    kind: 'landmarks',
    count,
    rows: LANDMARKS,
    dimensions: 2,
    coordinates: Float64Array.from(ages.flatMap((age, i) => outlineOf(age, variation, seeded(seed, i, 1)))),
    ids: ages.map((_, i) => `s${i + 1}`),
    covariates: [numberColumn('age', ages, 'years')],
    warnings: [],
    simulated: true,
    outline: true,
  };
}
