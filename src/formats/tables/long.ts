import { greatest, group, groups, max, mean, pairs, range } from 'd3-array';
import type { Column } from '../../datasets/dataset';
import { attempt, InputError, Question, within } from '../../support/errors';
import { checkSize } from '../../support/limits';
import { bounds, indicesWhere } from '../../support/numbers';
import { coordinateIn } from '../coordinates';
import { isIdName, isLandmarkName } from '../idNames';
import { isMissing, looksNumeric, numberIn } from '../numbers';
import type { ReadOptions } from '../options';
import { stemOf, type Specimen } from '../reader';
import type { Table } from '../table';
import { inSerialOrder } from './axes';
import { ignore, type RoledTable } from './geometry';
import { columnsWith } from './ids';

const PART_NAME =
  /^(curve|part|segment|contour|outline|patch|region|structure|type|kind)s?([ ._-]?(id|no|number|name))?$/i;

const keyOf = (row: string[], columns: number[], between = ' '): string =>
  columns.length === 1 ? row[columns[0]] : columns.map((k) => row[k]).join(between);

/** Eye and eye are one landmark, and so are 01 and 1. */
const plainLabel = (label: string): string => label.toLowerCase().replace(/^0+(?=\d)/, '');

const counts = new WeakMap<string[][], Map<string, number>>();

/** The number of different values that some columns take together. The search for keys asks again and again. */
function distinct({ rows }: Table, columns: number[]): number {
  const known = counts.get(rows) ?? new Map<string, number>();
  const count = known.get(columns.join()) ?? new Set(rows.map((row) => keyOf(row, columns, '\n'))).size;
  counts.set(rows, known.set(columns.join(), count));
  return count;
}

const rowsBy = ({ rows }: Table, columns: number[]): [string, number[]][] => [
  ...group(range(rows.length), (row) => keyOf(rows[row], columns)),
];

const askAboutRuns = ({ names }: RoledTable, k: number) =>
  new Question('runs', `the runs of rows with one ${names[k]} could be specimens, or parts of a specimen.`);

/**
 * Whether a column may tell apart the parts of a specimen, and not its visits: it is named so, or one specimen's
 * shapes differ from level to level far more than specimens do within a level.
 */
function mayBeParts(table: RoledTable, k: number, keys: number[], axes: number[]): boolean {
  const { rows, mark, names } = table;
  if (PART_NAME.test(names[k])) return true;
  if (keys.length === 0) return false;
  const runs = rowsBy(table, [...keys, k]).map(([, members]) => members);
  // Distances between successive landmarks, as shares of their sum, do not depend on position, size or rotation.
  const shapeOf = (members: number[]) => {
    const points = members.map((row) =>
      axes.map((axis) => attempt(() => numberIn(rows[row][axis], mark)) ?? NaN),
    );
    const sides = pairs(points, (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis])));
    const length = sides.length * (mean(sides) ?? 1);
    return sides.map((side) => side / length);
  };
  const spreadWithin = (columns: number[]) =>
    mean(
      [...group(runs, ([first]) => keyOf(rows[first], columns)).values()]
        .slice(0, 20)
        .flatMap((alike) =>
          pairs(alike.slice(0, 20).map(shapeOf), (a, b) =>
            a.length === b.length ? a.length * (mean(a, (side, j) => Math.abs(side - b[j])) ?? NaN) : 1,
          ),
        ),
    ) ?? NaN;
  return spreadWithin(keys) > Math.max(0.25, 4 * spreadWithin([k]));
}

/** A column that cuts every specimen's rows into runs of about one length. They may be specimens, or parts of one. */
function dividerOf(table: Table, others: number[], keys: number[]): number | undefined {
  const { rows } = table;
  const divides = (k: number, members: number[]) => {
    const starts = indicesWhere(
      members.length,
      (i) => i === 0 || rows[members[i]][k] !== rows[members[i - 1]][k],
    );
    const [shortest, longest] = bounds(pairs([...starts, members.length], (from, to) => to - from));
    return starts.length > 1 && shortest >= 3 && longest <= 1.2 * shortest;
  };
  const specimens = rowsBy(table, keys);
  return others.find((k) => specimens.every(([, members]) => divides(k, members)));
}

