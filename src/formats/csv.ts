import { textOf, type Reader } from './reader';
import { columnOf, parseTable } from './table';
import { wideBatch } from './wide';

/** Specimens if the header names coordinates, and otherwise a table of covariates. */
export const csv: Reader = {
  extensions: ['.csv', '.tsv', '.txt'],
  read(file) {
    const table = parseTable(textOf(file));
    return (
      wideBatch(file.name, table) ?? {
        file: file.name,
        columns: table.header.map((_, k) => columnOf(table, k)),
      }
    );
  },
};
