import { range } from 'd3-array';
import { specimenAt, type Measurements } from '../spaces/space';
import { bounds, percentile } from '../support/numbers';

/**
 * Whether the landmarks plainly trace a closed outline: many of them, at steps of similar length that return to
 * the start, and seldom turning sharply. Loose landmarks fail this, and are never joined up.
 */
export function formsOutline(specimens: Measurements): boolean {
  const { rows, dimensions, count } = specimens;
  if (dimensions !== 2 || rows < 20) return false;
  const traces = (index: number) => {
    const { data } = specimenAt(specimens, index);
    const steps = range(rows).map((i) =>
      [0, rows].map((axis) => data[axis + ((i + 1) % rows)] - data[axis + i]),
    );
    const lengths = steps.map(([x, y]) => Math.hypot(x, y));
    const sharp = steps.filter(
      ([x, y], i) => x * steps[(i + 1) % rows][0] + y * steps[(i + 1) % rows][1] < 0,
    );
    return bounds(lengths)[1] < 4 * percentile(lengths, 0.5) && sharp.length < rows / 10;
  };
  const tried = Math.min(count, 9);
  return 2 * range(tried).filter(traces).length > tried;
}
