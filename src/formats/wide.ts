import { range } from 'd3-array';
import type { Column } from '../datasets/dataset';
import { InputError, within } from '../support/errors';
import { checkSize } from '../support/limits';
import { indicesWhere } from '../support/numbers';
import { numberIn } from './numbers';
import type { ReadOptions } from './options';
import { dimensionsOf, type Batch } from './reader';
import { columnOf, type Table } from './table';

const AXES = 'xyz';

/** x1, X_1 or x.1; LM1x or 1_X. */
function coordinateNamed(name: string): { axis: number; landmark: number } | undefined {
  const axisFirst = /^([xyz])[ ._-]?(\d+)$/i.exec(name);
  const axisLast = /^(?:lm|landmark|point|pt|p|l)?[ ._-]?(\d+)[ ._-]?([xyz])$/i.exec(name);
  const [axis, landmark] = axisFirst ? [axisFirst[1], axisFirst[2]] : [axisLast?.[2], axisLast?.[1]];
  return axis ? { axis: AXES.indexOf(axis.toLowerCase()), landmark: Number(landmark) } : undefined;
}

/** The table's columns in the order x1, y1, x2, y2…, however they are arranged; undefined if it has none. */
function coordinateColumns(header: string[]): { indices: number[]; dimensions: number } | undefined {
  const places = new Map<string, number>();
  const landmarks = new Set<number>();
  let dimensions = 0;
  header.forEach((name, index) => {
    const found = coordinateNamed(name);
    if (!found) return;
    const place = `${AXES[found.axis]}${found.landmark}`;
    if (places.has(place)) throw new InputError(`two columns are named ${name}.`);
    places.set(place, index);
    landmarks.add(found.landmark);
    dimensions = Math.max(dimensions, found.axis + 1);
  });
  if (landmarks.size < 2) return undefined;
  const indices = [...landmarks]
    .toSorted((a, b) => a - b)
    .flatMap((landmark) =>
      range(dimensions).map((axis) => {
        const index = places.get(`${AXES[axis]}${landmark}`);
        if (index === undefined) throw new InputError(`the header has no column ${AXES[axis]}${landmark}.`);
        return index;
      }),
    );
  return { indices, dimensions };
}

/** MorphoJ's ProcCoord1, ProcCoord2…, or R's V1, V2…: x1, y1, x2… in order, with no word of the dimension. */
function numberedColumns(header: string[], options: ReadOptions) {
  const indices = indicesWhere(header.length, (k) => /^([a-z]*coord|v)[ ._]?\d+$/i.test(header[k]));
  return indices.length < 6 ? undefined : { indices, dimensions: dimensionsOf(indices.length, options) };
}

const namesEveryRow = ({ text }: Column): boolean => new Set(text).size === text.length && !text.includes('');

/** The column that names the specimens: one called so, or else the first with a different word in every row. */
const idColumn = (columns: Column[]): Column | undefined =>
  columns.find(({ name }) => /^(specimen|sample)?[ ._-]?id$/i.test(name)) ??
  columns.find((column) => /^(specimen|sample|name|label)$/i.test(column.name) && namesEveryRow(column)) ??
  columns.find((column) => !column.values && !column.flaw && namesEveryRow(column)) ??
  columns.find(({ name }) => /^catalog(ue)?[ ._-]?(number|no)$/i.test(name));

/** A table with a specimen in each row. With x alone, each is a line. */
export function wideBatch(file: string, table: Table, options: ReadOptions): Batch | undefined {
  const layout = coordinateColumns(table.header) ?? numberedColumns(table.header, options);
  if (!layout) return undefined;
  const { indices, dimensions } = layout;
  checkSize(table.rows.length, indices.length / dimensions, dimensions);

  const used = new Set(indices);
  const others = range(table.header.length).filter((k) => !used.has(k) && table.header[k] !== '');
  const unnamed = table.header[0] === '' ? [columnOf(table, 0)] : [];
  const columns = others.map((k) => columnOf(table, k));
  const ids = idColumn([...columns, ...unnamed]);
  const specimens = table.rows.map((row, k) => {
    const id = ids?.text[k] || undefined;
    const coordinates = new Float64Array(indices.length);
    within(`line ${table.lines[k]}${id ? `, specimen ${id}` : ''}`, () => {
      for (let j = 0; j < indices.length; j++) {
        const value = numberIn(row[indices[j]], table.mark);
        if (value === undefined) {
          const landmark = Math.floor(j / dimensions) + 1;
          throw new InputError(
            `${table.header[indices[j]]} (landmark ${landmark}) is “${row[indices[j]]}”, not a finite number.`,
          );
        }
        coordinates[j] = value;
      }
    });
    return { id, coordinates };
  });
  const kind = dimensions === 1 ? 'bases' : 'landmarks';
  return { file, kind, dimensions, specimens, columns, idColumn: ids?.name };
}
