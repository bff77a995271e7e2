import { keysOf } from '../support/tables';
import { listed } from '../support/words';
import { DATE_ORDERS, type DateOrder } from './roles';

const YEAR_MS = 365.2425 * 86_400_000;
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const MONTH = `(?:${MONTHS.join('|')})[a-z]{0,6}`;
const PART = `(\\d{1,4}|${MONTH})(?:st|nd|rd|th)?`;
const TIME = String.raw`(?:(?:T|,? +)(\d{1,2}):(\d{2})(?::(\d{2}(?:\.\d+)?))? ?([ap]m)? ?(?:Z|UTC|GMT|([+-]\d{2}):?(\d{2})?)?)?`;
const DATE = new RegExp(
  `^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?${PART}([-/. ]),? ?${PART}[-/., ] ?${PART}${TIME}$`,
  'i',
);
const DURATION = /^(\d+):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?$/;

/** Compact dates and months, such as 20240131, 2024-01 and Jan 2024, with all three parts. */
const spelledOut = (cell: string): string =>
  cell
    .replace(/^(\d{4})(\d{2})(\d{2})$/, '$1-$2-$3')
    .replace(/^((?:1[89]|20)\d{2})-(0[1-9]|1[0-2])$/, '$1-$2-01')
    .replace(/^([a-z]{3,9})[- ](\d{4})$/i, '$2-$1-01');

/** A moment in years, such as 2019.5, on an even scale; NaN if its parts are no date in this order. */
function yearOf(match: RegExpExecArray, order: DateOrder): number {
  const [
    ,
    first,
    ,
    second,
    third,
    hours = '0',
    minutes = '0',
    seconds = '0',
    half,
    zone = '0',
    zoneMinutes = '0',
  ] = match;
  const [yearText, monthText, dayText] = ['y', 'm', 'd'].map(
    (part) => [first, second, third][order.indexOf(part)],
  );
  if (!/^(\d{2}){1,2}$/.test(yearText) || dayText.length > 2 || /^\d{3}/.test(monthText)) return NaN;
  // Spreadsheets take 00 to 29 for this century.
  const year = Number(yearText) + (yearText.length > 2 ? 0 : Number(yearText) < 30 ? 2000 : 1900);
  const month = Number(monthText) - 1 || Math.max(0, MONTHS.indexOf(monthText.slice(0, 3).toLowerCase()));
  const midnight = new Date(Date.UTC(year, month, Number(dayText)));
  if (midnight.getUTCMonth() !== month) return NaN;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const offset = 60 * Number(zone) + (zone.startsWith('-') ? -1 : 1) * Number(zoneMinutes);
  return (
    1970 +
    (midnight.getTime() + 1000 * (Number(seconds) + 60 * (Number(minutes) + 60 * hour - offset))) / YEAR_MS
  );
}

/** With full stops the day comes first, and beside a month's name a year of two digits comes last. */
function usualOrders([, first, separator, second]: RegExpExecArray): DateOrder[] {
  if (/^\d{4}$/.test(first)) return ['ymd'];
  return separator === '.' || /^[a-z]/i.test(second) ? ['dmy'] : keysOf(DATE_ORDERS);
}

export type Times = { values: Float64Array; unit: string } | { flaw: string };

export const looksLikeTime = (cell: string): boolean => DURATION.test(cell) || DATE.test(spelledOut(cell));

/** Dates as years, or h:mm:ss as hours; or why they cannot be read. Empty cells give NaN. */
export function timesIn(cells: string[], lines: number[], stated?: DateOrder): Times {
  if (cells.every((cell) => cell === '' || DURATION.test(cell))) {
    const hoursIn = (cell: string) =>
      cell.split(':').reduce((sum, part, k) => sum + Number(part) / 60 ** k, 0);
    return { values: Float64Array.from(cells, (cell) => (cell ? hoursIn(cell) : NaN)), unit: 'hours' };
  }
  const matches = cells.map((cell) => DATE.exec(spelledOut(cell)));
  // A date that can be read in one way alone needs no order.
  const ways = matches.map((match) =>
    match
      ? (stated && !/^\d{4}$/.test(match[1]) ? keysOf(DATE_ORDERS) : usualOrders(match)).filter(
          (order) => !Number.isNaN(yearOf(match, order)),
        )
      : [],
  );
  const bad = cells.findIndex((cell, k) => cell !== '' && ways[k].length === 0);
  if (bad >= 0) return { flaw: `line ${lines[bad]} has “${cells[bad]}”, which is not a date.` };
  const isPlain = (k: number) =>
    cells[k] === '' || (/^\d{4}|[a-z]{3}/i.test(cells[k]) && ways[k].length === 1);
  const fitting = keysOf(DATE_ORDERS).filter(
    (order) => (stated ?? order) === order && ways.every((orders, k) => isPlain(k) || orders.includes(order)),
  );
  const example = cells.find((_, k) => !isPlain(k));
  if (fitting.length === 0)
    return {
      flaw: `its dates, such as ${example}, do not all have ${stated ? `the ${DATE_ORDERS[stated].toLowerCase()}` : 'one order'}.`,
    };
  const [values, ...rivals] = fitting.map((order) =>
    Float64Array.from(matches, (match, k) => (match ? yearOf(match, isPlain(k) ? ways[k][0] : order) : NaN)),
  );
  if (rivals.every((rival) => rival.every((value, k) => Object.is(value, values[k]))))
    return { values, unit: 'years' };
  const firsts = fitting.map((order) => `the ${DATE_ORDERS[order].split(' ')[0].toLowerCase()}`);
  return {
    flaw: `dates such as ${example} could have ${listed(firsts, 3, 'or')} first. Give the date order, or write them as 2024-12-31.`,
  };
}
