import { attempt, InputError, messageOf } from '../support/errors';
import { partOfTable } from './csv';
import { isSheet, type Reader } from './reader';
import { tableOfCells } from './table';
import { checkUnpackedSize } from './zip';

function cellText(cell: unknown): string {
  if (cell instanceof Date) return cell.toISOString().replace(/T00:00:00\.000Z$/, '');
  return typeof cell === 'string' || typeof cell === 'number' || typeof cell === 'boolean'
    ? String(cell)
    : '';
}

/** A workbook's first sheet with a table on it; and if another sheet holds the specimens or their covariates, that too. */
export const xlsx: Reader = {
  extensions: ['.xlsx'],
  async read({ name, bytes }, options) {
    checkUnpackedSize(bytes, () => true);
    const { default: readWorkbook } = await import('read-excel-file/universal');
    const sheets = await readWorkbook(new Uint8Array(bytes).buffer).catch((error: unknown) => {
      throw new InputError(`it is not an Excel workbook that can be read (${messageOf(error)}).`);
    });
    const tables = sheets.flatMap(
      ({ data }) => attempt(() => tableOfCells(data.map((row) => row.map(cellText)))) ?? [],
    );
    const parts = tables
      .filter(({ header }) => header.length > 1 || tables.length === 1)
      .map((table) => partOfTable(name, table, options));
    if (parts.length === 0) throw new InputError('none of its sheets holds a table with a header and rows.');
    return [parts.find((part) => !isSheet(part)), parts.find(isSheet)].filter((part) => part !== undefined);
  },
};
