import { range } from 'd3-array';
import type { ReadOptions } from './options';
import type { Layout, Role } from './roles';

// What the user states about files is a list of short texts, the same in the app, the module and the command:
//   [FILE:]COLUMNS=ROLE   COLUMNS is a name, #3 for the third column, or FIRST..LAST
//   [FILE:]VALUE          for a layout, or a line's number
// Without FILE, a statement is about every table. Of two statements about one thing, the later wins.

const anchored = (path: string): string => `/${path.replace(/^\.?\//, '').replace(/\/$/, '')}/`;

/** Whether `scope` is the file, or a folder, archive or workbook that holds it. It may have one *, and a leading / anchors it. */
export function covers(scope: string, file: string): boolean {
  const [path, pattern] = [anchored(file), anchored(scope)];
  const star = pattern.indexOf('*');
  const [head, tail] = star < 0 ? [pattern, ''] : [pattern.slice(0, star), pattern.slice(star + 1)];
  const at = path.indexOf(head);
  return (scope.startsWith('/') ? at === 0 : at >= 0) && path.includes(tail, at + head.length);
}

/** Each way to cut a text in two at a separator, which the names on either side may hold too. */
const cutsOf = (text: string, separator: string): [string, string][] =>
  range(text.length)
    .filter((at) => text.startsWith(separator, at))
    .map((at) => [text.slice(0, at), text.slice(at + separator.length)]);

/** Whether a statement starts with a scope that covers the file. */
export const isAbout = (statement: string, file: string): boolean =>
  cutsOf(statement, ':').some(([scope]) => covers(scope, file));

/** The values that statements of the form [FILE:]VALUE give to one file. */
export const valuesFor = (statements: string[] | undefined, file: string): string[] =>
  (statements ?? []).flatMap((statement) => {
    const at = statement.lastIndexOf(':');
    return at < 0 || covers(statement.slice(0, at), file) ? statement.slice(at + 1) : [];
  });

function columnAt(selector: string, names: string[]): number {
  if (names.includes(selector)) return names.indexOf(selector);
  const place = /^#\d+$/.test(selector) ? Number(selector.slice(1)) : 0;
  if (place > 0 && place <= names.length) return place - 1;
  return names.findIndex((name) => name.toLowerCase() === selector.toLowerCase());
}

function columnsAt(selector: string, names: string[]): number[] {
  const single = columnAt(selector, names);
  if (single >= 0) return [single];
  const ends = cutsOf(selector, '..')
    .map((pair) => pair.map((end) => columnAt(end, names)))
    .find((pair) => !pair.includes(-1));
  return ends ? range(Math.min(...ends), Math.max(...ends) + 1) : [];
}

/** The columns of one file that a statement of a role is about. */
export function columnsMeant(statement: string, file: string, names: string[], anyFile = false): number[] {
  const subject = statement.slice(0, statement.lastIndexOf('='));
  const scoped = cutsOf(subject, ':').flatMap(([scope, rest]) =>
    anyFile || covers(scope, file) ? rest : [],
  );
  return (
    [subject, ...scoped].map((selector) => columnsAt(selector, names)).find((found) => found.length > 0) ?? []
  );
}

/** The role of each column, where the user has stated one. New samples take the roles stated for the fitted data's files. */
export function statedRoles(
  { role = [], whole }: ReadOptions,
  file: string,
  names: string[],
): (Role | undefined)[] {
  const roles = names.map((): Role | undefined => undefined);
  for (const statement of role)
    for (const k of columnsMeant(statement, file, names, whole))
      roles[k] = statement.slice(statement.lastIndexOf('=') + 1) as Role;
  return roles;
}

export const statedLayout = ({ layout }: ReadOptions, file: string): Layout | undefined =>
  valuesFor(layout, file).at(-1) as Layout | undefined;

/** The statements that give a role to some columns of a file, with a range for each run of neighbours. */
export function roleStatements(scope: string, names: string[], columns: number[], role: Role): string[] {
  const selector = (k: number) => (/^#|\.\.|^\.|\.$/.test(names[k]) ? `#${k + 1}` : names[k]);
  const chosen = new Set(columns);
  const sorted = [...chosen].toSorted((a, b) => a - b);
  const lasts = sorted.filter((k) => !chosen.has(k + 1));
  return sorted
    .filter((k) => !chosen.has(k - 1))
    .map((first, run) => {
      const span = first === lasts[run] ? selector(first) : `${selector(first)}..${selector(lasts[run])}`;
      return `${scope}:${span}=${role}`;
    });
}

/** The options with an answer's: its statements come after those already made. */
export const withAnswer = <Options extends ReadOptions>(options: Options, change: ReadOptions): Options => ({
  ...options,
  ...Object.fromEntries(
    Object.entries(change).map(([key, value]) => [
      key,
      Array.isArray(value)
        ? [...((options[key as keyof ReadOptions] as string[] | undefined) ?? []), ...value]
        : value,
    ]),
  ),
});
