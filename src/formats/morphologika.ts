import { mode, range, sum } from 'd3-array';
import type { Column } from '../datasets/dataset';
import { InputError, within } from '../support/errors';
import { declaredCount, landmarksIn, markOfLines } from './coordinates';
import { linesOf, stemOf, type Line, type Reader } from './reader';
import { columnOf, tableOf } from './table';

const wordsOf = (lines: Line[]): string[] => lines.flatMap(({ text }) => text.split(/\s+/));

/** Spaces separate names and values, unless there are tabs, or the counts show that a name has a line to itself. */
function labelColumns(heading: Line[], values: Line[], count: number): Column[] {
  if (heading.length === 0) return [];
  const cellsOf = ({ text }: Line) => text.split(text.includes('\t') ? /\s*\t\s*/ : /\s+/);
  const width = values.length > 0 ? mode(values, (line) => cellsOf(line).length) : 0;
  const byLine = heading.flatMap(({ text }) => text.split(/\s*\t\s*/));
  const names =
    [heading.flatMap(cellsOf), wordsOf(heading)].find((words) => words.length === width) ?? byLine;
  const rows = values.map((line) => (names.length === 1 ? [line.text] : cellsOf(line)));
  const odd = rows.findIndex((row) => row.length !== names.length);
  if (rows.length !== count)
    throw new InputError(`[labelvalues] has ${rows.length} lines for ${count} individuals.`);
  if (odd >= 0)
    throw new InputError(
      `line ${values[odd].number} has ${rows[odd].length} values for ${names.length} labels.`,
    );
  const table = { ...tableOf(names, rows), lines: values.map(({ number }) => number) };
  return names.map((_, k) => columnOf(table, k));
}

/** Pairs of a name and a size, which take the individuals in order. One group says nothing. */
function groupColumn(lines: Line[], count: number): Column[] {
  const groups = [
    ...lines
      .map(({ text }) => text)
      .join(' ')
      .matchAll(/(\S.*?)\s+(\d+)(?=\s|$)/g),
  ];
  if (groups.length < 2) return [];
  const total = sum(groups, ([, , size]) => Number(size));
  if (total !== count)
    throw new InputError(
      `line ${lines[0].number}: its [groups] add up to ${total}, but it has ${count} individuals.`,
    );
  return [{ name: 'group', text: groups.flatMap(([, name, size]) => range(Number(size)).map(() => name)) }];
}

export const morphologika: Reader = {
  extensions: [],
  signature: /^\s*\[(individuals|landmarks)\]/im,
  read(file) {
    const sections = new Map<string, Line[]>();
    let current: Line[] = [];
    for (const line of linesOf(file)) {
      const heading = /^\[(\w+)\]$/.exec(line.text);
      if (heading) sections.set(heading[1].toLowerCase(), (current = []));
      else if (!line.text.startsWith("'")) current.push(line);
    }
    const section = (name: string) => sections.get(name) ?? [];
    const absent = ['individuals', 'landmarks', 'dimensions', 'rawpoints'].find(
      (name) => section(name).length === 0,
    );
    if (absent) throw new InputError(`it has no [${absent}] section, which a Morphologika file needs.`);

    const count = declaredCount(section('individuals')[0].text, 'specimens');
    const rows = declaredCount(section('landmarks')[0].text, 'landmarks');
    const dimensions = Number(section('dimensions')[0].text);
    if (dimensions !== 2 && dimensions !== 3) throw new InputError('its [dimensions] must be 2 or 3.');
    const [points, names] = [section('rawpoints'), section('names')];
    if (points.length !== count * rows) {
      throw new InputError(
        `it declares ${count} individuals of ${rows} landmarks, but [rawpoints] has ${points.length} lines.`,
      );
    }
    if (names.length > 0 && names.length !== count)
      throw new InputError(`[names] has ${names.length} lines for ${count} individuals.`);

    const mark = markOfLines(points);
    const specimens = range(count).map((i) => ({
      id: names.at(i)?.text.replace(/\s+/g, ' ') ?? (count === 1 ? stemOf(file.name) : undefined),
      coordinates: within(`specimen ${i + 1}`, () =>
        landmarksIn(points.slice(i * rows, (i + 1) * rows), dimensions, mark),
      ),
    }));
    const links = section('wireframe').map((line): [number, number] => [
      Number(wordsOf([line])[0]) - 1,
      Number(wordsOf([line])[1]) - 1,
    ]);
    const columns = [
      ...labelColumns(section('labels'), section('labelvalues'), count),
      ...groupColumn(section('groups'), count),
    ];
    return { file: file.name, kind: 'landmarks', dimensions, specimens, columns, links };
  },
};
