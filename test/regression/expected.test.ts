import { describe, expect, test } from 'vitest';
import { fit } from '../../src/analysis/fitting/fit';
import { runStudy } from '../../src/analysis/studies/study';
import { validation } from '../../src/analysis/studies/validation';
import { distance } from '../../src/geometry/angles';
import { pointAt } from '../../src/geometry/geodesic';
import { expected, expectRelative, load, needs, request } from '../helpers';

describe.for(expected('regression'))('$file in the $space space', (row) => {
  const check = (name, settings, assert) =>
    test(name, async ({ skip }) => {
      needs(skip, row.file);
      const asked = request(await load(row.file), { by: row.by, space: row.space, ...settings });
      const result = fit(asked);
      expect(result.converged).toBe(true);
      assert(result, asked);
    });

  check('geodesic', {}, ({ sse, r2, speed }) => {
    expectRelative(sse, row.sse);
    expectRelative(r2, row.r2);
    expectRelative(speed, row.speed);
  });
  check('slope penalty', { alpha: 1 }, ({ energy }) => expectRelative(energy, row.energyAtAlpha1));
  check('σ scales the energy', { alpha: 0.25, sigma: 2 }, ({ energy }) =>
    expectRelative(energy, row.energyAtAlpha1 / 4),
  );
  check('shooting', { solver: 'shooting' }, ({ sse }) => expectRelative(sse, row.sse));
  check('piecewise', { model: 'piecewise', breaks: [row.break] }, ({ sse }) =>
    expectRelative(sse, row.piecewiseSse),
  );
  check('continuous', { model: 'continuous', breaks: [row.break] }, ({ sse, curve }) => {
    expect(sse).toBeGreaterThan(row.piecewiseSse);
    expect(sse).toBeLessThan(row.sse);
    expect(distance(pointAt(curve.pieces[0].path, 1), curve.pieces[1].path.y)).toBeLessThan(1e-10);
  });

  if (row.pairwiseSse === undefined) return;
  check('pairwise', { model: 'pairwise' }, ({ sse }) => expectRelative(sse, row.pairwiseSse));
  check('warped', { model: 'warped' }, ({ sse }) =>
    expect(sse).toBeLessThanOrEqual(row.warpedSseAtMost * (1 + 1e-9)),
  );
  check('leave-one-out', { folds: 'loo' }, (_, asked) =>
    expectRelative(runStudy(validation, asked).test.mean, row.leaveOneOutMae),
  );
});
