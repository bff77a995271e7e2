// What the lessons' prose says, where the figure beside it does not compute it.
import { expect, test } from 'vitest';
import { openingChoices } from '../../src/analysis/settings/opening';
import { log, transportTo } from '../../src/geometry/geodesic';
import { fit, reduce, span } from '../../src/library';
import { inner } from '../../src/linalg/matrix';
import { defaultParameters, simulate } from '../../src/simulation/builtin';

test('a loop round a sixteenth of the sphere turns an arrow by 45°', () => {
  const onEquator = (angle) => span([[Math.cos(angle)], [Math.sin(angle)], [0]]);
  // Half of a lune an eighth of a turn wide. The stops in between keep every step under 90°.
  const below = (angle) => span([[Math.cos(angle)], [Math.sin(angle)], [1]]);
  const pole = span([[0], [0], [1]]);
  const stops = [pole, below(0), onEquator(0), onEquator(Math.PI / 4), below(Math.PI / 4), pole];
  const first = log(stops[0], stops[1]);
  const last = stops.slice(1).reduce((arrow, stop, k) => transportTo(stops[k], stop, arrow), first);
  expect(Math.acos(inner(first, last) / inner(first, first))).toBeCloseTo(Math.PI / 4, 10);
});

test('the simulated callosum turns by only a few degrees in a lifetime, with a modest R²', () => {
  const dataset = simulate('callosum');
  const { speed, r2 } = fit(dataset, openingChoices(dataset));
  expect((speed * 71 * 180) / Math.PI).toBeLessThan(10);
  expect(r2).toBeLessThan(0.3);
});

test('the variance ratio flatters nesting as the noise grows', () => {
  const [slight, heavy] = [0.1, 0.9].map((noise) => {
    const dataset = simulate('embedded', { ...defaultParameters('embedded'), count: 40, noise });
    const { r2, varianceRatio } = reduce(dataset, { to: 3 });
    return varianceRatio - r2;
  });
  expect(heavy).toBeGreaterThan(Math.max(0, slight) + 0.1);
});
