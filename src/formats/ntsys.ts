import { range } from 'd3-array';
import { InputError, within } from '../support/errors';
import { checkSize } from '../support/limits';
import { coordinateIn } from './coordinates';
import { looksNumeric } from './numbers';
import { dimensionsOf, linesOf, stemOf, type Line, type Reader } from './reader';

/** "1 127B 36 1 9999 dim=2": a rectangular matrix, its rows and columns with where their labels are, and a missing code. */
const HEADER = /^1\s+(\d+)([LBE]?)\s+(\d+)(L?)\s+([01])(?:\s+(?!dim)(\S+))?/i;

/** Fortran's fixed columns leave no space before a minus sign. */
const TOUCHING = /^[+-]?\d*\.\d+(e[+-]?\d+)?(-\d*\.\d+(e[+-]?\d+)?)+$/i;

/** Spaces or commas separate entries, but a comma may also mark decimals. The header's count decides. */
const SEPARATORS = [/\s+/, /[\s,]+/];

const tokensOf = (lines: Line[], separator: RegExp) =>
  lines.flatMap(({ number, text }) =>
    text
      .split(separator)
      .filter(Boolean)
      .flatMap((cell) => (TOUCHING.test(cell) ? cell.split(/(?<=\d)(?=-)/) : cell))
      .map((cell) => ({ number, cell })),
  );

/** The labels that come before the matrix, and its `needed` entries, if the lines hold just those. */
function entriesOf(lines: Line[], labelCount: number, needed: number) {
  for (const separator of SEPARATORS) {
    const tokens = tokensOf(lines, separator);
    if (tokens.length === labelCount + needed)
      return {
        labels: tokens.slice(0, labelCount).map(({ cell }) => cell),
        tokens: tokens.slice(labelCount),
      };
    // Landmark Editor gives each label a line of its own, and lets it have spaces.
    const rest = tokensOf(lines.slice(labelCount), separator);
    if (rest.length === needed)
      return { labels: lines.slice(0, labelCount).map(({ text }) => text), tokens: rest };
  }
  return undefined;
}

/** NTSYSpc's matrix, with a specimen in each row; or with two or three columns, one specimen's landmarks. */
export const ntsys: Reader = {
  extensions: ['.nts', '.dta'],
  read(file, options) {
    const [first, ...lines] = linesOf(file).filter(({ text }) => !/^["']/.test(text));
    const header = HEADER.exec(first?.text ?? '');
    if (!header)
      throw new InputError(
        'it does not start with the header of a rectangular NTSYS matrix, such as “1 30L 16 0 dim=2”.',
      );
    const [count, size] = [Number(header[1]), Number(header[3])];
    checkSize(count, size, 1);
    const rowLabels = header[2].toUpperCase();
    const missingCode = header[5] === '1' ? header[6] : undefined;
    const declared = /dim\s*=\s*([23])/i.exec(first.text);
    const single = size === 2 || size === 3;
    const dimensions = single ? size : declared ? Number(declared[1]) : dimensionsOf(size, options);
    if (size % dimensions !== 0)
      throw new InputError(`its ${size} columns are not a whole number of ${dimensions}D landmarks.`);

    const inRow = size + (rowLabels === 'B' || rowLabels === 'E' ? 1 : 0);
    const needed = count * inRow + (header[4] ? size : 0);
    const labelCount = rowLabels === 'L' ? count : 0;
    const entries = entriesOf(lines, labelCount, needed);
    if (!entries || count === 0) {
      throw new InputError(
        `its header declares ${count} rows of ${size} values, which takes ${needed + labelCount} entries, but it has ${tokensOf(lines, SEPARATORS[0]).length}.`,
      );
    }
    const { labels } = entries;
    const tokens = entries.tokens.slice(header[4] ? size : 0);

    // Nothing groups thousands here, so a comma inside a number marks decimals.
    const mark = tokens.some(({ cell }) => cell.includes(',') && looksNumeric(cell)) ? ',' : '.';
    const missing = missingCode === undefined ? NaN : Number(missingCode);
    const rows = range(count).map((i) => {
      const row = tokens.slice(i * inRow, (i + 1) * inRow);
      const id = rowLabels === 'B' ? row.shift()?.cell : rowLabels === 'E' ? row.pop()?.cell : labels[i];
      const coordinates = Float64Array.from(row, ({ number, cell }) => {
        const value =
          cell === missingCode
            ? NaN
            : within(
                () => `line ${number}, ${single ? 'landmark' : 'specimen'} ${id ?? i + 1}`,
                () => coordinateIn(cell, mark),
              );
        return value === missing ? NaN : value;
      });
      return { id, coordinates };
    });
    const specimens = single
      ? [
          {
            id: stemOf(file.name),
            coordinates: Float64Array.from(rows.flatMap(({ coordinates }) => [...coordinates])),
            labels: rowLabels ? rows.map(({ id }) => id ?? '') : undefined,
          },
        ]
      : rows;
    return { file: file.name, kind: 'landmarks', dimensions, specimens, missingCode };
  },
};
