import { range } from 'd3-array';
import { expect, test } from 'vitest';
import {
  confoundedSexes,
  coverage,
  juveniles,
  plantedVelocities,
  rejected,
  slopesOfSubjects,
  TESTS,
} from '../../bench/calibration';
import { fitSentence } from '../../src/analysis/describe/sentences';
import { fit } from '../../src/analysis/fitting/fit';
import { checkedRequest } from '../../src/analysis/settings/request';
import { bootstrap } from '../../src/analysis/studies/bootstrap';
import { landmarkTest } from '../../src/analysis/studies/landmarks';
import { groupMeans } from '../../src/analysis/studies/means';
import { permutation } from '../../src/analysis/studies/permutation';
import { runStudy } from '../../src/analysis/studies/study';
import { keepSpecimens, numberColumn } from '../../src/datasets/dataset';
import { choicesOf } from '../../src/document/choices';
import { methodsOf } from '../../src/export/methods';
import { contrastOf, formsUnder, holm } from '../../src/inference/flips';
import { signBatches } from '../../src/inference/signs';
import { spanOf } from '../../src/linalg/basis';
import { identity, norm, plus, scaleColumns, hstack, tabulate, transpose } from '../../src/linalg/matrix';
import { projectOut, times, timesTranspose, transposeTimes } from '../../src/linalg/products';
import { svd } from '../../src/linalg/svd';
import { simulate } from '../../src/simulation/builtin';
import { seeded } from '../../src/support/random';
import { along, expected, expectRelative, expectSame, line, load, needs } from '../helpers';

const asked = (dataset, settings) => checkedRequest(dataset, 'fit', settings);

const lines = (angles, r, columns = {}) => {
  const dataset = along(angles.map(line), r);
  return {
    ...dataset,
    covariates: [...dataset.covariates, ...Object.entries(columns).map(([name, text]) => ({ name, text }))],
  };
};

test('a replicate’s effect and noise are those of the definition', () => {
  const random = seeded(3);
  const [count, subjects] = [
    82,
    range(41).map((k) => (k % 2 ? [2 * k + 1] : k === 40 ? [80, 81] : [2 * k, 2 * k + 1, 2 * k + 2])),
  ];
  const [others, added, residuals] = [2, 2, 7].map((cols) => tabulate(count, cols, () => random() - 0.4));
  const [signs] = signBatches(subjects.length, 5, 1);
  const { effect, noise } = formsUnder(contrastOf(others, added, subjects), transpose(residuals), signs)();

  const q = spanOf(hstack([tabulate(count, 1, () => 1), others]));
  const a = spanOf(projectOut(q, added));
  const full = hstack([q, a]);
  const rowsOf = (m, rows) => tabulate(rows.length, m.cols, (i, j) => m.data[rows[i] + j * count]);
  for (const k of range(signs.count)) {
    const signOf = (i) => {
      const s = subjects.findIndex((rows) => rows.includes(i));
      return (signs.bytes[(s >> 3) * signs.count + k] >> (s & 7)) & 1 ? -1 : 1;
    };
    const flipped = tabulate(count, 7, (i, j) => signOf(i) * residuals.data[i + j * count]);
    const sandwich = subjects.map((rows) => {
      const { s, w } = svd(
        plus(identity(rows.length), timesTranspose(rowsOf(full, rows), rowsOf(full, rows)), -1),
      );
      const root = timesTranspose(
        scaleColumns(w, (j) => s[j] ** -0.5),
        w,
      );
      return norm(transposeTimes(rowsOf(a, rows), times(root, rowsOf(projectOut(full, flipped), rows)))) ** 2;
    });
    expectRelative(effect[k], norm(transposeTimes(a, flipped)) ** 2, 1e-10);
    expectRelative(
      noise[k],
      sandwich.reduce((sum, value) => sum + value),
      1e-10,
    );
  }
});

test.for(expected('linear').models)(
  'p for $formula on $file',
  async ({ file, formula, space, terms }, { skip }) => {
    needs(skip, file);
    const result = runStudy(
      permutation,
      asked(await load(file), { terms: formula, space, permutations: 1999 }),
    );
    result.terms.forEach(({ p }, k) => {
      const { pAbout } = terms[k];
      expect(Math.abs(p - pAbout)).toBeLessThan(1 / 2000 + 4 * Math.sqrt((pAbout * (1 - pAbout)) / 1700));
    });
  },
);

test.for(expected('linear').landmarks)(
  'the landmarks that change in $file',
  async ({ file, formula, clearly, atMost }, { skip }) => {
    needs(skip, file);
    const found = runStudy(landmarkTest, asked(await load(file), { terms: formula })).changing.map(
      (row) => row + 1,
    );
    expect(found).toEqual(expect.arrayContaining(clearly));
    expect(atMost).toEqual(expect.arrayContaining(found));
  },
);

