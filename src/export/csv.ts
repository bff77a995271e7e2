import Papa from 'papaparse';
import type { Column, Dataset } from '../datasets/dataset';

export type Cell = string | number | boolean | undefined;

/** Text that starts like a formula, and is not just a number with a sign. */
const FORMULA = /^(?![+-](\d+\.?\d*|\.\d+)(e[+-]?\d+)?$)\s*[=+\-@\t\r]/i;

/** A spreadsheet would run text that starts like a formula, so such text gets a leading apostrophe. */
export function csvOf({ simulated }: Dataset, [header, ...rows]: Cell[][]): string {
  const marked = (row: Cell[], mark: string) => (simulated ? [...row, mark] : row);
  const cells = [marked(header, 'data'), ...rows.map((row) => marked(row, 'simulated'))];
  return `${Papa.unparse(cells, { newline: '\n', escapeFormulae: FORMULA })}\n`;
}

/** A covariate as it was typed, so that codes and dates survive. A decimal comma becomes a point. */
export const cellOf = ({ text, values }: Column, row: number): Cell =>
  values && text[row].includes(',') ? values[row] : text[row];
