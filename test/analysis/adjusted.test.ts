import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { fitSentence } from '../../src/analysis/describe/sentences';
import { fit } from '../../src/analysis/fitting/fit';
import { checkedRequest } from '../../src/analysis/settings/request';
import { bootstrap } from '../../src/analysis/studies/bootstrap';
import { groupTrends } from '../../src/analysis/studies/groups';
import { permutation } from '../../src/analysis/studies/permutation';
import { runStudy } from '../../src/analysis/studies/study';
import { comparison, validation } from '../../src/analysis/studies/validation';
import { methodsOf } from '../../src/export/methods';
import { seeded } from '../../src/support/random';
import { along, line } from '../helpers';

// Lines with no trend in r. The second sex lies at another angle, and at larger r.
const random = seeded(5);
const column = (name, valueAt) => ({ name, text: range(40).map(valueAt) });
const lines = along(
  range(40).map((i) => line(0.4 * (i % 2) + 0.05 * random())),
  range(40).map((i) => 1 + (i % 2) + 1.5 * random()),
);
const dataset = {
  ...lines,
  covariates: [
    ...lines.covariates,
    column('sex', (i) => 'FM'[i % 2]),
    column('site', (i) => 'abcde'[i % 5]),
    column('ward', (i) => (i < 9 && (i === 0 || i % 2) ? 'u' : 'v')),
  ],
};
const asked = (settings, data = dataset) => checkedRequest(data, 'fit', settings);

test('with groups, the trend, its interval and its predictions are adjusted for them', () => {
  const [grouped, adjusted] = [{ by: 'r', groups: 'sex' }, { terms: 'r + sex' }].map((settings) => {
    const request = asked({ ...settings, bootstrap: 100 });
    const { r2, speed, curve } = fit(request);
    const interval = runStudy(bootstrap, request).speed;
    return { r2, speed, curve, interval, error: runStudy(validation, request).test };
  });
  expect(grouped).toEqual(adjusted);
  expect(grouped.interval[0]).toBe(0);
  expect(grouped.speed).toBeLessThan(0.1 * fit(asked({ by: 'r' })).speed);
});

test('each group still has a fit of its own', () => {
  const [, males] = runStudy(groupTrends, asked({ by: 'r', groups: 'sex' })).groups;
  expect(males.speed).toBeCloseTo(
    fit(asked({ by: 'r', where: [{ column: 'sex', values: ['M'] }] })).speed,
    12,
  );
});

test('the methods tell what was fitted from what was tested', () => {
  const request = asked({ by: 'r', groups: 'sex', model: 'spline', permutations: 19 });
  const studies = {
    permutation: runStudy(permutation, request),
    groupTrends: runStudy(groupTrends, request),
  };
  expect(methodsOf({ request, fit: fit(request), ...studies })).toMatch(
    /on r and sex \(Hong.*the curve was replaced by a natural cubic spline.*also fitted to each group/,
  );
});

test('a curve that cannot be adjusted says that it pools the groups, and can still be compared', () => {
  for (const settings of [{ model: 'pairwise' }, { solver: 'shooting' }])
    expect(fit(asked({ by: 'r', groups: 'sex', ...settings })).warnings.join()).toMatch(
      /pools the groups of sex/,
    );
  expect(fit(asked({ by: 'r', groups: 'sex' })).warnings).toEqual([]);
  const compared = { by: 'r', compare: true, models: ['geodesic', 'pairwise'] };
  expect(runStudy(comparison, asked({ ...compared, groups: 'sex' }))).toEqual(
    runStudy(comparison, asked(compared)),
  );
});

test.each([
  [{ terms: 'r + sex', model: 'spline' }, 'spline(r, 3) + sex'],
  [{ by: 'r', model: 'spline' }, 'spline(r, 3)'],
  [{ by: 'r', model: 'piecewise' }, 'spline(r, 3)'],
  [{ terms: 'r + sex', model: 'spline', df: 2 }, 'spline(r, 2) + sex'],
])('a row’s df, R² and p are of one model: %j', (settings, terms) => {
  const [rows, written] = [settings, { terms }].map((chosen) => {
    const request = asked({ ...chosen, permutations: 99 });
    const tested = runStudy(permutation, request).terms;
    return fit(request).terms.map(({ term, df, r2 }, k) => [term, df, r2.toFixed(8), tested[k]]);
  });
  expect(rows).toEqual(written);
});

test('the headline names the tested spline where another is drawn', () => {
  const headline = (df) => {
    const request = asked({ terms: 'r + sex', model: 'spline', df });
    return fitSentence(request, fit(request));
  };
  expect(headline('auto')).toContain('taken as spline(r, 3), adjusted for sex');
  expect(headline(2)).not.toContain('taken as');
});

test('no shape is synthesized where a log is undefined', () => {
  expect(() => fit(asked({ terms: 'log(r)', at: [0, -5, 2] }))).toThrow(
    /at r 0 and .5: the term log\(r\) needs values above 0/,
  );
  expect(fit(asked({ terms: 'log(r)', at: [0.5] })).at).toHaveLength(1);
});

test('too few replicates for any pair are named, with the number needed', () => {
  const warningsAt = (permutations) => runStudy(permutation, asked({ by: 'site', permutations })).warnings;
  expect(warningsAt(198).join()).toMatch(/No pair of site .* 10 pairs.* at least 199 replicates/);
  expect(warningsAt(199)).toEqual([]);
});

test('subjects that are a term are to be dropped from the terms', () => {
  const rats = { ...dataset, covariates: [...lines.covariates, column('rat', (i) => `rat${i % 8}`)] };
  const tested = (settings) =>
    runStudy(permutation, asked({ terms: 'r + rat', permutations: 19, ...settings }, rats));
  expect(tested({}).warnings.join()).toMatch(/drop it from the terms, and name it as the subject/);
  expect(() => tested({ subject: 'rat' })).toThrow(/term rat cannot be tested.*Drop the term/);
});

test('an interaction’s cell of one specimen is named', () => {
  expect(fit(asked({ terms: 'r + sex*ward' })).warnings.join()).toMatch(
    /sex:ward, a cell has only one specimen.*sex F and ward u \(s1\)/,
  );
  expect(fit(asked({ terms: 'r + sex + ward' })).warnings).toEqual([]);
});
