import { cross, max, range } from 'd3-array';
import type { Column } from '../datasets/dataset';
import { counted, listed } from '../support/words';
import { isIdName } from './idNames';
import { VIDEO_ENDINGS } from './names';
import type { ReadOptions } from './options';
import { baseName, type Sheet } from './reader';
import { EXTENSIONS } from './readers';
import { Ambiguity, type Answer } from './reading';
import { covers, valuesFor } from './statements';
import { countsUp, namesAll } from './table';
import { serialNumbers } from './tables/axes';

const ENDINGS = [...EXTENSIONS, ...VIDEO_ENDINGS, '.jpg', '.jpeg', '.png', '.tif', '.tiff', '.bmp', '.gif'];
const FILE_ENDING = new RegExp(`(${ENDINGS.join('|').replaceAll('.', '\\.')})+$`);

/** Names as written first; then without the differences that files and spreadsheets introduce. */
const SPELLINGS = [
  (name: string) => name,
  (name: string) =>
    name
      .toLowerCase()
      .normalize()
      .replace(/\s+/g, ' ')
      .replace(FILE_ENDING, '')
      .replace(/^0*(\d+)(\.0)?$/, '$1'),
  (name: string) => baseName(name.toLowerCase().normalize()).replace(FILE_ENDING, ''),
];

/** One or more columns that could name a table's rows. */
interface Key {
  columns: string[];
  names: string[];
}

/** How a table's rows go with the specimens: a specimen and a row pair up where their names are equal. */
export interface Match {
  key: Key;
  /** A name for each specimen. */
  ours: string[];
  /** A name for each row of the table. */
  theirs: string[];
}

const sharedBy = (ours: string[], theirs: string[]): number => {
  const known = new Set(ours);
  return new Set(theirs.filter((name) => name !== '' && known.has(name))).size;
};

const keysIn = ({ columns, spellings }: Sheet): Key[] =>
  columns.map(({ name, text }, k) => ({ columns: [name], names: spellings?.[k] ?? text }));

export const isNamed = (name: string, wanted: string | undefined): boolean =>
  name.toLowerCase() === wanted?.toLowerCase();

/** The key that the user stated, as columns with the role of ID, or as the column to join on. */
function statedKey(sheet: Sheet, { join }: ReadOptions): Key | undefined {
  const isKey = (name: string) => (sheet.keys?.length ? sheet.keys.includes(name) : isNamed(name, join));
  const parts = keysIn(sheet).filter(({ columns }) => isKey(columns[0]));
  if (parts.length === 0) return undefined;
  const names = parts[0].names.map((_, row) =>
    parts
      .map((part) => part.names[row])
      .filter(Boolean)
      .join(' '),
  );
  return { columns: parts.flatMap(({ columns }) => columns), names };
}

/** Keys that could be the one, the likeliest first: those that share the most names, and any that is called an ID. */
function bestMatches(nameLists: string[][], keys: Key[]) {
  const matches = SPELLINGS.flatMap((spell) =>
    cross(
      nameLists.map((names) => names.map(spell)),
      keys.map((key) => ({ key, theirs: key.names.map(spell) })),
      (ours, { key, theirs }) => ({ key, ours, theirs, shared: sharedBy(ours, theirs) }),
    ),
  );
  const most = max(matches, ({ shared }) => shared) ?? 0;
  const best = matches.filter(({ shared }) => shared === most);
  const named = matches.filter(({ key, shared }) => isIdName(key.columns[0]) && 2 * shared >= most);
  const both = named.filter((match) => best.includes(match));
  return both.length > 0 ? both : [...best, ...named];
}

/** A few shared values are chance, as between ages and numbered specimens. */
const isConvincing = ({ ours, theirs, shared }: Match & { shared: number }): boolean =>
  shared >= Math.min(new Set(ours).size, theirs.length) / 2;

