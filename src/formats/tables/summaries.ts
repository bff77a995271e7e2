import { deviation, max, mean, median, min, range, sum, variance } from 'd3-array';
import { attempt } from '../../support/errors';
import { evenIndices } from '../../support/numbers';
import { numberIn } from '../numbers';
import type { Table } from '../table';

type Statistic = (values: number[]) => number | undefined;

/** Each statistic, and the labels that it goes by. A specimen may equal those of `order`, so they need their label. */
const STATISTICS: { name: string; label: RegExp; of: Statistic; order?: boolean }[] = [
  { name: 'mean', label: /^(means?|average|avg|consensus|total|overall)$/, of: mean },
  { name: 'sum', label: /^((sub)?totals?|sum)$/, of: sum },
  { name: 'standard deviation', label: /^(sd|std?(dev)?|deviation)$/, of: deviation },
  {
    name: 'standard deviation',
    label: /^(sd|std?(dev)?p?|deviation)$/,
    of: (values) => (deviation(values) ?? NaN) * Math.sqrt(1 - 1 / values.length),
  },
  {
    name: 'standard error',
    label: /^(sem?|stderr|error)$/,
    of: (values) => (deviation(values) ?? NaN) / Math.sqrt(values.length),
  },
  { name: 'variance', label: /^var(iance)?$/, of: variance },
  { name: 'median', label: /^median$/, of: median, order: true },
  { name: 'minimum', label: /^min(imum)?$/, of: min, order: true },
  { name: 'maximum', label: /^max(imum)?$/, of: max, order: true },
  { name: 'count', label: /^(count|n)$/, of: (values) => values.length, order: true },
];

const ANY_LABEL = new RegExp(STATISTICS.map(({ label }) => label.source).join('|'));

/** The word in a cell such as “Grand total:” or “Std. dev.” that names a statistic. */
function labelIn(cell: string): string | undefined {
  if (cell.length > 40 || /\d$/.test(cell)) return undefined;
  return cell
    .toLowerCase()
    .replace(/[.:]/g, '')
    .split(' ')
    .find((word) => ANY_LABEL.test(word));
}

/** How many rows at the foot are tried without a label, and in how many columns. */
const FOOT = 8;
const COLUMNS = 12;

/** The most rows with one label that can still be subtotals. More are a category, such as the state SD. */
const MOST_ALIKE = 50;

/** The value of a number's last printed digit. */
function lastDigitOf(cell: string): number {
  const [, decimals = '', exponent = '0'] = /(?:[.,](\d+))?(?:e([+-]?\d+))?$/i.exec(cell) ?? [];
  return 10 ** (Number(exponent) - decimals.length);
}

/**
 * For each row that summarises others, what it is. Its numbers must be one statistic of the other rows, as closely as
 * they are printed, in three quarters of its columns; and the chance of that for a specimen must be small. A label
 * such as “Mean” only lowers that bar.
 */
export function summaryRows({ rows, mark }: Table, numeric: number[]): (string | undefined)[] {
  const columns = evenIndices(numeric.length, Math.min(COLUMNS, numeric.length)).map((k) => numeric[k]);
  const parsed = new Map<number, number[]>();
  const valuesIn = (column: number) => {
    const values =
      parsed.get(column) ?? rows.map((row) => attempt(() => numberIn(row[column] ?? '', mark)) ?? NaN);
    parsed.set(column, values);
    return values;
  };

  function holds(row: number, others: number[], statistic: Statistic, labelled: boolean): boolean {
    const given = columns.filter((column) => /\d/.test(rows[row][column] ?? ''));
    if (others.length < (labelled ? 2 : 4) || given.length < (labelled ? 1 : 4)) return false;
    // One or two numbers prove little, so the row must then hold nothing but them and its label.
    if (given.length < 3 && rows[row].filter(Boolean).length > given.length + 1) return false;
    let [misses, chance] = [0, 1];
    for (const column of given) {
      const all = valuesIn(column);
      const values = others.map((other) => all[other]).filter((value) => !Number.isNaN(value));
      const tolerance = 0.6 * lastDigitOf(rows[row][column]) + 1e-9 * Math.abs(all[row]);
      if (Math.abs((statistic(values) ?? NaN) - all[row]) <= tolerance) {
        const spread = Math.max(deviation(values) ?? 0, Math.abs(all[row] - (mean(values) ?? 0)));
        chance *= Math.min(1, tolerance / spread);
      } else if (4 * ++misses > given.length) return false;
    }
    return chance < (labelled ? 0.05 : 1e-9);
  }

  const labels = rows.map((row) => row.slice(0, 3).map(labelIn).find(Boolean));
  const uses = new Map<string | undefined, number>();
  for (const label of labels) uses.set(label, (uses.get(label) ?? 0) + 1);
  const found: (string | undefined)[] = [];
  let [blockStart, nextStart] = [0, 0];
  for (const [row, label] of labels.entries()) {
    const atFoot = row >= rows.length - FOOT;
    const labelled = label !== undefined && (atFoot || (uses.get(label) ?? 0) <= MOST_ALIKE);
    if (labelled || atFoot) {
      const above = range(row).filter((other) => !found[other]);
      const unlabelled = () => range(rows.length).filter((other) => labels[other] === undefined);
      const groups = labelled ? [above, above.filter((other) => other >= blockStart), unlabelled()] : [];
      const statistic = STATISTICS.find(({ label: pattern, of, order }) =>
        labelled && pattern.test(label)
          ? groups.some((others) => holds(row, others, of, true))
          : !order && holds(row, above, of, false),
      );
      found[row] = statistic && `the ${statistic.name} of other rows`;
    }
    if (found[row]) nextStart = row + 1;
    else blockStart = nextStart;
  }
  return found;
}

/** Whether a specimen's name is one that a summary would have. */
export const isSummaryLabel = (name: string): boolean => name.length > 2 && labelIn(name) !== undefined;
