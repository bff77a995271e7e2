import { range } from 'd3-array';
import { seeded } from '../../src/support/random';

/** A table of simulated pentagons, one corner of which grows with age. */
export function pentagons(ids) {
  const random = seeded(5, ids.length);
  const corner = (k, age) =>
    [Math.cos, Math.sin].map((along) => (10 + (k === 0 ? age / 4 : 0) + random()) * along(1.26 * k));
  const rows = ids.map((id, i) => [id, i + 1, 'FM'[i % 2], ...range(5).flatMap((k) => corner(k, i))]);
  return [['id', 'age', 'sex', ...range(1, 6).flatMap((k) => [`x${k}`, `y${k}`])], ...rows].join('\n');
}
