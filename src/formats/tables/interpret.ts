import { range } from 'd3-array';
import type { Column } from '../../datasets/dataset';
import { listed } from '../../support/words';
import { isFixedTrait, isGrouping, isIdName } from '../idNames';
import { decimalMarkOf } from '../numbers';
import type { ReadOptions } from '../options';
import type { Batch, Part, Sheet } from '../reader';
import { SHOWN_ROWS, type ColumnReading, type FileReading } from '../reading';
import type { Layout } from '../roles';
import { statedRoles } from '../statements';
import { columnOf, countsUp, madeUnique, namesIn, readingOf, type Table } from '../table';
import { arranged, geometryOf, ignore, type Geometry, type RoledTable } from './geometry';
import { checkNotSideBySide, columnsWith } from './ids';
import { longSpecimens, perSpecimen } from './long';
import { signalIn } from './signal';
import { isSummaryLabel } from './summaries';
import { wideSpecimens } from './wide';

/** A table with the roles that the user stated, and without the columns that hold nothing of use. */
function withStatedRoles(file: string, table: Table, options: ReadOptions): RoledTable {
  const { header, rows } = table;
  const names = madeUnique(header.map((name, k) => name || `column ${k + 1}`));
  const stated = statedRoles(options, file, names);
  const roled: RoledTable = { ...table, file, names, stated, roles: [...stated], notes: [] };
  // R and pandas number the rows in a column with no name. To join on it would be to join by order.
  const first =
    /^(|Unnamed: 0)$/.test(header[0]) && header.some(Boolean) ? rows.map((row) => Number(row[0] || NaN)) : [];
  if (first[0] <= 1 && countsUp(first)) ignore(roled, [0], 'row numbers');
  ignore(
    roled,
    range(header.length).filter((k) => header[k] === '' && rows.every((row) => row[k] === '')),
    'empty',
  );
  return roled;
}

function covariateAt(table: RoledTable, k: number, { dateOrder }: ReadOptions): Column {
  const role = table.roles[k] === 'id' && isIdName(table.header[k]) ? 'id' : table.stated[k];
  return {
    ...columnOf(table, k, role === 'coordinate' || role === 'landmark' ? undefined : role, dateOrder),
    name: table.names[k],
  };
}

/** The columns that are, or could be, covariates. */
const covariateColumns = ({ roles }: RoledTable): number[] =>
  range(roles.length).filter(
    (k) => roles[k] !== 'coordinate' && roles[k] !== 'landmark' && roles[k] !== 'ignored',
  );

function batchOf(table: RoledTable, geometry: Geometry, options: ReadOptions, reading: FileReading): Batch {
  const { file, names, roles } = table;
  for (const k of geometry.columns) roles[k] = 'coordinate';
  const order = options.coordinateOrder ?? (geometry.points ? undefined : 'xyxy');
  Object.assign(reading.table ?? {}, {
    layout: geometry.layout,
    order: geometry.layout === 'wide' ? order : undefined,
  });
  const arrangement = arranged(table, geometry, options);
  const { indices, dimensions } = arrangement;
  Object.assign(reading.table ?? {}, { dimensions });
  // An ID such as 3.50 must not cast doubt on the decimal commas of the coordinates.
  if (table.mark === 'either') {
    const mark = decimalMarkOf(table.rows.map((row) => indices.map((k) => row[k])));
    if (mark !== 'unknown') table.mark = mark;
  }
  const used = new Set(indices);
  for (const k of geometry.columns)
    if (!used.has(k)) [roles[k], table.notes[k]] = ['ignored', 'the landmarks are read as 2D'];

  const long = geometry.layout === 'long' ? longSpecimens(table, indices, options) : undefined;
  const specimens = long?.specimens ?? wideSpecimens(table, arrangement);
  if (long?.yDown && specimens.length === 1)
    ignore(table, columnsWith(table, undefined), 'a measurement of ImageJ');
  const keys = columnsWith(table, 'id');
  // Where IDs restart in each group, the ID alone is no subject.
  const restarts = keys.some((k) => isFixedTrait(names[k]) || isGrouping(names[k]));
  const columns = covariateColumns(table).flatMap((k) => {
    const read = (rows: RoledTable) => covariateAt(rows, k, options);
    const column = long ? perSpecimen(table, k, read, long.members) : read(table);
    if (!column) ignore(table, [k], 'it differs from landmark to landmark');
    return column ? { ...column, ...(restarts && keys.includes(k) && { isSubject: false }) } : [];
  });
  const suspects = specimens.flatMap(({ id }) => (!long && id && isSummaryLabel(id) ? id : []));
  return {
    file,
    kind: dimensions === 1 ? 'bases' : 'landmarks',
    dimensions,
    specimens,
    columns,
    idColumn: keys.length === 1 ? names[keys[0]] : undefined,
    yDown: long?.yDown,
    system: geometry.system,
    warnings:
      suspects.length > 0
        ? [
            `Rows named ${listed(suspects, 3)} were read as specimens, since their values do not summarise the others.`,
          ]
        : [],
  };
}

function sheetOf(table: RoledTable, options: ReadOptions, reading: FileReading): Sheet {
  Object.assign(reading.table ?? {}, { layout: 'covariates' });
  const kept = range(table.names.length).filter((k) => table.roles[k] !== 'ignored');
  for (const k of kept)
    if (table.roles[k] === 'coordinate' || table.roles[k] === 'landmark') table.roles[k] = undefined;
  return {
    file: table.file,
    columns: kept.map((k) => covariateAt(table, k, options)),
    spellings: kept.map((k) => namesIn(table, k)),
    keys: columnsWith(table, 'id').map((k) => table.names[k]),
    lines: table.lines,
    reading,
  };
}

function columnReadings(table: RoledTable, read: Column[], options: ReadOptions): ColumnReading[] {
  const covariates = new Map(read.map((column) => [column.name, column]));
  // Where reading stopped early, the first rows stand for the table.
  const top = { ...table, rows: table.rows.slice(0, 50) };
  return table.names.map((name, k) => {
    const role = table.roles[k];
    if (role && role !== 'number' && role !== 'date') return { name, role, note: table.notes[k] };
    const column = covariates.get(name) ?? covariateAt(top, k, options);
    const whole = column.text.length === table.rows.length;
    const found = readingOf(column, whole ? table.rows.map((row) => row[k]) : undefined);
    return { ...found, role: role ?? found.role };
  });
}

/** What a table holds: a signal, specimens, or covariates to be joined. The reading gets its columns, even after an error. */
export function interpret(
  found: Table,
  layout: Layout | undefined,
  options: ReadOptions,
  reading: FileReading,
): Part {
  const table = withStatedRoles(reading.name, found, options);
  reading.rows = table.rows
    .slice(0, SHOWN_ROWS)
    .map((cells, k) => ({ line: table.lines[k], cells: cells.slice(0, table.names.length) }));
  let columns: Column[] = [];
  try {
    checkNotSideBySide(table);
    const signal = options.clips && layout !== 'covariates' ? signalIn(table) : undefined;
    if (signal) return signal;
    const geometry = options.clips ? undefined : geometryOf(table, layout, options);
    const part = geometry ? batchOf(table, geometry, options, reading) : sheetOf(table, options, reading);
    columns = part.columns ?? [];
    return part;
  } finally {
    reading.columns = columnReadings(table, columns, options);
  }
}
