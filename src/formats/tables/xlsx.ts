import { range } from 'd3-array';
import { strFromU8, unzipSync } from 'fflate';
import { InputError, messageOf } from '../../support/errors';
import type { Reader } from '../reader';
import { checkUnpackedSize } from '../zip';

const DAY_MS = 86_400_000;

const attribute = (tag: string, name: string): string | undefined =>
  new RegExp(`[\\s:]${name}=["']([^"']*)`).exec(tag)?.[1];

const tagsIn = (xml: string, name: string): string[] =>
  xml.match(new RegExp(`<(\\w+:)?${name}\\s[^>]*>`, 'g')) ?? [];

/** What the library leaves out: each sheet's merged ranges, such as B2:B3, and the day from which times are counted. */
function structureOf(bytes: Uint8Array) {
  const entries = unzipSync(bytes, { filter: ({ name }) => /^xl\/(_rels\/)?work.*\.(xml|rels)$/.test(name) });
  const entry = (path: string) => entries[path] ?? new Uint8Array();
  const workbook = strFromU8(entry('xl/workbook.xml'));
  const relations = tagsIn(strFromU8(entry('xl/_rels/workbook.xml.rels')), 'Relationship');
  const merges = tagsIn(workbook, 'sheet').map((sheet) => {
    const relation = relations.find((tag) => attribute(tag, 'Id') === attribute(sheet, 'id')) ?? '';
    const xml = strFromU8(entry(`xl/${attribute(relation, 'Target')?.replace(/^\/?xl\//, '')}`));
    return tagsIn(xml.slice(xml.lastIndexOf('sheetData')), 'mergeCell').map(
      (tag) => attribute(tag, 'ref') ?? '',
    );
  });
  return {
    merges,
    epoch: /date1904=["'](1|true)/.test(workbook) ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30),
  };
}

/** Gives a cell that is merged downwards to each of its rows. One merged across is a title, and stays one cell. */
function fillMerged(cells: string[][], merged: string): void {
  const [, letters, top, bottom] = /^([A-Z]+)(\d+):[A-Z]+(\d+)$/.exec(merged) ?? [];
  if (!letters) return;
  const column = letters.split('').reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0) - 1;
  const value = cells[Number(top) - 1]?.[column];
  if (value) for (const row of cells.slice(Number(top), Number(bottom))) row[column] = value;
}

function durationText(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  const parts = [Math.floor(seconds / 60) % 60, seconds % 60].map((part) => String(part).padStart(2, '0'));
  return [Math.floor(seconds / 3600), ...parts].join(':');
}

/** Excel keeps a duration as a date soon after its first day. A column of such dates is written as h:mm:ss. */
function cellTexts(data: unknown[][], epoch: number): string[][] {
  const isDuration = range(data[0]?.length ?? 0).map((k) =>
    data.every((row) => !(row[k] instanceof Date) || Number(row[k]) < epoch + 366 * DAY_MS),
  );
  return data.map((row) =>
    row.map((cell, k) => {
      if (cell instanceof Date)
        return isDuration[k]
          ? durationText(Number(cell) - epoch)
          : cell.toISOString().replace(/T00:00:00\.000Z$/, '');
      return typeof cell === 'string' || typeof cell === 'number' || typeof cell === 'boolean'
        ? String(cell)
        : '';
    }),
  );
}

/** Every sheet of a workbook. Where there are several, the workbook is their folder. */
export const xlsx: Reader = {
  extensions: ['.xlsx'],
  async read({ name, bytes }) {
    checkUnpackedSize(bytes, () => true);
    const { default: readWorkbook } = await import('read-excel-file/universal');
    const sheets = await readWorkbook(new Uint8Array(bytes).buffer).catch((error: unknown) => {
      throw new InputError(`it is not an Excel workbook that can be read (${messageOf(error)}).`);
    });
    const { merges, epoch } = structureOf(bytes);
    return sheets.map(({ sheet, data }, k) => {
      const cells = cellTexts(data, epoch);
      for (const merged of merges[k] ?? []) fillMerged(cells, merged);
      return sheets.length > 1 ? { file: `${name}/${sheet}`, sheet, cells } : { file: name, cells };
    });
  },
};
