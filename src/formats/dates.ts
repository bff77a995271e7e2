const YEAR_MS = 365.2425 * 86_400_000;
const ISO = /^(\d{4})[-/](\d{1,2})[-/](\d{1,2})(?:[T ](\d{1,2}):(\d{2})(?::(\d{2}(?:\.\d+)?))?Z?)?$/;
const YEAR_LAST = /^(\d{1,2})([./-])(\d{1,2})\2(\d{4})$/;

/** A moment in years, such as 2019.5, on an even scale; NaN for a day that no calendar has. */
function yearOf(
  year: number,
  month: number,
  day: number,
  [hours = 0, minutes = 0, seconds = 0]: number[] = [],
): number {
  const midnight = new Date(Date.UTC(year, month - 1, day));
  if (midnight.getUTCMonth() !== month - 1) return NaN;
  return 1970 + (midnight.getTime() + 1000 * (seconds + 60 * (minutes + 60 * hours))) / YEAR_MS;
}

/** A column of dates as years, or why its dates cannot be read; undefined if it is not dates. Empty cells give NaN. */
export function datesIn(cells: string[]): { values: Float64Array } | { flaw: string } | undefined {
  const given = cells.filter(Boolean);
  const read = (yearIn: (cell: string) => number) => {
    const values = Float64Array.from(cells, (cell) => (cell ? yearIn(cell) : NaN));
    return cells.some((cell, k) => cell && Number.isNaN(values[k])) ? undefined : { values };
  };
  if (given.length === 0) return undefined;
  if (given.every((cell) => ISO.test(cell))) {
    return read((cell) => {
      const [year, month, day, ...time] = (ISO.exec(cell) ?? []).slice(1).map((part) => Number(part ?? 0));
      return yearOf(year, month, day, time);
    });
  }
  if (!given.every((cell) => YEAR_LAST.test(cell))) return undefined;
  const [dayFirst, monthFirst] = [true, false].map((order) =>
    read((cell) => {
      const [a, b, year] = cell.split(/[./-]/).map(Number);
      return order ? yearOf(year, b, a) : yearOf(year, a, b);
    }),
  );
  // Dates with full stops always put the day first.
  if (!dayFirst || !monthFirst || given[0].includes('.')) return dayFirst ?? monthFirst;
  return {
    flaw: `dates such as ${given[0]} could have the day or the month first. Write them as 2024-12-31.`,
  };
}
