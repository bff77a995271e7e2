import { pairs, range } from 'd3-array';
import { InputError, within } from '../support/errors';
import { counted } from '../support/words';
import { declaredCount, landmarksIn, markOfLines } from './coordinates';
import { numberIn } from './numbers';
import { baseName, linesOf, type Line, type Reader } from './reader';
import { columnOf, tableOf } from './table';

/** Everything from one LM= line to the next. */
interface TpsRecord {
  dimensions: number;
  /** The fixed landmarks, then each curve's or outline's points. */
  runs: { declared: number; kind: 'fixed' | 'curve' | 'outline' }[];
  lines: Line[];
  fields: Map<string, string>;
}

function recordsOf(lines: Line[]): TpsRecord[] {
  const records: TpsRecord[] = [];
  let kind: 'curve' | 'outline' = 'curve';
  for (const line of lines) {
    const [, written, value] = /^([a-z][a-z0-9]*)\s*=\s*(.*)$/i.exec(line.text) ?? [];
    const key = written?.toUpperCase();
    const count = () => within(`line ${line.number}`, () => declaredCount(value, 'landmarks'));
    const record = records.at(-1);
    if (key === 'LM' || key === 'LM3') {
      records.push({
        dimensions: key === 'LM3' ? 3 : 2,
        runs: [{ declared: count(), kind: 'fixed' }],
        lines: [],
        fields: new Map(),
      });
    } else if (key === 'CURVES' || key === 'OUTLINES') kind = key === 'CURVES' ? 'curve' : 'outline';
    else if (key === 'POINTS') record?.runs.push({ declared: count(), kind });
    else if (key === 'CHAIN' || key === 'RADII')
      throw new InputError(
        `line ${line.number}: outlines as ${key} are not coordinates. Convert them to points in tpsUtil.`,
      );
    else if (key) record?.fields.set(key, value);
    else if (!/^["'#]/.test(line.text)) record?.lines.push(line);
  }
  return records;
}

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
  const own = records.map(
    ({ fields }) =>
      new Map(
        [...(fields.get('VARIABLES') ?? '').matchAll(/([^=,\s][^=,]*)=([^=]*?)(?=,[^=,]*=|$)/g)].map(
          ([, name, value]) => [name.trim(), value.trim()],
        ),
      ),
  );
  const names = [...new Set(own.flatMap((variables) => [...variables.keys()]))];
  const table = tableOf(
    names,
    own.map((variables) => names.map((name) => variables.get(name) ?? '')),
  );
  return names.map((_, k) => columnOf(table, k));
}

/** Rohlf's format, as tpsDig and geomorph write it. */
export const tps: Reader = {
  extensions: ['.tps'],
  signature: /^\s*LM3?\s*=/im,
  read(file) {
    const records = recordsOf(linesOf(file));
    if (records.length === 0)
      throw new InputError('it has no LM= line, with which each specimen of a TPS file starts.');
    if (records.every(({ lines, runs }) => lines.length === 0 && runs[0].declared === 0)) {
      throw new InputError(`it lists ${counted(records.length, 'image')} but holds no landmarks (LM=0).`);
    }
    if (new Set(records.map(({ dimensions }) => dimensions)).size > 1)
      throw new InputError('it mixes 2D (LM=) and 3D (LM3=) specimens.');
    const mark = markOfLines(records.slice(0, 50).flatMap(({ lines }) => lines));

    const specimens = records.map(({ dimensions, runs, lines, fields }, i) => {
      const image = baseName(fields.get('IMAGE') ?? '') || undefined;
      const id = fields.get('ID') || undefined;
      const declared = runs.reduce((sum, run) => sum + run.declared, 0);
      return within(`specimen ${i + 1}${(image ?? id) ? ` (${image ?? id})` : ''}`, () => {
        const scale = numberIn(fields.get('SCALE') ?? '', fields.get('SCALE')?.includes(',') ? ',' : '.');
        if (scale === undefined || scale < 0)
          throw new InputError(`SCALE=${fields.get('SCALE')} is not a positive number.`);
        const flaw =
          declared === lines.length
            ? undefined
            : `declares ${counted(declared, 'landmark')} but has ${counted(lines.length, 'coordinate line')}`;
        return {
          id,
          image,
          coordinates: landmarksIn(lines, dimensions, mark),
          scale: Number.isNaN(scale) ? undefined : scale,
          flaw,
        };
      });
    });

    const model = records.find((_, i) => !specimens[i].flaw && records[i].lines.length > 0) ?? records[0];
    const runs = model.runs.filter(({ declared }) => declared > 0);
    return {
      file: file.name,
      kind: 'landmarks',
      dimensions: model.dimensions,
      specimens,
      columns: variablesOf(records),
      links: linksOf(model),
      outline: (runs.length === 1 && runs[0].kind === 'outline') || undefined,
    };
  },
};
