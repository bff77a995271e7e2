import { group, range } from 'd3-array';
import { looksLikeTime } from '../dates';
import { isFixedTrait, isGrouping, isIdName } from '../idNames';
import { looksNumeric } from '../numbers';
import { Ambiguity } from '../reading';
import type { Role } from '../roles';
import { roleStatements } from '../statements';
import { namesAll, namesIn } from '../table';
import type { RoledTable } from './geometry';

export const columnsWith = ({ roles }: RoledTable, role: RoledTable['roles'][number]): number[] =>
  range(roles.length).filter((k) => roles[k] === role);

/** Each row's name under some columns together. */
export function keysUnder(table: RoledTable, columns: number[]): string[] {
  const parts = columns.map((k) => namesIn(table, k));
  return table.rows.map((_, row) =>
    parts
      .map((part) => part[row])
      .filter(Boolean)
      .join(' '),
  );
}

/** The columns within which IDs start again, as when each strain is numbered from 1. */
function restartsOf(table: RoledTable, id: number): number[] {
  const { file, names, rows } = table;
  if (namesAll(rows.map((row) => row[id]))) return [];
  const repeated = [...group(rows, (row) => row[id]).values()].filter((alike) => alike.length > 1);
  const varying = columnsWith(table, undefined).filter(
    (k) =>
      2 * repeated.filter((alike) => new Set(alike.map((row) => row[k]).filter(Boolean)).size > 1).length >
      repeated.length,
  );
  const fixed = varying.filter((k) => isFixedTrait(names[k]));
  const doubtful = varying.find((k) => isGrouping(names[k]));
  if (fixed.length > 0 || doubtful === undefined) return fixed;
  throw new Ambiguity(
    'role',
    `the same ${names[id]} appears in more than one ${names[doubtful]}. Those rows could be one subject, or several.`,
    [
      {
        label: `Numbering restarts in each ${names[doubtful]}`,
        change: { role: roleStatements(file, names, [doubtful, id], 'id') },
      },
      { label: 'They are one subject', change: { role: roleStatements(file, names, [id], 'id') } },
    ],
  );
}

/** Two columns with one name for IDs, which disagree, are two tables side by side. Their rows do not go together. */
export function checkNotSideBySide({ file, header, names, rows, stated }: RoledTable): void {
  const first = header.findIndex((name, k) => isIdName(name) && stated[k] !== 'ignored');
  const second = header.findIndex(
    (name, k) => k > first && !stated[k] && name.toLowerCase() === header[first]?.toLowerCase(),
  );
  if (second < 0 || rows.every((row) => row[second] === '' || row[first] === row[second])) return;
  const stating = (columns: number[], role: Role) => ({ role: roleStatements(file, names, columns, role) });
  throw new Ambiguity(
    'role',
    `it has two columns ${header[first]} that disagree, so it may be two tables side by side. To use both, put each in a file or sheet by itself.`,
    [
      { label: 'Use the left one', change: stating(range(second, header.length), 'ignored') },
      { label: 'Use the right one', change: stating(range(second), 'ignored') },
      { label: 'It is one table', change: stating([second], 'category') },
    ],
  );
}

/** The columns that name a wide table's specimens: one called so, or else the first with a different word in every row. */
export function idColumns(table: RoledTable): number[] {
  const { header, rows } = table;
  const stated = columnsWith(table, 'id');
  if (stated.length > 0) return stated;
  const free = columnsWith(table, undefined);
  const namesEveryRow = (k: number) => namesAll(namesIn(table, k));
  const holdsWords = (k: number) =>
    2 * rows.filter((row) => looksNumeric(row[k]) || looksLikeTime(row[k])).length <= rows.length;
  const id =
    free.find((k) => /^(specimen|sample)?[ ._-]?id$/i.test(header[k])) ??
    free.find((k) => (isIdName(header[k]) || /^label$/i.test(header[k])) && namesEveryRow(k)) ??
    free.find(
      (k) => k === 0 && header[k] === '' && (namesEveryRow(k) || header.every((name) => name === '')),
    ) ??
    free.find((k) => namesEveryRow(k) && holdsWords(k)) ??
    free.find((k) => /^catalog/i.test(header[k]) && isIdName(header[k]));
  return id === undefined ? [] : [...restartsOf(table, id), id].toSorted((a, b) => a - b);
}