test('on the real outlines the speed’s interval leaves out 0, and holds the speed', async ({ skip }) => {
  needs(skip, 'data/corpus-callosum');
  const request = asked(await load('data/corpus-callosum/oasis32.csv'), {
    by: 'age',
    space: 'affine',
    bootstrap: 300,
  });
  const { speed, correctedSpeed } = runStudy(bootstrap, request);
  const ordered = [0, speed[0], correctedSpeed, fit(request).speed, speed[1]];
  expect(ordered.slice(1).every((value, k) => value > ordered[k])).toBe(true);
});

// Of 150 trials at a true rate of 7%, more than 18 happen about once in 100 seeds.
test.for([
  ['noisy juveniles', { rows: juveniles }],
  ['subjects with slopes of their own', { rows: slopesOfSubjects, choices: { subject: 'subject' } }],
  ['sexes that differ in shape and age', { rows: confoundedSexes, choices: { groups: 'group' } }],
])('no trend is found among %s', ([, scenario]) => {
  expect(rejected(scenario, TESTS.term, 20, 150)).toBeLessThanOrEqual(18 / 150);
});

test('different velocities are found between distant groups, and a slow trend’s interval covers it', () => {
  const planted = { rows: plantedVelocities(4.2, 15), choices: { groups: 'group' } };
  expect(rejected(planted, TESTS.velocities, 2, 100)).toBeGreaterThanOrEqual(0.8);
  expect(coverage({ count: 20, dimensions: 1, speed: 0.5, decay: 0, axis: 0 }, 100)).toBeGreaterThanOrEqual(
    0.9,
  );
});

const random = seeded(8);
const r = range(36).map(() => random());
const site = range(36).map((i) => 'abc'[i % 3]);
const sites = lines(
  r.map((_, i) => 0.2 * (site[i] === 'c') + 0.05 * random()),
  r,
  { site },
);

test('pairs of means are tested, with Holm’s adjustment', () => {
  expectSame(holm([0.01, 0.04, 0.03, 0.6]), [0.04, 0.09, 0.09, 0.6]);
  const [{ pairs }] = runStudy(groupMeans, asked(sites, { terms: 'r + site', permutations: 999 }));
  expect(pairs.map(({ first, second, p }) => [first + second, p <= 0.05])).toEqual([
    ['ab', false],
    ['ac', true],
    ['bc', true],
  ]);
  expect(pairs[1].distance).toBeCloseTo(0.2, 1);
});

test('no p depends on the order of terms, rows or categories', () => {
  const renamed = {
    ...sites,
    covariates: [
      numberColumn('r', r),
      { name: 'site', text: site.map((name) => ({ a: 'z', b: 'x', c: 'y' })[name]) },
    ],
  };
  const ps = (dataset, terms) =>
    runStudy(permutation, asked(dataset, { terms, permutations: 299 })).terms.map(({ p }) => p);
  expect(ps(keepSpecimens(renamed, range(36).toReversed()), 'site:r + site + r').toReversed()).toEqual(
    ps(sites, 'r*site'),
  );
});

test('the headline and the methods say what was adjusted for', () => {
  const request = asked(sites, { by: 'r', groups: 'site', permutations: 199 });
  const results = { request, fit: fit(request), permutation: runStudy(permutation, request) };
  expect(fitSentence(request, results.fit, results.permutation)).toMatch(
    /^There is no evidence of a trend .* with r, adjusted for site/,
  );
  expect(methodsOf(results)).toMatch(
    /linear model of r, site and the interaction of r with site.*flipping the signs/,
  );
});

test('too few subjects are named as such', () => {
  const subject = range(36).map((i) => `p${i % 4}`);
  const ward = subject.map((name) => (name === 'p0' ? 'u' : 'v'));
  const dataset = lines(r, r, { subject, ward });
  const { leastP, warnings } = runStudy(
    permutation,
    asked(dataset, { by: 'r', subject: 'subject', permutations: 999 }),
  );
  expect(leastP).toBe(1 / 8);
  expect(warnings.join()).toMatch(
    /With 4 subjects, p cannot fall below 0.13, so r cannot reach significance/,
  );
  expect(() =>
    runStudy(permutation, asked(dataset, { terms: 'r + ward', subject: 'subject', permutations: 9 })),
  ).toThrow(/term ward cannot be tested: u has only one subject/);
});

test('lines that wrap round are shuffled, and identical ones show nothing', () => {
  const testOf = (angles) => runStudy(permutation, asked(lines(angles, r), { by: 'r', permutations: 49 }));
  expect(testOf(r.map((t) => 7 * t))).toMatchObject({ test: 'shuffles', p: 0.02 });
  expect(testOf(r.map(() => 0.3))).toMatchObject({ test: 'sign flips', p: 1 });
});

test('a comparison is asked for in the same way whichever curve is selected', () => {
  const choices = (model) => ({
    ...choicesOf(
      { mode: 'fit', settings: { by: 'time', compare: true, model }, reduceFirst: false },
      simulate('lines3d'),
    ),
    model: undefined,
  });
  expect(choices('piecewise')).toEqual(choices('geodesic'));
});
