import { group, median, range } from 'd3-array';
import { attempt, InputError, Question } from '../../support/errors';
import { bounds } from '../../support/numbers';
import { counted, listed } from '../../support/words';
import { isMissing, looksNumeric, numberIn } from '../numbers';
import type { ReadOptions } from '../options';
import { dimensionsOf, type Batch } from '../reader';
import { Ambiguity } from '../reading';
import type { Layout, Role } from '../roles';
import { roleStatements } from '../statements';
import { countsUp, type Table } from '../table';
import { inSerialOrder, isWhole, namedAxes, serialOf, type NamedPoint } from './axes';

/** A table while its columns get their roles. */
export interface RoledTable extends Table {
  file: string;
  /** Unique, and never empty. */
  names: string[];
  stated: (Role | undefined)[];
  /** The stated roles, and those guessed so far, with why a column is ignored. */
  roles: (Role | undefined)[];
  notes: (string | undefined)[];
}

/** Which columns of a table are coordinates. */
export interface Geometry {
  layout: 'wide' | 'long';
  columns: number[];
  /** Where the columns' names say which landmark and axis each is. */
  points?: NamedPoint[];
  /** Whether they are called x1, x2, x3…, which is a line unless the user says otherwise. */
  line?: boolean;
  system?: Batch['system'];
}

export function ignore(table: RoledTable, columns: number[], reason: string): void {
  for (const k of columns) if (!table.roles[k]) [table.roles[k], table.notes[k]] = ['ignored', reason];
}

const columnsOf = (points: NamedPoint[]): number[] =>
  points.flatMap(({ columns }) => columns.filter((k) => k !== undefined));

const sampleOf = ({ rows, mark }: Table, k: number): number[] =>
  rows.slice(0, 100).map((row) => attempt(() => numberIn(row[k], mark)) ?? NaN);

const isFractional = (table: Table, k: number): boolean => sampleOf(table, k).some((value) => value % 1);

function holdsNumbers({ rows }: Table, k: number): boolean {
  let balance = 0;
  for (const row of rows.slice(0, 9)) if (!isMissing(row[k])) balance += looksNumeric(row[k]) ? 1 : -1;
  return balance >= 0;
}

const fromPoints = (points: NamedPoint[]): Geometry => ({
  layout: points.length > 1 ? 'wide' : 'long',
  columns: columnsOf(points),
  points: inSerialOrder(points, ({ name }) => name),
});

/** Beside numbered landmarks, a named pair such as site_x and site_y is a covariate if it lies far from them. */
function checkStrays(table: RoledTable, landmarks: NamedPoint[], strays: NamedPoint[]): void {
  const [low, high] = bounds(columnsOf(landmarks.slice(0, 50)).flatMap((k) => sampleOf(table, k)));
  const near = strays.filter((point) =>
    columnsOf([point]).every(
      (k) => !sampleOf(table, k).some((value) => value < 2 * low - high || value > 2 * high - low),
    ),
  );
  if (near.length > 0) throw askAboutPairs(table, landmarks, near, 'numbered');
}

/** Among named landmarks, the pairs that may be none: a centroid, or map coordinates far from all the rest. */
function checkNamed(table: RoledTable, points: NamedPoint[]): void {
  if (points.length < 4) return;
  const places = points.map(({ columns }) =>
    [0, 1].map((axis) => median(sampleOf(table, columns[axis] ?? 0)) ?? NaN),
  );
  const middle = [0, 1].map((axis) => median(places, (place) => place[axis]) ?? NaN);
  const distances = places.map(([x, y]) => Math.hypot(x - middle[0], y - middle[1]));
  const usual = median(distances) ?? NaN;
  const doubtful = points.filter(
    ({ name }, k) => /^(centroid|mean)$/i.test(name) || distances[k] > 20 * usual,
  );
  if (doubtful.length > 0)
    throw askAboutPairs(
      table,
      points.filter((point) => !doubtful.includes(point)),
      doubtful,
      'other',
    );
}

function askAboutPairs(
  table: RoledTable,
  landmarks: NamedPoint[],
  doubtful: NamedPoint[],
  kind: 'numbered' | 'other',
) {
  const stating = (points: NamedPoint[], role: Role) => ({
    role: roleStatements(table.file, table.names, columnsOf(points), role),
  });
  return new Ambiguity(
    'role',
    `beside its ${kind} landmarks, ${listed(
      columnsOf(doubtful).map((k) => table.names[k]),
      6,
    )} could be landmarks too, or covariates.`,
    [
      { label: 'Landmarks', change: stating([...landmarks, ...doubtful], 'coordinate') },
      { label: 'Covariates', change: stating(doubtful, 'number') },
    ],
  );
}

