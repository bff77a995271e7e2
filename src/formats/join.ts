import { cross, group, range } from 'd3-array';
import { pickRows, type Column } from '../datasets/dataset';
import { InputError } from '../support/errors';
import { cheapest } from '../support/numbers';
import { counted, listed } from '../support/words';
import { baseName, type Sheet } from './reader';

const FILE_ENDING = /\.(lpts|pts|tps|nts|dta|txt|csv|npy|fcsv|mrk\.json|particles|jpe?g|png|tiff?|bmp|gif)$/;

/** Names as written first; then without the differences that files and spreadsheets introduce. */
const SPELLINGS = [
  (name: string) => name,
  (name: string) =>
    baseName(name.toLowerCase().normalize())
      .replace(FILE_ENDING, '')
      .replace(/^0+(?=\d+$)/, ''),
];

interface Match {
  column: Column;
  /** The specimens' names and the table's, in one spelling. */
  theirs: string[];
  ours: string[];
  shared: number;
}

function bestMatch(names: string[][], sheet: Sheet): Match {
  const matches = SPELLINGS.flatMap((spell) =>
    cross(names, sheet.columns, (list, column) => {
      const [ours, theirs] = [list.map(spell), column.text.map(spell)];
      const known = new Set(ours);
      return {
        column,
        ours,
        theirs,
        shared: new Set(theirs.filter((key) => key !== '' && known.has(key))).size,
      };
    }),
  );
  return cheapest(matches, ({ shared }) => -shared);
}

function byRowOrder(sheet: Sheet, count: number) {
  const rows = sheet.columns[0].text.length;
  if (rows !== count) {
    throw new InputError(
      `it has ${counted(rows, 'row')} for ${counted(count, 'specimen')}. They have no names, so it must have a row for each, in order.`,
    );
  }
  return { columns: sheet.columns, warnings: [] };
}

/**
 * The table's columns in the specimens' order. It joins on whichever column best matches any list of `names`,
 * and by row order only where the specimens have no names at all.
 */
export function joinSheet(
  sheet: Sheet,
  names: string[][],
  ids: string[],
): { columns: Column[]; warnings: string[] } {
  if (names.length === 0) return byRowOrder(sheet, ids.length);
  const { column: key, ours, theirs, shared } = bestMatch(names, sheet);
  if (2 * shared < Math.min(new Set(ours).size, theirs.length)) {
    throw new InputError(
      `no column matches the specimens’ names (${listed(ids, 3)}). Add one that does: rows are never paired by their order.`,
    );
  }

  const others = sheet.columns.filter((column) => column !== key);
  const rowsOf = group(range(theirs.length), (row) => theirs[row]);
  rowsOf.delete('');
  const known = new Set(ours);
  for (const [name, rows] of rowsOf) {
    const differing = others.find(({ text }) => rows.some((row) => text[row] !== text[rows[0]]));
    if (differing && known.has(name)) {
      throw new InputError(
        `${key.text[rows[0]]} appears ${rows.length === 2 ? 'twice' : `${rows.length} times`} with different values of ${differing.name}.`,
      );
    }
  }

  const partners = ours.map((name) => rowsOf.get(name)?.[0] ?? -1);
  const alone = ids.filter((_, i) => partners[i] < 0);
  const spare = key.text.filter((_, row) => theirs[row] !== '' && !known.has(theirs[row]));
  const file = baseName(sheet.file);
  return {
    columns: others.map((column) => pickRows(column, partners)),
    warnings: [
      ...(alone.length > 0
        ? [`${file} has no row for ${alone.length} of ${ids.length} specimens: ${listed(alone)}.`]
        : []),
      ...(spare.length > 0
        ? [`${file} has ${counted(spare.length, 'row')} with no specimen: ${listed(spare)}.`]
        : []),
    ],
  };
}
