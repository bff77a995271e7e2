import { group, range } from 'd3-array';
import { pickRows, type Column } from '../datasets/dataset';
import { Question, withContext } from '../support/errors';
import { counted, listed } from '../support/words';
import { withoutCodes } from './codes';
import { isNamed, matchOf, matchWithVisits, pairByOrder } from './match';
import type { ReadOptions } from './options';
import { shortName, type Sheet } from './reader';
import { Ambiguity, type JoinReading } from './reading';
import { madeUnique } from './table';

/** A table's columns in the specimens' order. Its reading gets the pairs, and the rows that have no specimen. */
function joinSheet(
  sheet: Sheet,
  specimenColumns: Column[],
  nameLists: string[][],
  ids: string[],
  options: ReadOptions,
) {
  const match = matchOf(sheet, nameLists, ids, options);
  const withVisits = matchWithVisits(match, sheet, specimenColumns);
  const { key, ours, theirs } = withVisits ?? match;
  const rowsOf = group(range(theirs.length), (row) => theirs[row]);
  rowsOf.delete('');
  const lineOf = (row: number) => sheet.lines?.[row] ?? row + 1;
  const join: JoinReading = {
    keys: key.columns,
    pairs: ids.flatMap((specimen, i) =>
      (rowsOf.get(ours[i]) ?? [])
        .slice(0, 1)
        .map((row) => ({ specimen, line: lineOf(row), name: key.names[row] })),
    ),
    unpaired: ids.filter((_, i) => !rowsOf.has(ours[i])),
    repeats: [],
  };
  const known = new Set(ours);
  const spare = range(theirs.length).filter((row) => theirs[row] === '' || !known.has(theirs[row]));
  const { reading } = sheet;
  if (reading) {
    reading.join = join;
    reading.columns = reading.columns.map((column) =>
      key.columns.includes(column.name) && column.role !== 'subject'
        ? { name: column.name, role: 'id' }
        : column,
    );
    for (const row of spare)
      reading.skipped.push({
        what: `line ${lineOf(row)} (${key.names[row] || 'no name'})`,
        reason: 'no specimen has this name',
      });
  }

  const unmatched = `${join.unpaired.length} of ${ids.length} specimens have no row`;
  const conflicts = new Set<string>();
  const rowFor = (column: Column, name: string) => {
    const rows = rowsOf.get(name) ?? [-1];
    if (rows.every((row) => column.text[row] === column.text[rows[0]])) return rows[0];
    conflicts.add(key.names[rows[0]]);
    if (options.blankConflicts) return -1;
    const times = rows.length === 2 ? 'twice' : `${rows.length} times`;
    const message = `${key.names[rows[0]]} appears ${times} with different values of ${column.name}${join.unpaired.length > 0 ? `; also, ${unmatched}` : ''}.`;
    // The same names in the same order are probably each subject's visits.
    if (ours.length === theirs.length && ours.every((one, i) => one === theirs[i]))
      throw new Ambiguity('blankConflicts', message, [
        pairByOrder(sheet.file),
        { label: 'Leave those values blank', change: { blankConflicts: true } },
      ]);
    throw new Question('blankConflicts', message);
  };
  const file = shortName(sheet.file);
  // The parts of a key are covariates too, unless the specimens have them already.
  const keepsKey = key.columns.length > 1 && !withVisits;
  const columns = sheet.columns
    .filter(({ name, isSubject }) => isSubject || keepsKey || !key.columns.includes(name))
    .map((column) => ({
      ...pickRows(
        column,
        ours.map((name) => rowFor(column, name)),
      ),
      flaw: column.flaw && `in ${file}, ${column.flaw}`,
    }));

  const strangers = spare.map((row) => key.names[row] || `line ${lineOf(row)}`);
  const warnings = [
    spare.length > 0 && `${file} has ${counted(spare.length, 'row')} with no specimen: ${listed(strangers)}.`,
    conflicts.size > 0 &&
      `${file} gives different values for ${listed([...conflicts])}, which were left blank.`,
  ].filter((warning) => warning !== false);
  const how =
    key.columns.length === 0
      ? 'by row order'
      : `on its ${key.columns.length > 1 ? 'columns' : 'column'} ${listed(key.columns)}`;
  return { file: sheet.file, join, columns, warnings, repair: `${file} was joined ${how}.` };
}

type Joined = ReturnType<typeof joinSheet>;