/** Columns whose names pair up by axis: x1 and y1, tip_x and tip_y, or x and y alone. */
function byAxisNames(table: RoledTable, free: string[]): Geometry | undefined {
  const points = namedAxes(free) ?? [];
  const series = [...group(points, ({ name }) => serialOf(name)?.series)].flatMap(([key, members]) =>
    key !== undefined && members.length > 1 && members.some(isWhole) ? [members] : [],
  );
  const numbered = new Set(series.flat());
  const named = points.filter((point) => isWhole(point) && !numbered.has(point));
  const plain = named.find(({ name }) => name === '');
  // pandas and R number repeated names from the second: x, y, x.1, y.1.
  const renamed = plain && /^[xyz]\.1$/i.test(free[columnsOf([plain]).length + columnsOf([plain])[0]] ?? '');
  if (numbered.size > named.length && !renamed) {
    checkStrays(table, [...numbered], named);
    return fromPoints(points.filter((point) => numbered.has(point)));
  }
  if (plain && !renamed) return fromPoints([plain]);
  const all = points.filter((point) => isWhole(point) || numbered.has(point));
  if (numbered.size === 0) checkNamed(table, all);
  return all.length === 1 || all.length > 2 || numbered.size > 0 ? fromPoints(all) : undefined;
}

/** 3D Slicer's table of control points names its axes by the system that they are in. */
function bySlicerNames(free: string[]): Geometry | undefined {
  const system = (['LPS', 'RAS'] as const).find((axes) =>
    `,${free.join()},`.includes(`,${axes.toLowerCase().split('').join()},`),
  );
  if (!system || !free.includes('label')) return undefined;
  const first = free.indexOf(system[0].toLowerCase());
  return { layout: 'long', columns: range(first, first + 3), system };
}

/** Names that only count the coordinates: MorphoJ's RawCoord1, R's V1 and X1, readr's ...1, or pandas' 0. */
function byCountingNames(table: RoledTable, free: string[]): Geometry | undefined {
  const stemOf = (k: number) =>
    /^([a-z]*coord|[vx]|column|\.{3}|(?=\d{1,3}$))[ ._-]?\d+$/i.exec(free[k])?.[1].toLowerCase();
  const blocks = [...group(range(free.length), stemOf)].filter(
    ([stem, columns]) =>
      stem !== undefined && columns.length > 1 && (stem !== '' || Number(free[columns[0]]) <= 1),
  );
  const [stem, columns] = blocks.find(([name]) => name?.startsWith('raw')) ?? blocks.at(0) ?? [];
  if (!columns) return undefined;
  const ordered = inSerialOrder(columns, (k) => free[k]);
  if (stem === 'x') return { layout: 'wide', columns: ordered, line: true };
  if (columns.length <= 3 && table.header.length <= columns.length + 1)
    return { layout: 'long', columns: ordered };
  if (columns.length < 6) return undefined;
  for (const [other, block] of blocks)
    if (other !== stem && other?.endsWith('coord'))
      ignore(table, block, `a second set of coordinates, after ${free[columns[0]].replace(/\d+$/, '')}`);
  return { layout: 'wide', columns: ordered };
}

/** With no header, whether the first of the columns of numbers names the rows and is no coordinate. */
function startsWithIds(table: RoledTable, [first, ...rest]: number[], { dimensions }: ReadOptions): boolean {
  if (first === 0 && table.rows.some(([cell]) => !looksNumeric(cell) && !isMissing(cell))) return true;
  const values = sampleOf(table, first);
  const distinct = new Set(values).size;
  if (first > 0 || rest.length < 2 || distinct < 2 || !values.every((value) => !(value % 1))) return false;
  if (rest.length === 2) return countsUp(values);
  if (rest.length === 3 || 2 * rest.filter((k) => isFractional(table, k)).length > rest.length) return true;
  const fits = (count: number) => (dimensions ? [dimensions] : [2, 3]).some((d) => count % d === 0);
  if (fits(rest.length) !== fits(rest.length + 1)) return fits(rest.length);
  if (distinct < values.length) return false;
  const { file, names } = table;
  throw new Ambiguity('role', 'it has no header, and its first column could be IDs or a coordinate.', [
    { label: 'IDs', change: { role: roleStatements(file, names, [first], 'id') } },
    { label: 'A coordinate', change: { role: roleStatements(file, names, [first, ...rest], 'coordinate') } },
  ]);
}

