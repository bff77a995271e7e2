import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { reduceSentence } from '../../src/analysis/describe/sentences';
import { reduce } from '../../src/analysis/fitting/reduce';
import { requestOf } from '../../src/analysis/settings/request';
import { keepSpecimens } from '../../src/datasets/dataset';
import { specimensCsv } from '../../src/export/tables';
import { directionTitle } from '../../src/figures/specs';
import { simulate } from '../../src/simulation/builtin';
import { total } from '../../src/support/numbers';
import { expected, expectRelative, expectSame, load, needs } from '../helpers';

const cohort = simulate('callosum');
const reducing = (dataset, settings) => requestOf(dataset, 'reduce', settings);

test.for(expected('geomorph'))(
  'the components of $file agree with geomorph',
  async ({ file, components }, { skip }) => {
    needs(skip, file);
    const { reduction, modes } = reduce(reducing(await load(file), { method: 'pca', to: 4 }));
    components.forEach((share, k) => expectRelative(reduction.scree[k], share, 0.01));
    expectSame(modes.shares, reduction.scree.slice(0, 4));
  },
);

test('with no target PCA keeps every component, and so every shape', () => {
  const { m, reduction, r2, modes } = reduce(reducing(cohort, { method: 'pca' }));
  expect([m, modes.scores.cols]).toEqual([31, 31]);
  expectRelative(total(reduction.scree), 1, 1e-9);
  expectRelative(r2, 1, 1e-9);
});

test('PCA of real subspaces is PGA', () => {
  const [pca, pga] = [
    { method: 'pca', to: 4 },
    { method: 'pga', to: 4 },
  ].map((settings) => reduce(reducing(cohort, { space: 'affine', ...settings })));
  expectSame(pca.modes.scores, pga.modes.scores, 1e-9);
});

test('PCA names its range, and finds no component in identical shapes', () => {
  expect(() => reduce(reducing(cohort, { method: 'pca', to: 0 }))).toThrow(
    /from 1 to 126 principal components, not 0/,
  );
  const asked = reducing(keepSpecimens(cohort, [0, 0, 0]), { method: 'pca', to: 2 });
  expect(reduceSentence(asked, reduce(asked))).toMatch(/all the same/);
});

test('an axis gives its share of the samples’ variance, not of what the reduction kept', () => {
  const { modes, varianceRatio } = reduce(reducing(simulate('embedded'), { method: 'pga', to: 2 }));
  expect(varianceRatio).toBeLessThan(0.7);
  expect(directionTitle(modes, 0)).toBe(`direction 1: ${Math.round(100 * varianceRatio)}% of the variance`);
});

test.for([
  ['pga', 3, 'score 4'],
  ['nested', 4, 'score 6'],
  ['pnss', 3, 'score 4'],
  ['pca', 7, 'PC 7'],
])('every score that %s keeps is exported', ([method, to, last]) => {
  const request = reducing(cohort, { space: 'kendall', method, to });
  const [header] = Papa.parse(specimensCsv({ request, reduce: reduce(request) })).data;
  expect(header.slice(-2)).toEqual([last, 'data']);
});
