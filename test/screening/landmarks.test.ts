import { range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { measuresOf } from '../../src/analysis/describe/shapes';
import { landmarksCsv, shapesCsv, shapesTps } from '../../src/export/tables';
import { readFiles } from '../../src/formats/read';
import { datasetOf, predict, readDataset, simulate } from '../../src/library';
import { toRows } from '../../src/linalg/matrix';
import { repaired } from '../../src/screening/repair';
import { specimenAt } from '../../src/spaces/space';
import { request, textFile } from '../helpers';

const cohort = simulate('callosum');
const SHAPES = range(cohort.count).map((i) => toRows(specimenAt(cohort, i)));
const GAP = [NaN, NaN];
const BY = { by: 'age' };

const tps = (shapes) => [
  textFile(
    'shapes.tps',
    shapes
      .map(
        (shape, i) =>
          `LM=${shape.length}\n${shape.map((point) => point.join(' ')).join('\n')}\nID=s${i}\nVARIABLES=age=${cohort.covariates[0].values[i]}`,
      )
      .join('\n'),
  ),
];
const gapped = tps(SHAPES.with(1, SHAPES[1].with(2, GAP).with(63, GAP)));
const [whole, shorter] = [
  await readDataset(tps(SHAPES)),
  await readDataset(gapped, { missing: 'drop-landmarks' }),
];

describe('after landmarks 3 and 64 are dropped', () => {
  test('the others keep their numbers when measured', () => {
    const distanceIn = (dataset) => {
      const { name, of } = measuresOf(request(dataset, { between: [4, 63] })).find(
        ({ kind }) => kind === 'distance',
      );
      return [name, of(specimenAt(dataset, 0))];
    };
    expect(distanceIn(shorter)).toEqual(distanceIn(whole));
    expect(() => measuresOf(request(shorter, { between: [3, 5] }))).toThrow(/no landmark 3 .*1, 2, 4, 5/);
    expect(shorter.repairs).toEqual(['Landmarks 3 and 64, which some specimen lacked, were left out.']);
  });

  test('they keep their names and numbers in messages and exports', async () => {
    const landmarkNames = range(1, 65).map((k) => `point ${k}`);
    const named = repaired(
      { ...(await readFiles(gapped, {})), landmarkNames },
      { missing: 'drop-landmarks' },
    );
    expect(named.findings[0].details).toEqual(['s1 lacks 3 (point 3) and 64 (point 64)']);
    const dataset = named.dataset();
    const shapes = [{ id: 'a', values: [], shape: specimenAt(dataset, 0) }];
    expect(shapesCsv(dataset, [], shapes)).toMatch(/^id,x1,y1,x2,y2,x4,y4,/);
    expect(shapesTps(dataset, shapes)).toContain('COMMENT=landmarks 1 (point 1), 2 (point 2), 4 (point 4),');
    expect(landmarksCsv(dataset).split('\n')[3]).toBe('3,4,point 4');
  });

  test('a new sample loses the same ones, whether it has them or not', async () => {
    const wanted = predict(shorter, BY, shorter).r[5];
    const samples = [
      datasetOf({ kind: 'landmarks', specimens: [SHAPES[5]] }),
      await readDataset(tps([SHAPES[5]]), { like: shorter }),
      await readDataset(tps([SHAPES[5].with(2, GAP)]), { like: shorter }),
      await readDataset(tps([SHAPES[5].with(2, GAP)]), { missing: 'drop-landmarks' }),
    ];
    for (const sample of samples) expect(predict(shorter, BY, sample).r[0]).toBeCloseTo(wanted, 6);
  });

  test('one that lost others, or has another count, is refused', async () => {
    const other = await readDataset(tps([SHAPES[5].with(2, GAP).with(9, GAP)]), {
      missing: 'drop-landmarks',
    });
    expect(() => predict(shorter, BY, other)).toThrow(/lacks landmark 10, which the fit uses/);
    const odd = await readDataset(tps([SHAPES[5].slice(1)]), { like: shorter });
    expect(() => predict(shorter, BY, odd)).toThrow(/63×2, and the fitted ones are 62×2/);
  });
});

describe('a new sample', () => {
  const wanted = predict(whole, BY, whole).r[5];
  const placed = async (shape, options) =>
    predict(whole, BY, await readDataset(tps([shape]), { ...options, like: whole }));

  test('has a missing landmark estimated from the fitted specimens, and says so', async () => {
    const { r, warnings } = await placed(SHAPES[5].with(20, GAP), { missing: 'drop-landmarks' });
    expect(Math.abs(r[0] - wanted)).toBeLessThan(0.5);
    expect(warnings).toEqual([expect.stringMatching(/landmark 21 is missing.*estimate/)]);
  });

  test.for([
    ['mirrored', SHAPES[5].map(([x, y]) => [-x, y])],
    ['misordered', SHAPES[5].toReversed()],
  ])('that is %s is put right as the fitted ones were, or named', async ([kind, shape]) => {
    expect((await placed(shape, { [kind]: 'fix' })).r[0]).toBeCloseTo(wanted, 6);
    expect((await placed(shape)).warnings[0]).toMatch(/^1 specimen looks/);
  });

  test('with named landmarks is matched by name', () => {
    const landmarkNames = range(64).map((k) => `p${k}`);
    const sample = {
      ...datasetOf({ kind: 'landmarks', specimens: [SHAPES[5].toReversed()] }),
      landmarkNames: landmarkNames.toReversed(),
    };
    expect(predict({ ...whole, landmarkNames }, BY, sample).r[0]).toBeCloseTo(wanted, 6);
  });
});
