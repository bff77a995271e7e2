import { range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { coverage, falsePositives, visits } from '../../bench/calibration';
import { fitSentence } from '../../src/analysis/describe/sentences';
import { fit } from '../../src/analysis/fitting/fit';
import { bootstrap } from '../../src/analysis/studies/bootstrap';
import { permutation } from '../../src/analysis/studies/permutation';
import { runStudy } from '../../src/analysis/studies/study';
import { comparison, validation } from '../../src/analysis/studies/validation';
import { keepSpecimens } from '../../src/datasets/dataset';
import { resampledRows } from '../../src/inference/bootstrap';
import { kFolds } from '../../src/inference/folds';
import { simulate } from '../../src/simulation/builtin';
import { seeded } from '../../src/support/random';
import { expectRelative, expectSame, load, needs, request } from '../helpers';

const run = (study, dataset, settings) => runStudy(study, request(dataset, settings));

test('the real outlines show a trend, and predict age a little better than the mean', async ({ skip }) => {
  needs(skip, 'data/corpus-callosum');
  const dataset = await load('data/corpus-callosum/oasis32.csv');
  const { test: error, baseline } = run(validation, dataset, { by: 'age', space: 'affine', folds: 'loo' });
  expect(error.mean).toBeCloseTo(17.23, 2);
  expect(baseline.mean).toBeCloseTo(18.9, 2);
  expect(run(permutation, dataset, { by: 'age', permutations: 1999 }).p).toBeLessThan(0.002);
});

// Of 200 trials at a true rate of 5%, more than 17 happen about once in 80 seeds.
test.for([1, 3])('with no trend and %i visits each, about 5%% of tests give p ≤ 0.05', (each) => {
  expect(falsePositives(each, 200, 39)).toBeLessThanOrEqual(17 / 200);
});

test('the bootstrap interval covers the true speed at the callosum’s size', () => {
  expect(coverage(40, 100).speed).toBeGreaterThanOrEqual(0.9);
});

describe('a cohort seen twice, a year apart', () => {
  const dataset = visits(seeded(1), 2, 0.012);

  test('shows its trend between subjects, though not within them', () => {
    const { p, tests } = run(permutation, dataset, { by: 'age', subject: 'subject', permutations: 199 });
    expect(tests.map(({ shuffled }) => shuffled)).toEqual(['within subjects', 'between subjects']);
    expect(tests[0].p).toBeGreaterThan(0.05);
    expect(p).toBe(2 * tests[1].p);
    expect(p).toBeLessThan(0.05);
  });

  test('does not pay for a second test where one subject alone is seen twice', () => {
    const text = dataset.ids.map((id, i) => (i < 2 ? 'twice' : id));
    const once = { ...dataset, covariates: [dataset.covariates[0], { name: 'subject', text }] };
    const { p, tests } = run(permutation, once, { by: 'age', subject: 'subject', permutations: 99 });
    expect(tests.map((own) => own.p)).toEqual([p]);
  });

  test('is warned about when the subject is not named', () => {
    expect(run(validation, dataset, { by: 'age' }).warnings).toEqual([
      expect.stringMatching(/column subject looks like repeated subjects/),
    ]);
  });

  test('is left out one subject at a time', () => {
    expect(run(validation, dataset, { by: 'age', subject: 'subject', folds: 'loo' }).folds).toBe(
      dataset.count / 2,
    );
  });

  test('cannot be split by a column that parts a subject', () => {
    const covariates = [
      ...dataset.covariates,
      { name: 'visit', text: dataset.ids.map((_, i) => `v${i % 2}`) },
    ];
    expect(() =>
      run(validation, { ...dataset, covariates }, { by: 'age', subject: 'subject', folds: 'visit' }),
    ).toThrow(/one subject in different folds/);
  });
});

test('folds and resamples keep a subject’s rows together', () => {
  const design = { subjects: range(7).map((k) => [2 * k, 2 * k + 1]), count: 14 };
  const folds = kFolds(design, 3, 1);
  expect(folds.flat().toSorted((a, b) => a - b)).toEqual(range(14));
  for (const rows of [...folds, resampledRows(design, seeded(1))]) {
    expect(rows.filter((i) => i % 2 === 0).map((i) => i + 1)).toEqual(rows.filter((i) => i % 2 === 1));
  }
});

test('no study depends on the order of the samples', () => {
  const dataset = simulate('callosum');
  const settings = { by: 'age', folds: 4, permutations: 30, bootstrap: 30 };
  const figures = (own) => [
    run(validation, own, settings).test.mean,
    run(permutation, own, settings).p,
    ...run(bootstrap, own, settings).radius,
  ];
  expectSame(figures(keepSpecimens(dataset, range(dataset.count).toReversed())), figures(dataset), 1e-6);
});

test('with no trend, the results say so', () => {
  const asked = request(visits(seeded(2), 1, 0), { by: 'age', permutations: 99 });
  expect(fitSentence(asked, fit(asked), runStudy(permutation, asked))).toMatch(
    /^There is no evidence of a trend/,
  );
});

test('more folds than samples is refused', () => {
  expect(() => run(validation, simulate('lines3d'), { by: 'time', folds: 21 })).toThrow(
    /21 folds are more than the 20 samples/,
  );
});

test('a comparison gives each model’s own cross-validation, or why it has none', () => {
  const dataset = simulate('lines3d');
  const { models } = run(comparison, dataset, { by: 'time', compare: true, breaks: [0.1] });
  const byName = Object.fromEntries(models.map((row) => [row.model, row]));
  expectRelative(
    byName.warped.test.mean,
    run(validation, dataset, { by: 'time', model: 'warped' }).test.mean,
    1e-12,
  );
  expect(byName.geodesic.train.mean).toBeLessThan(byName.geodesic.test.mean);
  expect(byName.piecewise.failure).toMatch(/With fold 1 of 5 held out: The (piece|break)/);
});