/** Gives the roles `id` and `landmark` to the columns that together tell every row from every other. */
function findKeys(table: RoledTable, axes: number[], { runs }: ReadOptions): void {
  const { header, rows, roles } = table;
  const free = () => columnsWith(table, undefined);
  const keys = () => columnsWith(table, 'id');
  const landmarks = () => columnsWith(table, 'landmark');
  const give = (k: number | undefined, role: 'id' | 'landmark') => k !== undefined && (roles[k] = role);
  const leavesShapes = (columns: number[]) => 2 * distinct(table, columns) <= rows.length;
  const keysStated = keys().length > 0;
  if (landmarks().length === 0)
    give(
      free().find((k) => isLandmarkName(header[k])),
      'landmark',
    );
  const splitting = (isNamed: (name: string) => boolean) =>
    free().find((k) => isNamed(header[k]) && distinct(table, [k]) > 1 && leavesShapes([k]));
  if (!keysStated)
    give(
      splitting((name) => isIdName(name) && !/^name$/i.test(name)) ??
        splitting((name) => /^(subject([ ._-]?id)?|slice|label|name)$/i.test(name)),
      'id',
    );

  // Several columns name a specimen where its number starts again in each group, or it has several visits.
  const subjects = columnsWith(table, 'subject');
  const subjectKeys: number[] = [];
  const allKeys = () => [...keys(), ...subjectKeys];
  while (landmarks().length > 0 && distinct(table, [...allKeys(), ...landmarks()]) < rows.length) {
    const known = allKeys();
    const helpful = [...subjects, ...free()].filter(
      (k) =>
        leavesShapes([...known, k]) &&
        distinct(table, [...known, k, ...landmarks()]) > distinct(table, [...known, ...landmarks()]),
    );
    const next = greatest(helpful, (k) => distinct(table, [...known, k, ...landmarks()]));
    if (next === undefined) break;
    const doubtful = mayBeParts(table, next, known, axes);
    if (doubtful && !runs) throw askAboutRuns(table, next);
    if (subjects.includes(next)) subjectKeys.push(next);
    else give(next, doubtful && runs === 'parts' ? 'landmark' : 'id');
  }
  if (landmarks().length > 0) return;

  // With no landmark numbers, nothing says where one specimen ends.
  for (
    let divider;
    runs !== 'parts' && !keysStated && (divider = dividerOf(table, free(), keys())) !== undefined;
  ) {
    if (!runs) throw askAboutRuns(table, divider);
    give(divider, 'id');
  }
  // A column of any name labels the landmarks if each specimen has each of its values once.
  const most = max(rowsBy(table, keys()), ([, members]) => members.length);
  const labels = free().find(
    (k) =>
      (keys().length > 0 || !rows.some((row) => row[k] === '' || looksNumeric(row[k]))) &&
      distinct(table, [k]) === most &&
      distinct(table, [...keys(), k]) === rows.length,
  );
  give(labels, 'landmark');
}

/** A column's value for each specimen, from whichever of its rows give one; none if it belongs to the landmarks. */
export function perSpecimen(
  table: RoledTable,
  k: number,
  read: (picked: RoledTable) => Column,
  members: [string, number[]][],
): Column | undefined {
  const { rows, lines } = table;
  const isGiven = (row: number) => !isMissing(rows[row][k]);
  const firsts = members.map(([, its]) => its.find(isGiven) ?? its[0]);
  const conflicts = members.flatMap(([id, its], i) => {
    const row = its.find((one) => rows[one][k] !== rows[firsts[i]][k] && isGiven(one));
    return row === undefined
      ? []
      : `specimen ${id || stemOf(table.file)} has “${rows[firsts[i]][k]}”, and on line ${lines[row]} “${rows[row][k]}”.`;
  });
  if (2 * conflicts.length > members.length && !table.stated[k]) return undefined;
  const picked = read({
    ...table,
    rows: firsts.map((row) => rows[row]),
    lines: firsts.map((row) => lines[row]),
  });
  return conflicts.length > 0 ? { ...picked, values: undefined, flaw: conflicts[0] } : picked;
}

