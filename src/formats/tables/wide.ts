import { InputError, within } from '../../support/errors';
import { checkSize } from '../../support/limits';
import { numberIn } from '../numbers';
import type { Specimen } from '../reader';
import type { arranged, RoledTable } from './geometry';
import { idColumns, keysUnder } from './ids';

/** The specimens of a table that has one in each row. */
export function wideSpecimens(
  table: RoledTable,
  { indices, dimensions, labels }: ReturnType<typeof arranged>,
): Specimen[] {
  const { rows, lines, names, mark } = table;
  checkSize(rows.length, indices.length / dimensions, dimensions);
  const keys = idColumns(table);
  for (const k of keys) table.roles[k] = 'id';
  const ids = keysUnder(table, keys);
  return rows.map((row, k) => {
    const id = ids[k] || undefined;
    const coordinates = new Float64Array(indices.length);
    within(
      () => `line ${lines[k]}${id ? `, specimen ${id}` : ''}`,
      () => {
        for (let j = 0; j < indices.length; j++) {
          const value = numberIn(row[indices[j]], mark);
          if (value === undefined) {
            const landmark = Math.floor(j / dimensions) + 1;
            throw new InputError(
              `${names[indices[j]]} (landmark ${landmark}) is “${row[indices[j]]}”, not a finite number.`,
            );
          }
          coordinates[j] = value;
        }
      },
    );
    return { id, coordinates, labels };
  });
}
