import { greatest, group, range } from 'd3-array';

const AXES = 'xyz';

/** The columns of one landmark, by axis. `name` is theirs without the axis, and is empty for plain x, y and z. */
export interface NamedPoint {
  name: string;
  columns: (number | undefined)[];
}

/** Where a column's name has its axis: as a word of its own, last, or first. */
const CONVENTIONS = [
  /^(?<before>.*[ ._:-])(?<axis>[xyz])(?<after>[ ._:-].*)?$/i,
  /^(?<before>.*)(?<axis>[xyz])$/i,
  /^(?<axis>[xyz])(?<after>.*)$/i,
];

const withoutUnit = (name: string): string => name.replace(/\s*[([].*[)\]]$|[ ._](mm|cm|um|µm|px)$/i, '');

function pointsUnder(convention: RegExp, header: string[]): NamedPoint[] {
  const uses = [0, 0, 0];
  const parsed = header.flatMap((written, column) => {
    // readr gives repeated names the column's number, as in x...2.
    const name = withoutUnit(written).replace(/^([xyz])\.{3}\d+$/i, '$1');
    const { axis, before = '', after = '' } = convention.exec(name)?.groups ?? {};
    if (!axis) return [];
    const index = AXES.indexOf(axis.toLowerCase());
    const stem = (before + after).replace(/^[ ._:-]+|[ ._:-]+$/g, '');
    // Under a row of landmark names, a header is x, y, x, y…
    return { column, index, stem, key: stem === '' ? ` ${uses[index]++}` : stem.toLowerCase() };
  });
  return Array.from(group(parsed, ({ key }) => key).values(), (members, k) => ({
    name: members[0].stem || (uses[0] > 1 ? String(k + 1) : ''),
    columns: range(3).map((axis) => members.find(({ index }) => index === axis)?.column),
  }));
}

export const isWhole = ({ columns: [x, y] }: NamedPoint): boolean => x !== undefined && y !== undefined;

/** The points that a header names, some perhaps in part, under whichever convention gives the most whole ones. */
export function namedAxes(header: string[]): NamedPoint[] | undefined {
  const readings = CONVENTIONS.map((convention) => pointsUnder(convention, header));
  const best = greatest(readings, (points) => points.filter(isWhole).length);
  return best?.some(isWhole) ? best : undefined;
}

/** A name such as LM12 as its series and its number. */
export function serialOf(name: string): { series: string; number: number } | undefined {
  const [, before, digits, after] = /^(.*\D)?(\d+)(\D*)$/.exec(name) ?? [];
  return digits ? { series: `${before ?? ''}#${after}`.toLowerCase(), number: Number(digits) } : undefined;
}

/** The numbers of names that are all of one series. */
export function serialNumbers(names: string[]): number[] | undefined {
  const serials = names.map(serialOf);
  return serials.every((serial) => serial && serial.series === serials[0]?.series)
    ? serials.map((serial) => serial?.number ?? 0)
    : undefined;
}

/** Names of one series in the order of their numbers, and any others as they are. */
export function inSerialOrder<Item>(items: Item[], nameOf: (item: Item) => string): Item[] {
  const numbers = serialNumbers(items.map(nameOf));
  return numbers
    ? range(items.length)
        .toSorted((a, b) => numbers[a] - numbers[b])
        .map((k) => items[k])
    : items;
}
