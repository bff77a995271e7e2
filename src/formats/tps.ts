import { greatest, groups, mode, pairs, range, sum } from 'd3-array';
import { InputError, within } from '../support/errors';
import { counted } from '../support/words';
import { cellsOf, declaredCount, landmarksIn, markOfLines } from './coordinates';
import { numberIn } from './numbers';
import { baseName, linesOf, type Line, type Reader } from './reader';
import type { Skipped } from './reading';
import { columnOf, tableOf } from './table';

/** Everything from one LM= line to the next. */
interface TpsRecord {
  /** Whether it starts with LM3=. Under LM=, the lines show the dimensions. */
  declares3D: boolean;
  /** The fixed landmarks, then each curve's or outline's points. */
  runs: { declared: number; kind: 'fixed' | 'curve' | 'outline' }[];
  lines: Line[];
  fields: Map<string, string>;
}

function recordsOf(lines: Line[]): { records: TpsRecord[]; skipped: Skipped[] } {
  const records: TpsRecord[] = [];
  const skipped: Skipped[] = [];
  let kind: 'curve' | 'outline' = 'curve';
  for (const line of lines) {
    const [, written, value = ''] = /^([a-z][a-z0-9]*)\s*=\s*(.*)$/i.exec(line.text) ?? [];
    const key = written?.toUpperCase();
    // Older programs put the specimen's label after the count.
    const [, number, label] = /^(\S*)\s*(?:id\s*=\s*)?(.*)$/i.exec(value) ?? [];
    const count = () => within(`line ${line.number}`, () => declaredCount(number, 'landmarks'));
    const record = records.at(-1);
    if (key === 'LM' || key === 'LM3') {
      records.push({
        declares3D: key === 'LM3',
        runs: [{ declared: count(), kind: 'fixed' }],
        lines: [],
        fields: new Map([['ID', label]]),
      });
    } else if (/^["'#]/.test(line.text)) continue;
    else if (!record) skipped.push({ what: `line ${line.number}`, reason: 'before the first LM= line' });
    else if (key === 'CURVES' || key === 'OUTLINES') kind = key === 'CURVES' ? 'curve' : 'outline';
    else if (key === 'POINTS') record.runs.push({ declared: count(), kind });
    else if (key === 'CHAIN' || key === 'RADII')
      throw new InputError(
        `line ${line.number}: outlines as ${key} are not coordinates. Convert them to points in tpsUtil.`,
      );
    else if (key) record.fields.set(key, value);
    else record.lines.push(line);
  }
  return { records, skipped };
}

const declaredIn = ({ runs }: TpsRecord): number => sum(runs, ({ declared }) => declared);

/** A record's dimensions and a line for each landmark, however many of its numbers were written to a line. */
function pointsOf(record: TpsRecord): { dimensions: number; lines: Line[] } {
  const { declares3D, lines } = record;
  const declared = declaredIn(record);
  const hasThree = ({ text }: Line) => cellsOf(text).length === 3;
  const is3D = declares3D || (lines.length > 0 && hasThree(lines[0]) && lines.every(hasThree));
  const dimensions = is3D ? 3 : 2;
  if (lines.length === declared) return { dimensions, lines };
  const cells = lines.flatMap(({ number, text }) => cellsOf(text).map((cell) => ({ number, cell })));
  if (cells.length !== declared * dimensions) return { dimensions, lines };
  return {
    dimensions,
    lines: range(0, cells.length, dimensions).map((at) => ({
      number: cells[at].number,
      text: cells
        .slice(at, at + dimensions)
        .map(({ cell }) => cell)
        .join(' '),
    })),
  };
}

/** How a record's points are shared among its curves, if it has any: "2 + 4 + 4". */
const divisionOf = ({ runs }: TpsRecord): string | undefined =>
  runs.length > 1 ? runs.map(({ declared }) => declared).join(' + ') : undefined;

/** The points of a curve are joined in order, and an outline is closed. */
function linksOf({ runs }: TpsRecord): [number, number][] {
  let first = 0;
  return runs.flatMap(({ declared, kind }) => {
    const members = range(first, (first += declared));
    return kind === 'fixed'
      ? []
      : pairs(kind === 'outline' && declared > 2 ? [...members, members[0]] : members);
  });
}

/** VARIABLES=name=value, name=value… */
function variablesOf(records: TpsRecord[]) {
  const given = records.map(
    ({ fields }) =>
      new Map(
        [...(fields.get('VARIABLES') ?? '').matchAll(/([^=,\s][^=,]*)=([^=]*?)(?=,[^=,]*=|$)/g)].map(
          ([, name, value]) => [name.trim(), value.trim()],
        ),
      ),
  );
  const names = [...new Set(given.flatMap((variables) => [...variables.keys()]))];
  const table = tableOf(
    names,
    given.map((variables) => names.map((name) => variables.get(name) ?? '')),
  );
  return names.map((_, k) => columnOf(table, k));
}

/** Rohlf's format, as tpsDig and geomorph write it. */
export const tps: Reader = {
  extensions: ['.tps'],
  signature: /^\s*LM3?\s*=/im,
  read(file) {
    const { records, skipped } = recordsOf(linesOf(file));
    if (records.length === 0)
      throw new InputError('it has no LM= line, with which each specimen of a TPS file starts.');
    if (records.every((record) => record.lines.length === 0 && declaredIn(record) === 0)) {
      throw new InputError(`it lists ${counted(records.length, 'image')} but holds no landmarks (LM=0).`);
    }
    const points = records.map(pointsOf);
    const digitised = points.filter(({ lines }) => lines.length > 0);
    const dimensions = digitised.at(0)?.dimensions ?? 2;
    const other = digitised.find((record) => record.dimensions !== dimensions);
    if (other) throw new InputError(`line ${other.lines[0].number}: it mixes 2D and 3D specimens.`);
    const mark = markOfLines(digitised.slice(0, 50).flatMap(({ lines }) => lines));

    const whole = records.filter(
      (record, i) => declaredIn(record) === points[i].lines.length && declaredIn(record) > 0,
    );
    const usualCount = whole.length > 0 ? mode(whole, declaredIn) : 0;
    const alike = whole.filter((record) => declaredIn(record) === usualCount);
    const model =
      greatest(groups(alike, divisionOf), ([division, sharing]) => (division ? sharing.length : 0))?.[1][0] ??
      records[0];

    function flawOf(record: TpsRecord, lines: Line[]): string | undefined {
      const [declared, division] = [declaredIn(record), divisionOf(record)];
      if (declared !== lines.length)
        return `declares ${counted(declared, 'landmark')} but has ${counted(lines.length, 'coordinate line')}`;
      // With the same total, nothing else would show that its points do not correspond to the others'.
      return declared === usualCount && division && division !== divisionOf(model)
        ? `has ${division} fixed and curve points where the others have ${divisionOf(model)}`
        : undefined;
    }

    const specimens = records.map((record, i) => {
      const { fields } = record;
      const image = baseName(fields.get('IMAGE') ?? '') || undefined;
      const id = fields.get('ID') || undefined;
      return within(`specimen ${i + 1}${(image ?? id) ? ` (${image ?? id})` : ''}`, () => {
        const scale = numberIn(fields.get('SCALE') ?? '', fields.get('SCALE')?.includes(',') ? ',' : '.');
        if (scale === undefined || scale < 0)
          throw new InputError(`SCALE=${fields.get('SCALE')} is not a positive number.`);
        return {
          id,
          image,
          coordinates: landmarksIn(points[i].lines, dimensions, mark),
          scale: Number.isNaN(scale) ? undefined : scale,
          flaw: flawOf(record, points[i].lines),
        };
      });
    });

    const runs = model.runs.filter(({ declared }) => declared > 0);
    return {
      file: file.name,
      kind: 'landmarks',
      dimensions,
      skipped,
      specimens,
      columns: variablesOf(records),
      links: linksOf(model),
      outline: (runs.length === 1 && runs[0].kind === 'outline') || undefined,
    };
  },
};
