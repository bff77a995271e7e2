import { median } from 'd3-array';
import { attempt } from '../../support/errors';
import { evenIndices } from '../../support/numbers';
import { numberIn } from '../numbers';
import type { Table } from '../table';

/** The moments and extremes of the chosen values that are not missing, in one pass by Welford's method. */
function momentsOf(values: Float64Array, isChosen: (row: number) => boolean) {
  let [count, mean, squares, low, high] = [0, 0, 0, Infinity, -Infinity];
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (Number.isNaN(value) || !isChosen(row)) continue;
    const change = value - mean;
    mean += change / ++count;
    squares += change * (value - mean);
    if (value < low) low = value;
    if (value > high) high = value;
  }
  const middle = () => median(values.filter((_, row) => isChosen(row))) ?? NaN;
  return { count, mean, low, high, middle, sd: Math.sqrt(squares / (count - 1)) };
}

type Moments = ReturnType<typeof momentsOf>;

/** Each statistic, and the labels that it goes by. A specimen may well equal some, which then need their label. */
const STATISTICS: { name: string; label: RegExp; of: (moments: Moments) => number; needsLabel?: boolean }[] =
  [
    { name: 'mean', label: /^(means?|average|avg|consensus|total|overall)$/, of: ({ mean }) => mean },
    { name: 'sum', label: /^((sub)?totals?|sum)$/, of: ({ mean, count }) => mean * count },
    { name: 'standard deviation', label: /^(sd|std?(dev)?|deviation)$/, of: ({ sd }) => sd },
    {
      name: 'standard deviation',
      label: /^(sd|std?(dev)?p?|deviation)$/,
      of: ({ sd, count }) => sd * Math.sqrt(1 - 1 / count),
    },
    { name: 'standard error', label: /^(sem?|stderr|error)$/, of: ({ sd, count }) => sd / Math.sqrt(count) },
    { name: 'variance', label: /^var(iance)?$/, of: ({ sd }) => sd ** 2 },
    { name: 'median', label: /^median$/, of: ({ middle }) => middle(), needsLabel: true },
    { name: 'minimum', label: /^min(imum)?$/, of: ({ low }) => low, needsLabel: true },
    { name: 'maximum', label: /^max(imum)?$/, of: ({ high }) => high, needsLabel: true },
    { name: 'count', label: /^(count|n)$/, of: ({ count }) => count, needsLabel: true },
  ];

const ANY_LABEL = new RegExp(
  `(?:^| )(${STATISTICS.map(({ label }) => label.source.slice(1, -1)).join('|')})[.:]*(?: \\D*)?$`,
  'i',
);

/** The word in a cell such as “Grand total:” or “Std. dev.” that names a statistic. */
const labelIn = (cell = ''): string | undefined =>
  cell.length > 40 || /\d$/.test(cell) ? undefined : ANY_LABEL.exec(cell)?.[1].toLowerCase();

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

function cached<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>();
  return (key) => made.get(key) ?? (made.set(key, make(key)).get(key) as Value);
}

/**
 * For each row that summarises others, what it is. Its numbers must be one statistic of the other rows, as closely as
 * they are printed, in three quarters of its columns; and the chance of that for a specimen must be small. A label
 * such as “Mean” only lowers that bar.
 */
export function summaryRows(
  { rows, mark }: Pick<Table, 'rows' | 'mark'>,
  numeric: number[],
): (string | undefined)[] {
  const columns = evenIndices(numeric.length, COLUMNS).map((k) => numeric[k]);
  const valuesIn = cached((column: number) =>
    new Float64Array(rows.length).map(
      (_, row) => attempt(() => numberIn(rows[row][column] ?? '', mark)) ?? NaN,
    ),
  );
  const among = (isChosen: (row: number) => boolean) =>
    cached((column: number) => momentsOf(valuesIn(column), isChosen));

  function holds(
    row: number,
    others: (column: number) => Moments,
    of: (moments: Moments) => number,
    labelled: boolean,
  ) {
    const given = columns.filter((column) => /\d/.test(rows[row][column] ?? ''));
    // A few numbers prove little. Without a label there must be more than a long table has; with one, nothing else.
    if (labelled ? given.length < 3 && rows[row].filter(Boolean).length > given.length + 1 : given.length < 6)
      return false;
    let [misses, chance] = [0, 1];
    for (const column of given) {
      const [moments, value] = [others(column), valuesIn(column)[row]];
      const tolerance = 0.6 * lastDigitOf(rows[row][column]) + 1e-9 * Math.abs(value);
      if (moments.count >= (labelled ? 2 : 4) && Math.abs(of(moments) - value) <= tolerance)
        chance *= Math.min(1, tolerance / Math.max(moments.sd, Math.abs(value - moments.mean)));
      else if (4 * ++misses > given.length) return false;
    }
    return chance < (labelled ? 0.05 : 1e-9);
  }

  const labels = rows.map((row) => labelIn(row[0]) ?? labelIn(row[1]) ?? labelIn(row[2]));
  const uses = new Map<string, number>();
  for (const label of labels) if (label) uses.set(label, (uses.get(label) ?? 0) + 1);
  const unlabelled = among((other) => labels[other] === undefined);
  const found = rows.map((): string | undefined => undefined);
  let [blockStart, nextStart] = [0, 0];
  labels.forEach((label, row) => {
    const atFoot = row >= rows.length - FOOT;
    const labelled = label !== undefined && (atFoot || (uses.get(label) ?? 0) <= MOST_ALIKE);
    if (labelled || atFoot) {
      const [above, block] = [0, blockStart].map((from) =>
        among((other) => other >= from && other < row && !found[other]),
      );
      const statistic = STATISTICS.find(({ label: pattern, of, needsLabel }) =>
        labelled && pattern.test(label)
          ? [above, block, unlabelled].some((others) => holds(row, others, of, true))
          : !needsLabel && holds(row, above, of, false),
      );
      found[row] = statistic && `the ${statistic.name} of other rows`;
    }
    if (found[row]) nextStart = row + 1;
    else blockStart = nextStart;
  });
  return found;
}

/** Whether a specimen's name is one that a summary would have. */
export const isSummaryLabel = (name: string): boolean => name.length > 2 && labelIn(name) !== undefined;
