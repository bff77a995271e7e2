// Simulations that say whether the permutation test and the bootstrap keep their promises.
import { range } from 'd3-array';
import { fit } from '../src/analysis/fitting/fit';
import { bootstrap } from '../src/analysis/studies/bootstrap';
import { permutation } from '../src/analysis/studies/permutation';
import { runStudy } from '../src/analysis/studies/study';
import { numberColumn, type Dataset } from '../src/datasets/dataset';
import { distance } from '../src/geometry/angles';
import { exp, geodesic, pointAt, transportAlong } from '../src/geometry/geodesic';
import { gaussianTangent, randomPoint, randomTangent } from '../src/geometry/random';
import { scaled } from '../src/linalg/matrix';
import { curveAt } from '../src/regression/curves/curve';
import { basesDataset, simulateAnyGeodesic, withNoise } from '../src/simulation/geodesics';
import { average } from '../src/support/numbers';
import { seeded, type Random } from '../src/support/random';
import { settingsOf } from './inputs';

const SUBJECTS = 16;

/** Planes in R⁶ for subjects of ages 20 to 80, each seen in `each` successive years and with an offset of their own. */
export function visits(random: Random, each: number, speed: number): Dataset {
  const start = randomPoint(random, 6, 2);
  const path = geodesic(start, randomTangent(random, start, speed));
  const rows = range(SUBJECTS).flatMap((subject) => {
    const offset = scaled(gaussianTangent(random, start), 0.07);
    const first = 20 + 60 * random();
    return range(each).map((visit) => {
      const age = first + visit;
      const own = exp(pointAt(path, age), transportAlong(path, age, offset));
      return { subject: `p${subject}`, age, point: withNoise(random, own, 0.1) };
    });
  });
  return {
    ...basesDataset(
      'visits',
      rows.map(({ point }) => point),
    ),
    covariates: [
      numberColumn(
        'age',
        rows.map(({ age }) => age),
      ),
      { name: 'subject', text: rows.map(({ subject }) => subject) },
    ],
  };
}

/** The share of data sets with no trend that give p ≤ 0.05. */
export function falsePositives(
  each: number,
  trials: number,
  permutations: number,
  subject: string | null = 'subject',
): number {
  const rejected = range(trials).filter((seed) => {
    const settings = settingsOf({ by: 'age', subject: subject ?? undefined, permutations, seed });
    return runStudy(permutation, { dataset: visits(seeded(seed, each), each, 0), settings }).p <= 0.05;
  });
  return rejected.length / trials;
}

/** With 32 samples in G(2,64): how often the speed's interval, and the band at each place, hold the truth. */
export function coverage(trials: number, resamples: number, length = 0.14) {
  const outcomes = range(trials).map((seed) => {
    const dataset = simulateAnyGeodesic('trial', 64, 2, {
      count: 32,
      noise: 0.105,
      length,
      outliers: 0,
      seed,
    });
    const request = { dataset, settings: settingsOf({ by: 'time', bootstrap: resamples, seed }) };
    const { curve, r2 } = fit(request);
    const { speed, r, radius } = runStudy(bootstrap, request);
    const misses = r.map((value) => distance(curveAt(curve, value), curveAt(dataset.truth ?? curve, value)));
    return {
      r2: r2 ?? NaN,
      speed: Number(speed[0] <= length / 10 && length / 10 <= speed[1]),
      band: average(misses.map((miss, k) => Number(miss <= radius[k]))),
    };
  });
  const meanOf = (key: 'r2' | 'speed' | 'band') => average(outcomes.map((outcome) => outcome[key]));
  return { r2: meanOf('r2'), speed: meanOf('speed'), band: meanOf('band') };
}
