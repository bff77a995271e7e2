import { greatest, group, pairs, range } from 'd3-array';
import { pickRows, type Column } from '../datasets/dataset';
import { InputError, Question, within } from '../support/errors';
import { checkSize } from '../support/limits';
import { bounds, indicesWhere } from '../support/numbers';
import { coordinateIn } from './coordinates';
import { isMissing } from './numbers';
import type { ReadOptions } from './options';
import { stemOf, type Batch } from './reader';
import { columnOf, type Table } from './table';

const LANDMARK =
  /^(landmark|lm|point|pt|coord|coordinate|node|vertex|marker)s?([ ._-]?(id|no|number|name|index))?$/i;
const SPECIMEN =
  /^((specimen|sample|individual|subject|image|file)([ ._-]?(id|no|number|name))?|id|slice|label|name)$/i;

/** The columns of x, y and perhaps z: by name, or all of them under a header that a program made up. */
function axesOf({ header }: Table): number[] | undefined {
  const named = ['x', 'y', 'z'].map((axis) =>
    header.findIndex((name) => name.replace(/\s*[([].*/, '').toLowerCase() === axis),
  );
  if (named[0] >= 0 && named[1] >= 0) return named.filter((index) => index >= 0);
  const madeUp = header.every((name) => /^(\.{3}|v|column ?)\d$/i.test(name));
  return madeUp && (header.length === 2 || header.length === 3) ? range(header.length) : undefined;
}

/** The columns that together name a specimen: more than one where its number starts again in each group. */
function specimenColumns({ header, rows }: Table, others: number[], landmark: number | undefined): number[] {
  const distinct = (columns: number[]) =>
    new Set(rows.map((row) => columns.map((k) => row[k]).join('\n'))).size;
  const leavesShapes = (columns: number[]) => 2 * distinct(columns) <= rows.length;
  const keys = others
    .filter((k) => SPECIMEN.test(header[k]) && distinct([k]) > 1 && leavesShapes([k]))
    .slice(0, 1);
  while (landmark !== undefined && distinct([...keys, landmark]) < rows.length) {
    const helpful = others.filter(
      (k) => leavesShapes([...keys, k]) && distinct([...keys, k]) > distinct(keys),
    );
    if (helpful.length === 0) break;
    keys.push(greatest(helpful, (k) => distinct([...keys, k, landmark])) ?? helpful[0]);
  }
  return keys.toSorted((a, b) => a - b);
}

/** A column that cuts every specimen's rows into runs of about one length. They may be specimens, or parts of one. */
function dividerOf({ rows }: Table, others: number[], members: number[][]): number | undefined {
  const divides = (k: number, own: number[]) => {
    const starts = indicesWhere(own.length, (i) => i === 0 || rows[own[i]][k] !== rows[own[i - 1]][k]);
    const [shortest, longest] = bounds(pairs([...starts, own.length], (from, to) => to - from));
    return starts.length > 1 && shortest >= 3 && longest <= 1.2 * shortest;
  };
  return others.find((k) => members.every((own) => divides(k, own)));
}

/** A column's value for each specimen, from whichever of its rows give one; none if it belongs to the landmarks. */
function covariateOf(table: Table, k: number, members: [string, number[]][]): Column | undefined {
  const { rows, lines } = table;
  const isGiven = (row: number) => !isMissing(rows[row][k]);
  const firsts = members.map(([, own]) => own.find(isGiven) ?? own[0]);
  const conflicts = members.flatMap(([id, own], i) => {
    const row = own.find((one) => isGiven(one) && rows[one][k] !== rows[firsts[i]][k]);
    return row === undefined
      ? []
      : `specimen ${id} has “${rows[firsts[i]][k]}”, and on line ${lines[row]} “${rows[row][k]}”.`;
  });
  if (2 * conflicts.length > members.length) return undefined;
  const column = pickRows(columnOf(table, k), firsts);
  return conflicts.length > 0 ? { ...column, values: undefined, flaw: conflicts[0] } : column;
}

/** A table with a landmark in each row, of one specimen or of many. */
export function longBatch(file: string, table: Table, { runs }: ReadOptions): Batch | undefined {
  const { header, rows, lines, mark } = table;
  const axes = axesOf(table);
  if (!axes) return undefined;
  const rest = range(header.length).filter((k) => !axes.includes(k) && header[k] !== '');
  const landmark = rest.find((k) => LANDMARK.test(header[k]));
  const others = rest.filter((k) => k !== landmark);
  const keys = specimenColumns(table, others, landmark);
  const grouped = () => [...group(range(rows.length), (row) => keys.map((k) => rows[row][k]).join(' '))];
  let members = grouped();
  // With no landmark numbers, nothing says where one specimen ends.
  while (landmark === undefined && runs !== 'parts') {
    const divider = dividerOf(
      table,
      others,
      members.map(([, own]) => own),
    );
    if (divider === undefined) break;
    if (!runs)
      throw new Question(
        'runs',
        `the runs of rows with one ${header[divider]} could be specimens, or parts of a specimen.`,
      );
    keys.push(divider);
    members = grouped();
  }

  // Landmarks match by name, so a specimen's rows may come in any order, and one that lacks a row lacks that landmark.
  const names = landmark === undefined ? [] : [...new Set(rows.map((row) => row[landmark]))];
  const numberOf = (name: string) => Number(name.replace(/^[a-z][a-z ._-]*/i, ''));
  const stems = new Set(names.map((name) => name.replace(/[\d.]+$/, '')));
  if (stems.size === 1 && names.every((name) => Number.isFinite(numberOf(name))))
    names.sort((a, b) => numberOf(a) - numberOf(b));
  const places = new Map(names.map((name, k) => [name, k]));
  checkSize(members.length, names.length, axes.length);

  const specimens = members.map(([key, own]) => {
    const id = key || stemOf(file);
    const coordinates = new Float64Array((names.length || own.length) * axes.length).fill(NaN);
    const seen = new Set<number>();
    own.forEach((row, order) =>
      within(
        () => `line ${lines[row]}, specimen ${id}`,
        () => {
          const place = landmark === undefined ? order : (places.get(rows[row][landmark]) ?? order);
          if (seen.has(place))
            throw new InputError(
              `landmark ${names[place]} appears twice. Add a column that tells the specimens apart.`,
            );
          seen.add(place);
          axes.forEach(
            (column, axis) =>
              (coordinates[place * axes.length + axis] = coordinateIn(rows[row][column], mark)),
          );
        },
      ),
    );
    return { id, coordinates };
  });

  const covariates = members.length > 1 ? others.filter((k) => keys.length > 1 || !keys.includes(k)) : [];
  const columns = covariates.flatMap((k) => covariateOf(table, k, members) ?? []);
  // ImageJ's results table has these columns, and measures y from the top.
  const yDown = header.some((name) => /^(XM|Slice|Area)$/.test(name));
  return { file, kind: 'landmarks', dimensions: axes.length, specimens, columns, yDown };
}