/** People often write a specimen's name on its first row only. It then holds for the rows below. */
function fillNamesDown(table: RoledTable): void {
  for (const k of range(table.header.length)) {
    const isName = table.roles[k] ? table.roles[k] === 'id' : isIdName(table.header[k]);
    const written = table.rows.filter((row) => row[k] !== '').length;
    if (!isName || table.rows[0][k] === '' || 3 * written > table.rows.length) continue;
    let name = '';
    table.rows = table.rows.map((row) => row.with(k, (name = row[k] || name)));
  }
}

/** The specimens of a table that has a landmark in each row, and the rows of each. */
export function longSpecimens(table: RoledTable, axes: number[], options: ReadOptions) {
  fillNamesDown(table);
  const { file, header, rows, lines, mark } = table;
  const named = (pattern: RegExp) => indicesWhere(header.length, (k) => pattern.test(header[k]));
  // 3D Slicer writes 0, 0, 0 for a point that has not been placed.
  const defined = header.includes('locked') ? header.indexOf('defined') : -1;
  if (defined >= 0)
    ignore(table, named(/^(defined|selected|visible|locked|description)$/), 'a setting of 3D Slicer');
  // ImageJ's results table has these columns, and measures y from the top.
  const yDown = named(/^(XM|Slice|Area)$/).length > 0;
  findKeys(table, axes, options);

  const landmarks = columnsWith(table, 'landmark');
  const ids = columnsWith(table, 'id');
  const subjects = columnsWith(table, 'subject');
  const needsSubjects = subjects.length > 0 && distinct(table, [...ids, ...subjects]) > distinct(table, ids);
  const members = rowsBy(table, needsSubjects ? [...subjects, ...ids] : ids);
  // Landmarks match by name, so a specimen's rows may come in any order, and one that lacks a row lacks that landmark.
  const labelOf = (row: number) => keyOf(rows[row], landmarks);
  const written = landmarks.length > 0 ? [...new Set(range(rows.length).map(labelOf))] : [];
  const spellings = inSerialOrder(
    groups(written, plainLabel).map(([, alike]) => alike),
    ([first]) => first,
  );
  // Labels that no two specimens share, as in skull3_nasion, are matched later, like those of separate files.
  const areShared = members.length === 1 || spellings.length < rows.length;
  const places = new Map(areShared ? spellings.flatMap((alike, k) => alike.map((label) => [label, k])) : []);
  const labels = places.size > 0 ? spellings.map(([first]) => first) : undefined;
  checkSize(members.length, labels?.length ?? 0, axes.length);

  const specimens = members.map(([key, its]): Specimen => {
    const id = key || stemOf(file);
    const coordinates = new Float64Array((labels ?? its).length * axes.length).fill(NaN);
    const seen = new Set<number>();
    let row = its[0];
    within(
      () => `line ${lines[row]}, specimen ${id}`,
      () => {
        for (let order = 0; order < its.length; order++) {
          row = its[order];
          const place = places.get(labelOf(row)) ?? order;
          if (seen.has(place))
            throw new InputError(
              `landmark ${labelOf(row)} appears twice. Add a column that tells the specimens apart.`,
            );
          seen.add(place);
          if (defined >= 0 && rows[row][defined] === '0') continue;
          for (let axis = 0; axis < axes.length; axis++)
            coordinates[place * axes.length + axis] = coordinateIn(rows[row][axes[axis]], mark);
        }
      },
    );
    return { id, coordinates, labels: areShared ? labels : its.map(labelOf) };
  });
  return { specimens, members, yDown };
}
