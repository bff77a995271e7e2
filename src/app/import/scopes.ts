import type { ImportOptions } from '../../formats/options';
import type { FileReading, Reading } from '../../formats/reading';
import type { Role } from '../../formats/roles';
import { columnsMeant, covers, roleStatements } from '../../formats/statements';
import { indicesWhere } from '../../support/numbers';

// Clicks become the same statements that the command line takes, so that the report's command repeats them.

function sharedStart(texts: string[][]): string[] {
  const end = texts[0].findIndex((letter, k) => texts.some((text) => text[k] !== letter));
  return texts[0].slice(0, end < 0 ? undefined : end);
}

/** The fewest scopes that cover these files and no other: a pattern such as scans/*.csv, or else their names. */
function scopesOf(files: FileReading[], reading: Reading): string[] {
  const names = new Set(files.map(({ name }) => name));
  const others = reading.filter(({ name }) => !names.has(name));
  const isExact = (scope: string) => !others.some(({ name }) => covers(scope, name));
  const letters = [...names].map((name) => Array.from(name));
  const start = sharedStart(letters);
  const end = sharedStart(letters.map((name) => name.slice(start.length).toReversed())).toReversed();
  const pattern = `${start.join('')}*${end.join('')}`;
  if (names.size > 1 && isExact(pattern) && [...names].every((name) => covers(pattern, name)))
    return [pattern];
  return [...names].map((name) => (isExact(name) ? name : `/${name}`));
}

const orNone = (statements: string[]) => (statements.length > 0 ? statements : undefined);

/** The changes of options that clicks on some files make. */
export function statementsAbout(files: FileReading[], reading: Reading, options: ImportOptions) {
  const [{ name: file, columns }] = files;
  const scopes = scopesOf(files, reading);
  const names = columns.map(({ name }) => name);
  const having = (role: Role) => indicesWhere(columns.length, (k) => columns[k].role === role);
  const isOurs = (statement: string) => scopes.some((scope) => statement.startsWith(`${scope}:`));
  const without = (statements: string[] = []) => statements.filter((statement) => !isOurs(statement));
  const replacing = (statements: string[] | undefined, value: string | number) => [
    ...without(statements),
    ...scopes.map((scope) => `${scope}:${value}`),
  ];

  /** Our stated roles with some changed, written afresh so that they never pile up. */
  function withRoles(change: (stated: (Role | undefined)[]) => void): ImportOptions {
    const stated = names.map((): Role | undefined => undefined);
    for (const statement of (options.role ?? []).filter(isOurs))
      for (const k of columnsMeant(statement, file, names))
        stated[k] = statement.replace(/^.*=/s, '') as Role;
    change(stated);
    const written = [...new Set(stated)].flatMap((role) =>
      role
        ? scopes.flatMap((scope) =>
            roleStatements(
              scope,
              names,
              indicesWhere(names.length, (k) => stated[k] === role),
              role,
            ),
          )
        : [],
    );
    return { role: orNone([...without(options.role), ...written]) };
  }

  return {
    /** Stated coordinates are all the coordinates, so adding or removing one states the rest. */
    role: (column: number, role: Role): ImportOptions => ({
      ...withRoles((stated) => {
        if (role === 'coordinate' || columns[column].role === 'coordinate')
          for (const k of having('coordinate')) stated[k] = 'coordinate';
        stated[column] = role;
      }),
      ...(role === 'id' &&
        options.byOrder && { byOrder: orNone(options.byOrder.filter((scope) => !covers(scope, file))) }),
    }),
    coordinates: (first: number, last: number) =>
      withRoles((stated) => {
        for (const k of stated.keys()) if (stated[k] === 'coordinate') stated[k] = undefined;
        stated.fill('coordinate', Math.min(first, last), Math.max(first, last) + 1);
      }),
    layout: (layout: string): ImportOptions => ({ layout: replacing(options.layout, layout) }),
    /** Another header gives the columns other names. */
    header: (line: number): ImportOptions => ({
      header: replacing(options.header, line),
      role: orNone(without(options.role)),
    }),
    byOrder: (on: boolean): ImportOptions => ({
      byOrder: orNone([
        ...(options.byOrder ?? []).filter((scope) => !covers(scope, file)),
        ...(on ? scopes : []),
      ]),
    }),
    line(line: number, keep: boolean): ImportOptions {
      const statements = scopes.map((scope) => `${scope}:${line}`);
      const [to, from] = keep ? (['keepLine', 'skipLine'] as const) : (['skipLine', 'keepLine'] as const);
      const rest = (options[from] ?? []).filter((statement) => !statements.includes(statement));
      const undoes = rest.length < (options[from]?.length ?? 0);
      return { [from]: orNone(rest), [to]: undoes ? options[to] : [...(options[to] ?? []), ...statements] };
    },
    takeOut: (): ImportOptions => ({ skip: [...(options.skip ?? []), ...scopes] }),
    putBack(): ImportOptions {
      const isTouched = (scope: string) => files.some(({ name }) => covers(scope, name));
      const touched = (options.skip ?? []).filter(isTouched);
      const staying = reading.filter(
        (other) => !files.includes(other) && touched.some((scope) => covers(scope, other.name)),
      );
      const rest = (options.skip ?? []).filter((scope) => !isTouched(scope));
      return { skip: orNone([...rest, ...(staying.length > 0 ? scopesOf(staying, reading) : [])]) };
    },
  };
}

export type Statements = ReturnType<typeof statementsAbout>;
