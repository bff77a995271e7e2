import { range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { fitSentence } from '../../src/analysis/describe/sentences';
import { fit } from '../../src/analysis/fitting/fit';
import { bootstrap } from '../../src/analysis/studies/bootstrap';
import { permutation } from '../../src/analysis/studies/permutation';
import { runStudy } from '../../src/analysis/studies/study';
import { comparison, validation } from '../../src/analysis/studies/validation';
import { keepSpecimens, numberColumn } from '../../src/datasets/dataset';
import { resampledRows } from '../../src/inference/bootstrap';
import { kFolds } from '../../src/inference/folds';
import { simulate } from '../../src/simulation/builtin';
import { seeded } from '../../src/support/random';
import { along, line, expectRelative, expectSame, load, needs, request } from '../helpers';

const run = (study, dataset, settings) => runStudy(study, request(dataset, settings));

test('the real outlines show a trend, and predict age a little better than the mean', async ({ skip }) => {
  needs(skip, 'data/corpus-callosum');
  const dataset = await load('data/corpus-callosum/oasis32.csv');
  const { test: error, baseline } = run(validation, dataset, { by: 'age', space: 'affine', folds: 'loo' });
  expect(error.mean).toBeCloseTo(17.23, 2);
  expect(baseline.mean).toBeCloseTo(18.9, 2);
  expect(run(permutation, dataset, { by: 'age', permutations: 1999 }).p).toBeLessThan(0.002);
});

/** Lines for 16 subjects of ages 20 to 80, each seen in `each` successive years and with an offset of their own. */
function visits(random, each, speed) {
  const rows = range(16).flatMap((k) => {
    const [offset, first] = [0.2 * random(), 20 + 60 * random()];
    return range(each).map((visit) => ({ subject: `p${k}`, age: first + visit, offset }));
  });
  return {
    ...along(
      rows.map(({ age, offset }) => line(speed * age + offset + 0.03 * random())),
      [],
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

describe('a cohort seen twice, a year apart', () => {
  const dataset = visits(seeded(1), 2, 0.012);

  test('shows its trend', () => {
    const { p, tests } = run(permutation, dataset, { by: 'age', subject: 'subject', permutations: 199 });
    expect(tests).toEqual([{ shuffled: 'signs', p, tried: 199 }]);
    expect(p).toBeLessThan(0.05);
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
  const figures = (given) => [
    run(validation, given, settings).test.mean,
    run(permutation, given, settings).p,
    ...run(bootstrap, given, settings).radius,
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
