import { range } from 'd3-array';
import { InputError, within } from '../support/errors';
import { checkSize } from '../support/limits';
import { coordinateIn, markOfLines } from './coordinates';
import { looksNumeric } from './numbers';
import { dimensionsOf, linesOf, type Reader } from './reader';

/** "1 127B 36 1 9999 dim=2": a rectangular matrix, its rows and columns with where their labels are, and a missing code. */
const HEADER = /^1\s+(\d+)([LBE]?)\s+(\d+)(L?)\s+([01])(?:\s+(?!dim)(\S+))?/i;

/** NTSYSpc's matrix, with a specimen in each row. */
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
    const dimensions = declared ? Number(declared[1]) : dimensionsOf(size, options);
    if (size % dimensions !== 0)
      throw new InputError(`its ${size} columns are not a whole number of ${dimensions}D landmarks.`);

    const tokensOf = (own: typeof lines) =>
      own.flatMap(({ number, text }) => text.split(/\s+/).map((cell) => ({ number, cell })));
    const inRow = size + (rowLabels === 'B' || rowLabels === 'E' ? 1 : 0);
    const needed = count * inRow + (header[4] ? size : 0);
    let labels: string[] = [];
    let tokens = tokensOf(lines);
    if (rowLabels === 'L') {
      // Landmark Editor gives each label a line of its own, and lets it have spaces.
      const byLine = tokens.length !== needed + count && tokensOf(lines.slice(count)).length === needed;
      labels = byLine
        ? lines.slice(0, count).map(({ text }) => text)
        : tokens.slice(0, count).map(({ cell }) => cell);
      tokens = byLine ? tokensOf(lines.slice(count)) : tokens.slice(count);
    }
    if (tokens.length !== needed || count === 0) {
      throw new InputError(
        `its header declares ${count} rows of ${size} values, which takes ${needed} entries, but it has ${tokens.length}.`,
      );
    }
    tokens = tokens.slice(header[4] ? size : 0);

    const mark = markOfLines(lines.filter(({ text }) => looksNumeric(text.split(/\s/).at(-1) ?? '')));
    const missing = missingCode === undefined ? NaN : Number(missingCode);
    const specimens = range(count).map((i) => {
      const row = tokens.slice(i * inRow, (i + 1) * inRow);
      const id = rowLabels === 'B' ? row.shift()?.cell : rowLabels === 'E' ? row.pop()?.cell : labels[i];
      const coordinates = Float64Array.from(row, ({ number, cell }) => {
        const value =
          cell === missingCode
            ? NaN
            : within(
                () => `line ${number}, specimen ${id ?? i + 1}`,
                () => coordinateIn(cell, mark),
              );
        return value === missing ? NaN : value;
      });
      return { id, coordinates };
    });
    return { file: file.name, kind: 'landmarks', dimensions, specimens, missingCode };
  },
};