/** Names the specimens that have no row in a table, nor in another with its columns, as on a sheet for each sex. */
function unpairedWarning({ file, join, columns }: Joined, all: Joined[], count: number): string[] {
  const alike = all
    .filter((other) => columns.every(({ name }) => other.columns.some((one) => isNamed(one.name, name))))
    .map((other) => new Set(other.join.unpaired));
  const unpaired = join.unpaired.filter((id) => alike.every((absent) => absent.has(id)));
  return unpaired.length > 0
    ? [`In ${shortName(file)}, ${unpaired.length} of ${count} specimens have no row: ${listed(unpaired)}.`]
    : [];
}

/** Two columns of one name as one, unless they give some specimen different values. */
function merged(first: Column, second: Column): Column | undefined {
  const agree = (i: number) =>
    first.values && second.values ? first.values[i] === second.values[i] : first.text[i] === second.text[i];
  if (!first.values !== !second.values || first.text.some((cell, i) => cell && second.text[i] && !agree(i)))
    return undefined;
  return {
    ...first,
    text: first.text.map((cell, i) => cell || second.text[i]),
    values: first.values?.map((value, i) => (first.text[i] ? value : (second.values?.[i] ?? NaN))),
    flaw: first.flaw ?? second.flaw,
    isSubject: second.isSubject ?? first.isSubject,
  };
}

/** Categories such as Male and male were probably meant as one. They stay as typed. */
function spellingWarning({ name, text, values }: Column): string[] {
  const levels = values ? [] : [...new Set(text)];
  const plainly = (level: string) => level.normalize('NFKC').toLowerCase().replace(/\.$/, '');
  const alike = [...group(levels, plainly).values()].find((spellings) => spellings.length > 1);
  return alike ? [`In ${name}, ${listed(alike.map((level) => `“${level}”`))} are different categories.`] : [];
}

/**
 * The specimens' own columns, then each table's in the specimens' order. Tables that share a column fill it together.
 * `sourcesOf` gives the files that one of the specimens' own columns came from.
 */
export function joinSheets(
  sheets: Sheet[],
  specimenColumns: Column[],
  nameLists: string[][],
  ids: string[],
  options: ReadOptions,
  sourcesOf: (column: string) => string[] = () => [],
) {
  const { join } = options;
  const names = sheets.flatMap(({ columns }) => columns.map(({ name }) => name));
  if (join !== undefined && sheets.length > 0 && !names.some((name) => isNamed(name, join)))
    throw new Question('role', `No table has a column ${join}.`);

  const warnings: string[] = [];
  const results = sheets.flatMap((sheet) => {
    try {
      return joinSheet(sheet, specimenColumns, nameLists, ids, options);
    } catch (error) {
      const unrelated = error instanceof Question && error.option === 'join';
      if (!unrelated || !sheet.mayBeNotes) throw withContext(sheet.file, error);
      Object.assign(sheet.reading ?? {}, {
        role: 'ignored',
        reason: 'it has no coordinates, and does not name the specimens',
      });
      return [];
    }
  });

  const columns = [...specimenColumns];
  const sources = specimenColumns.flatMap((column) =>
    sourcesOf(column.name).map((file) => ({ file, column })),
  );
  for (const result of results) {
    const absent = new Set(result.join.unpaired);
    for (const column of result.columns) {
      result.join.repeats.push(
        ...sources
          .filter(
            (source) =>
              isNamed(source.column.name, column.name) &&
              source.column.text.some((cell, i) => cell && !absent.has(ids[i])),
          )
          .map((source) => ({ file: source.file, column: source.column.name })),
      );
      sources.push({ file: result.file, column });
      const at = columns.findIndex(({ name }) => isNamed(name, column.name));
      const both = at < 0 ? undefined : merged(columns[at], column);
      if (both) columns[at] = both;
      else columns.push(column);
      if (at >= 0 && !both)
        warnings.push(
          `${shortName(result.file)} disagrees with an earlier file about ${column.name}. Both columns were kept.`,
        );
    }
  }
  const cleaned = columns.map(withoutCodes);
  const unique = madeUnique(columns.map(({ name }) => name));
  return {
    columns: cleaned.map(({ column }, k) => ({ ...column, name: unique[k] })),
    warnings: [
      ...results.flatMap((result) => [...unpairedWarning(result, results, ids.length), ...result.warnings]),
      ...cleaned.flatMap((part) => part.warnings),
      ...warnings,
      ...columns.flatMap(spellingWarning),
    ],
    repairs: results.map(({ repair }) => repair),
  };
}
