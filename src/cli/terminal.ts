import type { Progress } from '../support/progress';

const CLEAR_LINE = '\r\u001B[K';

export const showProgress: Progress = (label, share) => {
  if (!process.stderr.isTTY) return;
  process.stderr.write(`${CLEAR_LINE}${label}${share === undefined ? '…' : ` ${Math.floor(100 * share)}%`}`);
};

export function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
}

/** Names come from files, and a terminal would obey control characters in them. */
export const printable = (text: string): string => text.replace(/(?!\n)\p{Cc}/gu, '�');

export type Row = readonly string[];

export function aligned(rows: Row[]): string {
  const widths: number[] = [];
  for (const row of rows)
    row.slice(0, -1).forEach((cell, k) => (widths[k] = Math.max(widths[k] ?? 0, cell.length)));
  return rows
    .map(
      (row) =>
        `  ${row
          .map((cell, k) => cell.padEnd(widths[k] ?? 0))
          .join('   ')
          .trimEnd()}`,
    )
    .join('\n');
}

/** What a command found: the JSON for scripts, and paragraphs for people. */
export interface Report {
  json: { warnings: string[] } & Record<string, unknown>;
  paragraphs: string[];
}

export function print({ json, paragraphs }: Report, asJson: boolean | undefined): void {
  clearProgress();
  const warnings = json.warnings.map((warning) => `Warning: ${warning}`).join('\n');
  const text = asJson
    ? JSON.stringify(json)
    : printable([...paragraphs, warnings].filter(Boolean).join('\n\n'));
  process.stdout.write(`${text}\n`);
}
