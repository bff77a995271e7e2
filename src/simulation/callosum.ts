import { bisectRight, cumsum, pairs, range } from 'd3-array';
import { numberColumn, type Dataset } from '../datasets/dataset';
import { clamp, inRadians, total } from '../support/numbers';
import { gaussian, seeded, type Random } from '../support/random';
import { isOutlier } from './geodesics';

export interface CohortOptions {
  count: number;
  /** How much individuals differ; 1 leaves age about a fifth of the variance. */
  variation: number;
  /** The share of outlines that are badly traced, and differ five times as much. */
  outliers: number;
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
const ACROSS = [200, 185, 143, 112, 102, 95, 80, 62, 15, -42, -75];

/** A smooth random function on [0, 1] with deviation near 1. */
function wobble(random: Random): (u: number) => number {
  const weights = range(5).map((k) => gaussian(random)() / (1 + 0.5 * k));
  return (u) => total(weights.map((weight, k) => weight * Math.cos(Math.PI * k * u))) / 1.2;
}

type Point = number[];

/** The stations' two sides as one ring: over the top from the splenium, and back underneath. */
function ringOf(stations: Station[]): Point[] {
  const sides = stations.map(([x, y, thickness], k) => {
    const angle = inRadians(ACROSS[k]);
    return [0.5, -0.5].map((side) => [
      x + side * thickness * Math.cos(angle),
      y + side * thickness * Math.sin(angle),
    ]);
  });
  return [...sides.map(([outer]) => outer), ...sides.map(([, inner]) => inner).toReversed()];
}

/** The closed curve through the ring, at a place counted in its points. Tangents shorten beside a short side. */
function curveAt(ring: Point[], place: number): Point {
  const first = Math.floor(place);
  const u = place - first;
  const [a, b, c, d] = [-1, 0, 1, 2].map((k) => ring[(first + k + ring.length) % ring.length]);
  const [before, here, after] = pairs([a, b, c, d], (from, to) =>
    Math.hypot(to[0] - from[0], to[1] - from[1]),
  );
  return [0, 1].map((k) => {
    const leaving =
      (b[k] - a[k]) * (here / before) * (here / (before + here)) + (c[k] - b[k]) * (before / (before + here));
    const arriving =
      (c[k] - b[k]) * (after / (here + after)) + (d[k] - c[k]) * (here / after) * (here / (here + after));
    return b[k] + u * u * (3 - 2 * u) * (c[k] - b[k]) + u * (1 - u) * ((1 - u) * leaving - u * arriving);
  });
}

/** Where on the ring the landmarks sit: from the top as in the real outlines, at nearly even steps, a little closer where it bends. */
function landmarkPlaces(): number[] {
  const ring = ringOf(AT_19);
  const lengths = pairs([...ring, ring[0]], (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]) + 1.5);
  const ends = cumsum(lengths);
  return range(LANDMARKS).map((landmark) => {
    const along = (ends[4] + 2 + (landmark * total(lengths)) / LANDMARKS) % ends[ends.length - 1];
    const side = bisectRight(ends, along);
    return side + 1 - (ends[side] - along) / lengths[side];
  });
}

/** One individual's outline, as x₁, y₁, x₂, y₂… */
function outlineOf(age: number, variation: number, places: number[], random: Random): number[] {
  const aged = (age - YOUNGEST) / (OLDEST - YOUNGEST);
  const [shiftX, shiftY, swell] = [wobble(random), wobble(random), wobble(random)];
  const ring = ringOf(
    AT_19.map((young, k): Station => {
      const [x, y, thickness] = young.map((value, axis) => value + aged * (AT_90[k][axis] - value));
      const u = k / (AT_19.length - 1);
      return [
        x + 1.5 * variation * shiftX(u),
        y + 1.75 * variation * shiftY(u),
        thickness * Math.exp(0.15 * variation * swell(u)),
      ];
    }),
  );
  const normal = gaussian(random);
  const [tilt, size] = [0.05 * normal(), Math.exp(0.05 * normal())];
  return places.flatMap((place) => {
    const [x, y] = curveAt(ring, place);
    return [
      size * (x * Math.cos(tilt) - y * Math.sin(tilt)),
      size * (x * Math.sin(tilt) + y * Math.cos(tilt)),
    ];
  });
}

export function simulateCohort(name: string, { count, variation, outliers, seed }: CohortOptions): Dataset {
  const places = landmarkPlaces();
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
    coordinates: Float64Array.from(
      ages.flatMap((age, i) =>
        outlineOf(
          age,
          isOutlier(i, outliers) ? 5 * Math.max(variation, 0.6) : variation,
          places,
          seeded(seed, i, 1),
        ),
      ),
    ),
    ids: ages.map((_, i) => `s${i + 1}`),
    covariates: [numberColumn('age', ages, 'years')],
    warnings: [],
    simulated: true,
    outline: true,
    paperSpace: 'affine',
  };
}