/** Whether some column of a table names these specimens. */
export const namesSpecimens = (sheet: Sheet, nameLists: string[][]): boolean =>
  bestMatches(nameLists, keysIn(sheet)).slice(0, 1).some(isConvincing);

/** Each specimen's row under a match. */
function pairingOf({ ours, theirs }: Match): (number | undefined)[] {
  const rows = new Map(theirs.map((name, row) => [name, row]));
  return ours.map((name) => rows.get(name));
}

const shifted = (names: string[], by: number): string[] =>
  names.map((name) => (/^\d+$/.test(name) ? String(Number(name) + by) : name));

/** tpsDig counts specimens from 0 and people count from 1, which would give each specimen its neighbour's row. */
function checkOffset({ key, ours, theirs, shared }: Match & { shared: number }): void {
  const [oursHasZero, theirsHasZero] = [ours.includes('0'), theirs.includes('0')];
  const idOffset = [1, -1].find((by) => {
    const gain = sharedBy(shifted(ours, by), theirs) - shared;
    // A table that lacks its last rows matches as many specimens either way.
    return (
      (by > 0 ? oursHasZero : theirsHasZero) && (gain > 0 || (gain === 0 && oursHasZero !== theirsHasZero))
    );
  });
  if (idOffset === undefined) return;
  const [from, to] = idOffset > 0 ? [0, 1] : [1, 0];
  throw new Ambiguity(
    'idOffset',
    `the specimens are numbered from ${from}, and its column ${key.columns[0]} seems to count from ${to}.`,
    [
      { label: `Specimen ${from} is its ${to}`, change: { idOffset } },
      { label: 'Equal numbers go together', change: { idOffset: 0 } },
    ],
  );
}

export const pairByOrder = (file: string): Answer => ({
  label: 'Pair the rows by their order',
  change: { byOrder: [file] },
});

const takeOut = (file: string): Answer => ({ label: 'Take it out', change: { skip: [file] } });

function byOrder({ file, lines, columns }: Sheet, count: number, named: boolean): Match {
  const rows = (lines ?? columns[0].text).length;
  if (rows !== count)
    throw new Ambiguity(
      named ? 'byOrder' : 'join',
      `it has ${counted(rows, 'row')} for ${counted(count, 'specimen')}. ${named ? 'To be paired by order' : 'They have no names, so'} it must have a row for each, in order.`,
      [takeOut(file)],
    );
  const places = range(count).map(String);
  return { key: { columns: [], names: places.map(() => '') }, ours: places, theirs: places };
}

/** Whether numbers would count up if they were sorted, as tags do and measurements seldom do. */
const areTags = (values: Float64Array): boolean => values.length > 3 && countsUp(values.toSorted());

/** A column of names that do not simply count the rows. With one, the rows may be in any order. */
const unorderedKey = (sheet: Sheet): Key | undefined =>
  keysIn(sheet).find(({ columns: [name], names }, k) => {
    const { values } = sheet.columns[k];
    const namesRows =
      isIdName(name) ||
      /[ ._-]id$/i.test(name) ||
      (values ? k === 0 && sheet.columns.length > 1 && areTags(values) : namesAll(names));
    return namesRows && !countsUp(serialNumbers(names) ?? []);
  });

