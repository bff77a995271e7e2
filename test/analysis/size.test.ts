import { range } from 'd3-array';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { measuresOf, shapesAlong, sizeRows, uniformShareOf } from '../../src/analysis/describe/shapes';
import { fit, heldAt } from '../../src/analysis/fitting/fit';
import { numberColumn } from '../../src/datasets/dataset';
import { withSizes } from '../../src/datasets/sizes';
import { measuresCsv } from '../../src/export/tables';
import { fromRows, norm } from '../../src/linalg/matrix';
import { MODELS } from '../../src/regression/models/models';
import { outlineArea } from '../../src/spaces/landmarks';
import { centroidSize } from '../../src/spaces/size';
import { specimenAt } from '../../src/spaces/space';
import { average } from '../../src/support/numbers';
import { gaussian, seeded } from '../../src/support/random';
import { expectRelative, load, needs, request, shapes } from '../helpers';

const ELLIPSE = range(12).map((k) => [2 * Math.cos((k * Math.PI) / 6), Math.sin((k * Math.PI) / 6)]);

/** An outline at ages 0 to 19, with each of its points moved by `change`. */
const growing = (change) => ({
  ...shapes(range(20).map((age) => ELLIPSE.map((point) => change(point, age)))),
  covariates: [numberColumn('age', range(20))],
  outline: true,
});

const scaledBy = (factorAt) => growing((point, age) => point.map((value) => value * factorAt(age)));

/** The least-squares line through some values. */
function straightLine(x, y) {
  const offsets = Array.from(x, (value) => value - average(x));
  const slope =
    average(offsets.map((offset, i) => offset * y[i])) / average(offsets.map((offset) => offset ** 2));
  return (at) => average(y) + slope * (at - average(x));
}

describe.for(['kendall', 'affine'])('in the %s space', (space) => {
  test('size is the least-squares line through the log sizes, and the points stay at the common size', () => {
    const normal = gaussian(seeded(1));
    const logs = range(20).map((age) => 0.05 * age + 0.1 * normal());
    const logAt = straightLine(range(20), logs);
    const { at } = fit(
      request(
        scaledBy((age) => Math.exp(logs[age])),
        { by: 'age', space, at: [3, 40] },
      ),
    );
    for (const { r, size } of at) expectRelative(size, norm(fromRows(ELLIPSE)) * Math.exp(logAt(r)), 1e-9);
    expectRelative(norm(fromRows(at[0].points)), norm(fromRows(at[1].points)), 1e-9);
  });

  test('an outline that only lengthens has its real area', () => {
    const dataset = growing(([x, y], age) => [x * Math.exp(0.01 * age), y]);
    const { at } = fit(request(dataset, { by: 'age', space, at: [0, 19] }));
    for (const { r, area } of at)
      expectRelative(area, outlineArea(fromRows(ELLIPSE)) * Math.exp(0.01 * r), 0.003);
  });

  test.for([
    ['adhd200', [7, 22], 1.13],
    ['oasis32', [19, 90], 0.82],
  ])('the callosum of %s changes as its specimens’ areas do', async ([name, ages, factor], { skip }) => {
    needs(skip, 'data/corpus-callosum');
    const dataset = await load(`data/corpus-callosum/${String(name)}.csv`);
    const { at, r } = fit(request(dataset, { by: 'age', space, at: ages }));
    const areaAt = straightLine(
      r,
      range(dataset.count).map((i) => outlineArea(specimenAt(dataset, i))),
    );
    expect(areaAt(ages[1]) / areaAt(ages[0])).toBeCloseTo(factor, 2);
    for (const { r: age, area } of at) expectRelative(area, areaAt(age), 0.02);
  });
});

test.for(Object.keys(MODELS))('the %s model fits steady growth', (model) => {
  const asked = request(
    scaledBy((age) => Math.exp(0.03 * age)),
    { by: 'age', model, breaks: [9.5] },
  );
  const [first, last] = shapesAlong(asked, fit(asked), 2).map(({ shape }) => centroidSize(shape));
  expectRelative(last / first, Math.exp(0.03 * 19), 1e-4);
});

test('size follows every term, and the values that are held', () => {
  const dataset = scaledBy((age) => Math.exp(0.03 * age) * (age % 2 ? 1.5 : 1));
  dataset.covariates.push({ name: 'sex', text: range(20).map((age) => 'FM'[age % 2]) });
  const asked = request(dataset, { terms: 'age + sex', hold: { sex: 'M' }, at: [4] });
  const male = fit(asked);
  const [{ shape: female }] = shapesAlong(asked, heldAt(male, { sex: 'F' }), [4]);
  expectRelative(centroidSize(female), norm(fromRows(ELLIPSE)) * Math.exp(0.12), 1e-9);
  expectRelative(male.at[0].size, 1.5 * centroidSize(female), 1e-9);
});

test('along centroid size, the size is that of the covariate', () => {
  const { at } = fit(request(withSizes(scaledBy((age) => 1 + age)), { by: 'centroid size', at: [10] }));
  expectRelative(at[0].size, 10, 1e-12);
});

test('where sizes mean nothing, none is given and every measure is named relative', () => {
  const asked = request(
    { ...scaledBy((age) => 1 + age), sizeless: 'scales are mixed' },
    { by: 'age', at: [3] },
  );
  const result = fit(asked);
  expect(result.at[0]).toMatchObject({ size: null, area: null });
  expect(measuresOf(asked).map(({ name }) => name.split(' ')[0])).toEqual([
    'relative',
    'relative',
    'relative',
  ]);
  expect(Papa.parse(measuresCsv(asked, result)).data[0]).toContain('relative area');
  expect(sizeRows(asked, result).flat().join()).toContain('scales are mixed');
});

test('the uniform share is all of a shear, none of a bend, and their parts of both', () => {
  const shareOf = (shear, bend, space = 'kendall') => {
    const asked = request(
      growing(([x, y], age) => [
        x + 1e-3 * (age - 9.5) * shear * y,
        y + 1e-3 * (age - 9.5) * bend * (x * x - 2),
      ]),
      { by: 'age', space },
    );
    const result = fit(asked);
    return { speed: result.speed, uniformShare: uniformShareOf(asked, result) };
  };
  const [shear, bend, both] = [shareOf(3, 0), shareOf(0, 1), shareOf(3, 1)];
  expect(shear.uniformShare).toBeCloseTo(1, 6);
  expect(bend.uniformShare).toBeCloseTo(0, 6);
  expect(both.uniformShare).toBeCloseTo(shear.speed ** 2 / both.speed ** 2, 3);
  expect(shareOf(3, 1, 'affine').uniformShare).toBeUndefined();
});