/** Where names do not help: the last and longest run of columns of numbers. */
function byValues(
  table: RoledTable,
  numeric: number[],
  layout: Layout | undefined,
  options: ReadOptions,
): Geometry | undefined {
  const runs = [...group(range(numeric.length), (k) => numeric[k] - k).values()].map((run) =>
    run.map((k) => numeric[k]),
  );
  let columns = runs.toSorted((a, b) => a.length - b.length).at(-1) ?? [];
  if (columns.length > 0 && table.header.every((name) => name === '')) {
    // Before coordinates with decimals, whole numbers that vary are IDs or covariates.
    const isCount = (k: number) => new Set(sampleOf(table, k)).size > 1 && !isFractional(table, k);
    const leading = columns.findIndex((k) => !isCount(k));
    const rest = columns.slice(leading);
    if (leading > 0 && rest.length >= 6 && rest.every((k) => !isCount(k))) columns = rest;
    else if (startsWithIds(table, columns, options)) columns = columns.slice(1);
  }
  if (layout === 'long') return { layout, columns: columns.slice(-(options.dimensions ?? 3)) };
  if (layout === 'wide' || columns.length >= 6) return { layout: 'wide', columns };
  return columns.length === 2 || columns.length === 3 ? { layout: 'long', columns } : undefined;
}

/** A table's coordinates: those that the user stated, if any; or else those that its names or values suggest. */
export function geometryOf(
  table: RoledTable,
  layout: Layout | undefined,
  options: ReadOptions,
): Geometry | undefined {
  if (layout === 'covariates') return undefined;
  const { header, stated } = table;
  const chosen = range(header.length).filter((k) => stated[k] === 'coordinate');
  const only = (columns: number[]) => {
    const wanted = new Set(columns);
    return header.map((name, k) => (wanted.has(k) ? name : ''));
  };
  if (chosen.length > 0) {
    const named = fromPoints(namedAxes(only(chosen)) ?? []);
    const fits =
      named.columns.length === chosen.length &&
      named.points?.every(isWhole) &&
      (layout ?? named.layout) === named.layout;
    if (fits) return named;
    const line = chosen.every((k) => /^x[ ._-]?\d+$/i.test(header[k]));
    return { layout: layout ?? (chosen.length <= 3 && !line ? 'long' : 'wide'), columns: chosen, line };
  }
  const numeric = range(header.length).filter((k) => !table.roles[k] && holdsNumbers(table, k));
  // A column that is named as a coordinate is one, even if it holds words or nothing: that is an error to report.
  const free = header.map((name, k) => (stated[k] ? '' : name));
  const guesses = [
    () => bySlicerNames(free),
    () => byAxisNames(table, free),
    () => byCountingNames(table, free),
  ];
  for (const guess of guesses) {
    const found = guess();
    const isNumeric =
      found && 2 * found.columns.filter((k) => holdsNumbers(table, k)).length >= found.columns.length;
    if (isNumeric && (layout ?? found.layout) === found.layout) return found;
  }
  const nameless = header.every((name) => name === '');
  return layout || nameless ? byValues(table, numeric, layout, options) : undefined;
}

/** The coordinates' columns in the order x1, y1, x2, y2…, and the landmarks' names if the columns give them. */
export function arranged(
  table: RoledTable,
  { layout, columns, points, line }: Geometry,
  options: ReadOptions,
) {
  if (points && !(options.coordinateOrder && layout === 'wide')) {
    const dimensions = options.dimensions ?? (points.some((point) => point.columns[2] !== undefined) ? 3 : 2);
    const indices = points.flatMap(({ name, columns: found }) =>
      range(dimensions).map((axis) => {
        const partner = table.names[found.find((k) => k !== undefined) ?? 0];
        const wanted = /^\d*$/.test(name)
          ? `column ${'xyz'[axis]}${name}`
          : `${'xyz'[axis]} to go with ${partner}`;
        if (found[axis] === undefined) throw new InputError(`the header has no ${wanted}.`);
        return found[axis];
      }),
    );
    return { indices, dimensions, labels: points.map(({ name }) => name) };
  }
  const count = columns.length;
  const { dimensions: stated, coordinateOrder } = options;
  if (layout === 'long') {
    if (count < (stated ?? 2) || count > 3)
      throw new Question(
        'role',
        `a landmark in each row needs ${stated ?? '2 or 3'} columns of coordinates, and it has ${count}.`,
      );
    return { indices: columns.slice(0, stated), dimensions: stated ?? count };
  }
  if (count < 2)
    throw new Question('role', `it has ${counted(count, 'column')} of coordinates. Choose more.`);
  if (stated && count % stated !== 0)
    throw new Question('dimensions', `its ${count} coordinates do not make whole ${stated}D landmarks.`);
  const dimensions = stated ?? (line ? 1 : dimensionsOf(count, options));
  const inBlocks = (_: number, k: number) =>
    columns[(k % dimensions) * (count / dimensions) + Math.floor(k / dimensions)];
  return { indices: coordinateOrder === 'xxyy' ? columns.map(inBlocks) : columns, dimensions };
}