/** How a table's rows go with the specimens: on the key that best matches any of `nameLists`, or by order. */
export function matchOf(sheet: Sheet, nameLists: string[][], ids: string[], options: ReadOptions): Match {
  const { file } = sheet;
  const named = nameLists.length > 0;
  if (options.byOrder?.some((scope) => covers(scope, file))) return byOrder(sheet, ids.length, named);
  const stated = statedKey(sheet, options);
  const inOrder = pairByOrder(file);
  const on = ({ columns: [name] }: Key, label = `Join on ${name}`): Answer => ({
    label,
    change: { role: [`${file}:${name}=id`] },
  });
  if (!named && !stated) {
    const match = byOrder(sheet, ids.length, false);
    const key = unorderedKey(sheet);
    if (!key) return match;
    const numbered = key.names.every((name) => /^\d+$/.test(name) && Number(name) <= ids.length);
    throw new Ambiguity(
      'byOrder',
      `the specimens have no names, and its column ${key.columns[0]} (${listed(key.names, 3)}) does not show that its rows are in their order.`,
      [inOrder, ...(numbered ? [on(key, `${key.columns[0]} is the specimen’s place in its file`)] : [])],
    );
  }

  const lists = (named ? nameLists : [ids]).map((names) =>
    options.idOffset ? shifted(names, options.idOffset) : names,
  );
  const matches = bestMatches(lists, stated ? [stated] : keysIn(sheet));
  const match = matches.at(0);
  if (
    !match ||
    !(stated
      ? match.shared > 0
      : isConvincing(match) && !(sheet.mayBeNotes && match.shared < Math.min(2, ids.length)))
  ) {
    const subject = stated ? `column ${listed(stated.columns)} does not match` : 'no column matches';
    throw new Ambiguity('join', `${subject} the specimens’ names (${listed(ids, 3)}).`, [
      ...(match && match.shared > 0
        ? [on(match.key, `Join on ${match.key.columns[0]}, which names ${match.shared}`)]
        : []),
      ...(sheet.columns[0]?.text.length === ids.length ? [inOrder] : []),
      takeOut(file),
    ]);
  }
  const [heading] = match.key.columns;
  if (
    match.ours.includes(heading) &&
    !match.theirs.includes(heading) &&
    valuesFor(options.header, file).length === 0
  )
    throw new Ambiguity('header', `its first line names specimen ${heading}, so it may have no header.`, [
      { label: 'It has no header', change: { header: [`${file}:0`] } },
      { label: 'That is its header', change: { header: [`${file}:${sheet.reading?.table?.header ?? 1}`] } },
    ]);
  const pairing = pairingOf(match);
  const disagrees = (row: number | undefined, i: number) => row !== undefined && row !== pairing[i];
  const rival = matches.find((other) => other.key !== match.key && pairingOf(other).some(disagrees));
  if (rival)
    throw new Ambiguity(
      'role',
      `columns ${match.key.columns[0]} and ${rival.key.columns[0]} both match the specimens’ names, and pair them differently.`,
      [on(match.key), on(rival.key)],
    );
  if (options.idOffset === undefined && !(named && options.join !== undefined)) checkOffset(match);
  return match;
}

/**
 * Where a subject has several specimens and several rows, the columns that both sides have, such as the visit, join the
 * key. It is undefined unless they tell all rows apart, and most still have a partner.
 */
export function matchWithVisits(match: Match, sheet: Sheet, specimenColumns: Column[]): Match | undefined {
  const distinct = (names: string[]) => new Set(names.filter(Boolean)).size;
  const repeats = (names: string[]) => distinct(names) < names.filter(Boolean).length;
  if (!repeats(match.ours) || !repeats(match.theirs)) return undefined;
  const extended = (names: string[], { text, values }: Column) =>
    names.map((name, i) => name && `${name}\n${values?.[i] ?? text[i].toLowerCase()}`);
  let refined = match;
  for (const column of sheet.columns) {
    const partner = specimenColumns.find(({ name }) => isNamed(name, column.name));
    if (!partner) continue;
    const { key } = refined;
    const [ours, theirs] = [extended(refined.ours, partner), extended(refined.theirs, column)];
    if (
      distinct(theirs) === distinct(refined.theirs) ||
      !isConvincing({ key, ours, theirs, shared: sharedBy(ours, theirs) })
    )
      continue;
    const names = key.names.map((name, row) => `${name} ${column.text[row]}`);
    refined = { key: { columns: [...key.columns, column.name], names }, ours, theirs };
  }
  return repeats(refined.theirs) ? undefined : refined;
}
