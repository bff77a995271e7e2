import { InputError, within } from '../support/errors';
import { decimalMarkOf, numberIn } from './numbers';
import { baseName, textOf, type Reader } from './reader';

/** The cells of a line of coordinates. A comma separates them only where nothing else does, or a space follows it. */
export function cellsOf(line: string): string[] {
  const cells = line
    .trim()
    .split(/,?[\s;]+/)
    .filter(Boolean);
  return cells.length === 1 ? cells[0].split(',') : cells;
}

/** One specimen in a file, with a landmark on each line. */
export const lpts: Reader = {
  extensions: ['.lpts'],
  read(file) {
    const lines = textOf(file)
      .split('\n')
      .map((line, k) => ({ number: k + 1, cells: cellsOf(line.replace(/#.*/, '')) }))
      .filter(({ cells }) => cells.length > 0);
    if (lines.length === 0) throw new InputError('it holds no landmarks.');
    const dimensions = lines[0].cells.length;
    const mark = decimalMarkOf(lines.map(({ cells }) => cells));
    const values = lines.flatMap(({ number, cells }, landmark) =>
      within(`line ${number} (landmark ${landmark + 1})`, () => {
        if (cells.length !== dimensions || dimensions < 2 || dimensions > 3) {
          throw new InputError(
            `it has ${cells.length} values, where a landmark has ${dimensions === 3 ? 3 : 2}.`,
          );
        }
        return cells.map((cell) => {
          const value = numberIn(cell, mark === 'unknown' && cell.includes(',') ? ',' : mark);
          if (value === undefined) throw new InputError(`“${cell.slice(0, 40)}” is not a finite number.`);
          return value;
        });
      }),
    );
    const id = baseName(file.name).replace(/\.[^.]*$/, '');
    return {
      file: file.name,
      kind: 'landmarks',
      dimensions,
      specimens: [{ id, coordinates: Float64Array.from(values) }],
    };
  },
};
