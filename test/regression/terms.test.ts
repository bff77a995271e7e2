import { range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { fit, heldAt } from '../../src/analysis/fitting/fit';
import { checkedRequest } from '../../src/analysis/settings/request';
import { predictNew } from '../../src/analysis/studies/prediction';
import { runStudy } from '../../src/analysis/studies/study';
import { validation } from '../../src/analysis/studies/validation';
import { keepSpecimens, numberColumn } from '../../src/datasets/dataset';
import { distance } from '../../src/geometry/angles';
import { exp, log, transportTo } from '../../src/geometry/geodesic';
import { randomPoint, randomTangent } from '../../src/geometry/random';
import { sampleAt, samplesOf } from '../../src/geometry/samples';
import { scaled, hstack, tabulate } from '../../src/linalg/matrix';
import { curveAt } from '../../src/regression/curves/curve';
import { tangentAt } from '../../src/regression/curves/linear';
import { formulaOf, parseFormula } from '../../src/regression/design/formula';
import { linearEnergy, residualsAtBase, stepLinear } from '../../src/regression/solvers/linear';
import { basesDataset, withNoise } from '../../src/simulation/geodesics';
import { seeded } from '../../src/support/random';
import {
  expected,
  expectRelative,
  expectSame,
  expectSlope,
  GRASSMANNIANS,
  line,
  load,
  needs,
} from '../helpers';

const asked = (dataset, settings) => checkedRequest(dataset, 'fit', { independent: true, ...settings });
const fitOf = (dataset, settings) => fit(asked(dataset, settings));

/** Lines at these angles, with these columns. */
const lines = (angles, columns) => ({
  ...basesDataset('test', angles.map(line)),
  covariates: Object.entries(columns).map(([name, values]) =>
    typeof values[0] === 'number' ? numberColumn(name, values) : { name, text: [...values] },
  ),
});

test.for(expected('linear').models)('$formula on $file', async (wanted, { skip }) => {
  needs(skip, wanted.file);
  const { sse, r2, terms } = fitOf(await load(wanted.file), { terms: wanted.formula, space: wanted.space });
  expectRelative(sse, wanted.sse);
  expectRelative(r2, wanted.r2);
  expect(terms.map(({ term, df }) => [term, df])).toEqual(wanted.terms.map(({ term, df }) => [term, df]));
  terms.forEach((row, k) => ['ss', 'r2'].forEach((key) => expectRelative(row[key], wanted.terms[k][key])));
});

test.for(expected('geomorph'))('$terms on $file agrees with geomorph', async (wanted, { skip }) => {
  needs(skip, wanted.file);
  const { r2, terms } = fitOf(await load(wanted.file), { terms: wanted.terms, space: 'kendall' });
  expectRelative(r2, wanted.r2, 0.01);
  expect(terms.map(({ term, df }) => [term, df])).toEqual(wanted.table.map(({ term, df }) => [term, df]));
  terms.forEach((row, k) => expectRelative(row.r2, wanted.table[k].r2, 0.01));
});

test.for(expected('linear').splines)(
  'a spline of $df df on the rats',
  async ({ file, space, by, df, sse }, { skip }) => {
    needs(skip, file);
    const dataset = await load(file);
    expectRelative(fitOf(dataset, { space, by, model: 'spline', df }).sse, sse);
    expectRelative(fitOf(dataset, { space, terms: `spline(${by}, ${df})` }).sse, sse);
  },
);

test('cross-validation bends a spline only where the data bend', () => {
  const random = seeded(1);
  const x = range(60).map(() => random());
  const dfFor = (angleAt) =>
    fitOf(
      lines(
        x.map((t) => angleAt(t) + 0.05 * (random() - 0.5)),
        { x },
      ),
      { by: 'x', model: 'spline' },
    ).df;
  expect(range(10).filter(() => dfFor((t) => t / 2) === 1).length).toBeGreaterThanOrEqual(7);
  expect(dfFor((t) => 0.3 * Math.sin(7 * t))).toBeGreaterThanOrEqual(3);
});

describe.for(GRASSMANNIANS)('in G($p,$n), complex $complex', ({ n, p, complex }) => {
  const random = seeded(n, p);
  const base = randomPoint(random, n, p, complex);
  const at = { base, slopes: range(3).map(() => randomTangent(random, base, 0.6)) };
  const q = tabulate(12, 3, (i) => (i === 0 ? 0 : 2 * random() - 1));
  const rowAt = (i) => Float64Array.from(range(3), (j) => q.data[i + 12 * j]);
  const fitted = range(12).map((i) => exp(base, tangentAt(at, rowAt(i))));
  const samples = samplesOf(fitted.map((point) => withNoise(random, point, 0.3)));

  test('the gradient agrees with finite differences', () => {
    const problem = { samples, q, penalty: 0.3 };
    const direction = hstack(range(4).map(() => randomTangent(random, base, 1)));
    expectSlope(
      linearEnergy(problem, at).gradient,
      direction.data,
      (h) => linearEnergy(problem, stepLinear(at, scaled(direction, h).data)).value,
    );
  });

  test('residuals are the logs, transported to the base', () => {
    const residuals = residualsAtBase(samples, q, at);
    fitted.forEach((point, i) =>
      expectSame(sampleAt(residuals, i), transportTo(point, base, log(point, sampleAt(samples, i))), 1e-8),
    );
  });
});

test.for([
  ['a*b*c', 'a + b + c + a:b + a:c + b:c + a:b:c'],
  ['log(CS)+sex*population', 'log(CS) + sex + population + sex:population'],
  ['(a + b):c + c:a', 'a:c + b:c'],
  ['body mass+ log(centroid-size)', 'body mass + log(centroid-size)'],
  ['spline(log("mass (g)"),3) + `a``+b`', 'spline(log(`mass (g)`), 3) + `a``+b`'],
])('the formula %s', ([formula, written]) => {
  expect(formulaOf(parseFormula(formula))).toBe(written);
  expect(formulaOf(parseFormula(written))).toBe(written);
});

describe('a study of age, sex and site', () => {
  const random = seeded(4);
  const age = range(36).map(() => 10 + 20 * random());
  const sex = range(36).map((i) => 'FM'[i % 2]);
  const site = range(36).map((i) => 'abc'[i % 3]);
  const truth = (years, who) => 0.01 * years + (who === 'M' ? 0.2 + 0.005 * years : 0);
  const exact = lines(
    age.map((years, i) => truth(years, sex[i])),
    { age, sex, site },
  );
  const noisy = lines(
    age.map((years, i) => truth(years, sex[i]) + 0.1 * random()),
    { age, sex, site },
  );

  test('does not depend on the order of terms, rows or categories', () => {
    const renamed = {
      ...noisy,
      covariates: lines([0], {
        age,
        sex: sex.map((who) => (who === 'F' ? 'z' : 'y')),
        site: site.map((name) => ({ a: 'q', b: 'p', c: 'r' })[name]),
      }).covariates,
    };
    for (const [one, other] of [
      ['age*sex + site', 'site + sex:age + sex + age'],
      ['age + age:sex + sex:site', 'site:sex + sex:age + age'],
    ]) {
      const first = fitOf(noisy, { terms: one });
      const second = fitOf(keepSpecimens(renamed, range(36).toReversed()), { terms: other });
      const sums = ({ terms }) => terms.map(({ ss }) => ss).toSorted((a, b) => a - b);
      expectSame(sums(first), sums(second));
      expect(distance(curveAt(first.curve, 12), curveAt(second.curve, 12))).toBeLessThan(1e-8);
    }
  });

  test('is sliced at the held values, with no refit', () => {
    const result = fitOf(exact, { terms: 'age*sex', hold: { sex: 'M' } });
    expect(distance(curveAt(result.curve, 14), line(truth(14, 'M')))).toBeLessThan(1e-8);
    expect(result.speed).toBeCloseTo(0.015, 8);
    expect(heldAt(result, { sex: 'F' }).speed).toBeCloseTo(0.01, 8);
    expect(heldAt(result, {}).speed).toBeCloseTo(0.0125, 8);
  });

  test('predicts each specimen at its own other covariates, and marks those beyond the data', () => {
    const request = asked(exact, { terms: 'age*sex', validate: true, margin: 0.5 });
    expect(runStudy(validation, request).test.mean).toBeLessThan(1e-4);
    const newcomers = lines([truth(20, 'F'), truth(20, 'M'), truth(35, 'M'), 0.3], {
      sex: ['F', 'M', 'M', 'X'],
    });
    const { r, extrapolated, warnings } = predictNew(request, fit(request), newcomers);
    expectSame(r.slice(0, 3), [20, 20, 35], 1e-4);
    expect(extrapolated).toEqual([false, false, true, false]);
    expect(warnings.join()).toMatch(/no sex that the model knows \(F or M\).*: s4.*Beyond the data.*: s3/);
  });

  test('marks a prediction that stops at an end of one covariate', () => {
    const request = asked(lines([0.2, 0.4, 0.6], { age: [20, 40, 60] }), { by: 'age' });
    const { r, extrapolated } = predictNew(request, fit(request), lines([0, 0.2, 0.5, 0.6, 1], {}));
    expectSame(r, [20, 20, 50, 60, 60], 1e-6);
    expect(extrapolated).toEqual([true, false, false, false, true]);
  });

  const extra = {
    ...noisy,
    covariates: lines([0], {
      age,
      sex,
      site,
      months: age.map((years) => 12 * years),
      ward: sex.map((who, i) => (who === 'F' ? 'u' : 'vw'[(i >> 1) % 2])),
      room: site.map((name, i) => (i % 6 === 0 ? 'b' : name)),
      rare: sex.map((who, i) => (i === 4 ? 'X' : who)),
      pair: range(36).map((i) => `p${i >> 1}`),
      same: age.map(() => 3),
      offset: age.map((_, i) => i),
      code: age.map((_, i) => i % 4),
    }).covariates,
  };

  test.for([
    [{ terms: 'age + site + months' }, /term age is confounded with months/],
    [{ terms: 'ward + sex' }, /term ward is confounded with sex: part of it/],
    [{ terms: 'sex*room' }, /term sex:room has an empty cell: no specimen has sex F and room a/],
    [{ terms: 'age + rare' }, /term rare, a category has only one specimen.*X \(s5\)/],
    [{ terms: 'age*pair' }, /36 columns.*there are 36. The term pair takes 17/],
    [{ by: 'same' }, /two values of same, and every sample has 3/],
    [{ terms: 'log(offset)' }, /term log\(offset\) needs values above 0.*s1/],
    [{ terms: 'spline(code, 4)' }, /term spline\(code, 4\) needs at least 5/],
    [{ by: 'code', model: 'spline', df: 4 }, /term spline\(code, 4\) needs at least 5/],
    [{ terms: 'log(sex)' }, /column sex cannot be used as numbers/],
    [{ terms: 'age + weight' }, /no column weight/],
    [{ terms: 'age +' }, /a column is missing at the end/],
    [{ terms: 'sqrt(age)' }, /sqrt\(…\) is not log, factor or spline/],
    [{ terms: 'age + sex', model: 'ransac' }, /RANSAC model takes one column of numbers/],
    [{ terms: 'age + sex', hold: { sex: 'X' } }, /sex cannot be held at X: it must be F or M/],
    [{ terms: 'age + sex', hold: { site: 'a' } }, /site cannot be held/],
  ])('refuses %j', ([settings, message]) => expect(() => fitOf(extra, settings)).toThrow(message));

  test('names codes that were fitted as numbers', () => {
    expect(fitOf(extra, { by: 'code' }).warnings.join()).toMatch(/make it a category: factor\(code\)/);
    expect(fitOf(extra, { terms: 'age + factor(code)' }).warnings).toEqual([]);
  });
});

test('lines that wrap round are fitted with a second term too', () => {
  const x = range(80).map((i) => i / 79);
  const side = x.map((_, i) => 'ab'[i % 2]);
  const result = fitOf(
    lines(
      x.map((t, i) => 7 * t + 0.2 * (i % 2)),
      { x, side },
    ),
    { terms: 'x + side' },
  );
  expect(result.sse).toBeLessThan(1e-12);
  expect(result.speed).toBeCloseTo(7, 6);
});
