import { InputError, within } from '../support/errors';
import { checkLimit } from '../support/limits';
import { decimalMarkOf, numberIn, type DecimalMark } from './numbers';
import type { Line } from './reader';

/** The cells of a line of coordinates. A comma separates them only where nothing else does, or a space follows it. */
export function cellsOf(text: string): string[] {
  const cells = text.split(/,?[\s;]+/).filter(Boolean);
  return cells.length === 1 ? cells[0].split(',') : cells;
}

/** Where spaces separate the numbers, nothing groups thousands, so a comma marks decimals. */
export function markOfLines(lines: Line[]): DecimalMark {
  const sample = lines.slice(0, 2000).map(({ text }) => cellsOf(text));
  const mark = decimalMarkOf(sample);
  return mark === 'unknown' && sample.some((cells) => cells.some((cell) => /\d,\d/.test(cell))) ? ',' : mark;
}

export function coordinateIn(cell: string, mark: DecimalMark): number {
  const value = numberIn(cell, mark);
  if (value === undefined) throw new InputError(`“${cell.slice(0, 40)}” is not a finite number.`);
  return value;
}

/** A landmark on each line. */
export function landmarksIn(lines: Line[], dimensions: number, mark: DecimalMark): Float64Array {
  const coordinates = new Float64Array(lines.length * dimensions);
  let landmark = 0;
  within(
    () => `line ${lines[landmark].number} (landmark ${landmark + 1})`,
    () => {
      for (; landmark < lines.length; landmark++) {
        const cells = cellsOf(lines[landmark].text);
        if (cells.length !== dimensions)
          throw new InputError(`it has ${cells.length} values, where a landmark has ${dimensions}.`);
        for (let axis = 0; axis < dimensions; axis++)
          coordinates[landmark * dimensions + axis] = coordinateIn(cells[axis], mark);
      }
    },
  );
  return coordinates;
}

/** A count from a header. It is checked against the limits before anything is made of that size. */
export function declaredCount(text: string | undefined, kind: 'specimens' | 'landmarks'): number {
  if (!/^\d+$/.test(text ?? ''))
    throw new InputError(`“${(text ?? '').slice(0, 40)}” is not a number of ${kind}.`);
  checkLimit(kind, Number(text));
  return Number(text);
}

const MILLIMETRES = new Map(
  Object.entries({ nm: 1e-6, um: 0.001, µm: 0.001, mm: 1, cm: 10, m: 1000, in: 25.4 }),
);

/** The length of a unit, if it is a known one. */
export const millimetresIn = (unit: string): number | undefined => MILLIMETRES.get(unit);
