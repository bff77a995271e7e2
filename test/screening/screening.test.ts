import { range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { fit } from '../../src/analysis/fitting/fit';
import { previewOf } from '../../src/analysis/preview/preview';
import { shapesCsv } from '../../src/export/tables';
import { readDataset, readFiles } from '../../src/formats/read';
import { fromRows, toRows } from '../../src/linalg/matrix';
import { simulate } from '../../src/simulation/builtin';
import { specimenAt } from '../../src/spaces/space';
import { thinPlate } from '../../src/spaces/spline';
import { expectRelative, expectSame, request, textFile } from '../helpers';

const cohort = simulate('callosum');
const sseOf = (dataset) => fit(request(dataset, { by: 'age', space: 'kendall' })).sse;

/** The simulated cohort as a file, with some specimens changed. */
function spoiled(changes) {
  const shapes = cohort.ids.map((id, i) => ({
    id,
    values: [cohort.covariates[0].values[i]],
    shape: fromRows((changes[id] ?? ((own) => own))(toRows(specimenAt(cohort, i)))),
  }));
  return [textFile('cohort.csv', shapesCsv({}, ['age'], shapes))];
}

test('clean outlines raise nothing, and are seen to be outlines', async () => {
  expect(await readDataset(spoiled({}))).toMatchObject({ warnings: [], outline: true });
});

describe.for([
  ['mirrored', (points) => points.map(([x, y]) => [x, -y])],
  ['misordered', (points) => points.toReversed()],
  ['misordered', (points) => [...points.slice(20), ...points.slice(0, 20)]],
])('a specimen that is %s, case %#', ([kind, change]) => {
  const files = spoiled({ s3: change, s9: change });

  test('is found and named', async () => {
    const { findings, request: asked } = await previewOf(readFiles(files, {}), {});
    expect(findings).toMatchObject([{ kind, ids: ['s3', 's9'] }]);
    expect(asked.dataset.warnings).toEqual([findings[0].message]);
  });

  test('is put right, or dropped', async () => {
    expectRelative(sseOf(await readDataset(files, { [kind]: 'fix' })), sseOf(cohort), 1e-9);
    expect((await readDataset(files, { [kind]: 'drop' })).ids).toEqual(
      cohort.ids.filter((id) => id !== 's3' && id !== 's9'),
    );
  });
});

test('a badly placed landmark ranks its specimen first', async () => {
  const { farthest } = await previewOf(
    readFiles(spoiled({ s7: (points) => points.with(10, [0, -45]) }), {}),
    {},
  );
  expect(farthest[0]).toMatchObject({ id: 's7', outlying: true });
});

describe('missing landmarks', () => {
  const files = spoiled({
    s2: (points) => points.with(5, [NaN, NaN]),
    s4: (points) => points.with(40, [9999, 9999]),
  });

  test('stop the reading, and are listed', () =>
    expect(readDataset(files)).rejects.toThrow(
      /2 of 32 specimens have missing landmarks.*\(s2\) lacks 6.*\(s4\) lacks 41/,
    ));

  test.for([
    ['drop-specimens', [30, 64]],
    ['drop-landmarks', [32, 62]],
    ['estimate', [32, 64]],
  ])('%s', async ([missing, size]) => {
    const { count, rows, repairs } = await readDataset(files, { missing });
    expect([count, rows]).toEqual(size);
    expect(repairs).toHaveLength(1);
  });

  test('are estimated to within a tenth of the step between landmarks', async () => {
    expectSame((await readDataset(files, { missing: 'estimate' })).coordinates, cohort.coordinates, 0.3);
  });
});

test.for([2, 3])('a thin-plate spline in %iD passes through its landmarks, and keeps an affine map', (d) => {
  const grid = (count) =>
    range(count).map((i) => range(d).map((axis) => Math.sin(7 * i + 3 * axis * i + axis)));
  const [from, probes] = [grid(9), grid(12).slice(9)];
  const bent = fromRows(from.map((point) => point.map((value) => value ** 3)));
  const sheared = (points) => fromRows(points.map(([x, ...rest]) => [2 * x + rest[0] + 1, ...rest]));
  expectSame(thinPlate(fromRows(from))(bent, fromRows(from)), bent, 1e-6);
  expectSame(thinPlate(fromRows(from))(sheared(from), fromRows(probes)), sheared(probes), 1e-8);
});
