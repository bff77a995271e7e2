import { cross, group, max, range } from 'd3-array';
import { pickRows, type Column } from '../datasets/dataset';
import type { Join } from '../screening/collection';
import { InputError, Question, within } from '../support/errors';
import { counted, listed } from '../support/words';
import { withoutCodes } from './codes';
import { VIDEO_ENDINGS } from './names';
import type { ReadOptions } from './options';
import { baseName, type Sheet } from './reader';
import { EXTENSIONS } from './readers';

const ENDINGS = [...EXTENSIONS, ...VIDEO_ENDINGS, '.jpg', '.jpeg', '.png', '.tif', '.tiff', '.bmp', '.gif'];
const FILE_ENDING = new RegExp(`(${ENDINGS.join('|').replaceAll('.', '\\.')})+$`);

const NAMES_SPECIMENS = /^((specimen|sample|individual|file|image)s?([ ._-]?(id|no|number|name))?|id|name)$/i;

/** Names as written first; then without the differences that files and spreadsheets introduce. */
const SPELLINGS = [
  (name: string) => name,
  (name: string) =>
    name
      .toLowerCase()
      .normalize()
      .replace(/\s+/g, ' ')
      .replace(FILE_ENDING, '')
      .replace(/^0+(?=\d+$)/, ''),
  (name: string) => baseName(name.toLowerCase().normalize()).replace(FILE_ENDING, ''),
];

/** Numbers the second and later uses of a name. */
export function madeUnique(names: string[]): string[] {
  const taken = new Set(names);
  const uses = new Map<string, number>();
  return names.map((name) => {
    let use = (uses.get(name) ?? 0) + 1;
    while (use > 1 && taken.has(`${name} (${use})`)) use++;
    uses.set(name, use);
    return use === 1 ? name : `${name} (${use})`;
  });
}

/** The row numbers that R and pandas write in an unnamed column. To join on them would be to join by order. */
const countsRows = ({ name, values }: Column): boolean =>
  name === 'column 1' && values !== undefined && values.every((value, k) => value === values[0] + k);

/** Columns that could be the key, the likeliest first: those that share the most names, and any that is called an ID. */
function bestMatches(nameLists: string[][], columns: Column[]) {
  const matches = SPELLINGS.flatMap((spell) =>
    cross(nameLists, columns, (names, key) => {
      const [ours, theirs] = [names.map(spell), key.text.map(spell)];
      const known = new Set(ours);
      return {
        key,
        ours,
        theirs,
        known,
        shared: new Set(theirs.filter((name) => name !== '' && known.has(name))).size,
      };
    }),
  );
  const most = max(matches, ({ shared }) => shared);
  const best = matches.filter(({ shared }) => shared === most);
  const named = matches.filter(
    ({ key, shared }) => NAMES_SPECIMENS.test(key.name) && 2 * shared >= (most ?? 0),
  );
  const both = named.filter((match) => best.includes(match));
  return both.length > 0 ? both : [...best, ...named];
}

/** Each specimen's row under a match. */
function pairingOf({ ours, theirs }: { ours: string[]; theirs: string[] }): (number | undefined)[] {
  const rows = new Map(theirs.map((name, row) => [name, row]));
  return ours.map((name) => rows.get(name));
}

const columnsNamed = ({ columns }: Sheet, wanted: string | undefined): Column[] =>
  columns.filter(({ name }) => name.toLowerCase() === wanted?.toLowerCase());

function byRowOrder({ columns }: Sheet, count: number) {
  const rows = columns[0].text.length;
  if (rows !== count) {
    throw new Question(
      'clips',
      `it has ${counted(rows, 'row')} for ${counted(count, 'specimen')}. They have no names, so it must have a row for each, in order.`,
    );
  }
  return { columns, warnings: [], key: undefined };
}

function joinSheet(
  sheet: Sheet,
  nameLists: string[][],
  ids: string[],
  { join, blankConflicts }: ReadOptions,
) {
  if (nameLists.length === 0) return byRowOrder(sheet, ids.length);
  const chosen = columnsNamed(sheet, join);
  const matches = bestMatches(
    nameLists,
    chosen.length > 0 ? chosen : sheet.columns.filter((column) => !countsRows(column)),
  );
  const match = matches.at(0);
  const choices = sheet.columns.map(({ name }) => name);
  // A few shared values are chance, as between ages and numbered specimens, unless the user named the column.
  if (
    !match ||
    match.shared < (chosen.length > 0 ? 1 : Math.min(match.known.size, match.theirs.length) / 2)
  ) {
    const subject = chosen.length > 0 ? `column ${join} does not match` : 'no column matches';
    throw new Question(
      'join',
      `${subject} the specimens’ names (${listed(ids, 3)}). Rows are never paired by their order.`,
      choices,
    );
  }
  const pairing = pairingOf(match);
  const disagrees = (row: number | undefined, i: number) => row !== undefined && row !== pairing[i];
  const rival = matches.find((other) => other.key !== match.key && pairingOf(other).some(disagrees));
  if (rival) {
    throw new Question(
      'join',
      `columns ${match.key.name} and ${rival.key.name} both match the specimens’ names, and pair them differently.`,
      choices,
    );
  }

  const { key, ours, theirs, known } = match;
  const rowsOf = group(range(theirs.length), (row) => theirs[row]);
  rowsOf.delete('');
  const alone = ids.filter((_, i) => !rowsOf.has(ours[i]));
  const unmatched = `${alone.length} of ${ids.length} specimens have no row`;
  const conflicts = new Set<string>();
  const columns = sheet.columns
    .filter((column) => column !== key && !countsRows(column))
    .map((column) =>
      pickRows(
        column,
        ours.map((name) => {
          const rows = rowsOf.get(name) ?? [-1];
          if (rows.every((row) => column.text[row] === column.text[rows[0]])) return rows[0];
          conflicts.add(key.text[rows[0]]);
          if (blankConflicts) return -1;
          const times = rows.length === 2 ? 'twice' : `${rows.length} times`;
          throw new Question(
            'blankConflicts',
            `${key.text[rows[0]]} appears ${times} with different values of ${column.name}${alone.length > 0 ? `; also, ${unmatched}` : ''}.`,
          );
        }),
      ),
    );

  const spare = key.text.filter((_, row) => theirs[row] !== '' && !known.has(theirs[row]));
  const file = baseName(sheet.file);
  const warnings = [
    alone.length > 0 && `In ${file}, ${unmatched}: ${listed(alone)}.`,
    spare.length > 0 && `${file} has ${counted(spare.length, 'row')} with no specimen: ${listed(spare)}.`,
    conflicts.size > 0 &&
      `${file} gives different values for ${listed([...conflicts])}, which were left blank.`,
  ];
  return { columns, key: key.name, warnings: warnings.filter((warning) => warning !== false) };
}

/**
 * The specimens' own columns, then each table's in the specimens' order. A table joins on whichever column best
 * matches any of `nameLists`, and by row order only where the specimens have no names at all.
 */
export function joinSheets(
  sheets: Sheet[],
  own: Column[],
  nameLists: string[][],
  ids: string[],
  options: ReadOptions,
) {
  const { join } = options;

  if (join !== undefined && sheets.length > 0) {
    if (nameLists.length === 0)
      throw new InputError(
        `The specimens have no names, so a table cannot join them on ${join}. Put its rows in their order.`,
      );
    if (sheets.every((sheet) => columnsNamed(sheet, join).length === 0))
      throw new Question(
        'join',
        `No table has a column ${join}.`,
        sheets.flatMap(({ columns }) => columns.map(({ name }) => name)),
      );
  }
  const results = sheets.map((sheet) => within(sheet.file, () => joinSheet(sheet, nameLists, ids, options)));
  const placed = results.flatMap(({ columns }, k) =>
    columns.map((column) => ({
      ...column,
      flaw: column.flaw && `in ${baseName(sheets[k].file)}, ${column.flaw}`,
    })),
  );
  const cleaned = [...own, ...placed].map(withoutCodes);
  const columns = cleaned.map(({ column }) => column);
  const names = madeUnique(columns.map(({ name }) => name));
  return {
    columns: columns.map((column, k) => ({ ...column, name: names[k] })),
    warnings: [...results, ...cleaned].flatMap(({ warnings }) => warnings),
    repairs: sheets.map(({ file }, k) => {
      const { key } = results[k];
      return `${baseName(file)} was joined ${key === undefined ? 'by row order' : `on its column ${key}`}.`;
    }),
    joins: sheets.map(({ file, columns: all }, k): Join => ({
      file: baseName(file),
      key: results[k].key,
      columns: all.map(({ name }) => name),
    })),
  };
}
