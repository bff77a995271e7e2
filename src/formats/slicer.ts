import Papa from 'papaparse';
import * as z from 'zod/mini';
import { InputError, messageOf, within } from '../support/errors';
import { coordinateIn, millimetresIn } from './coordinates';
import { decoded, stemOf, type Batch, type InputFile, type Reader } from './reader';

const MISSING = [NaN, NaN, NaN];

interface Point {
  label: string;
  position: number[];
}

/**
 * Slicer labels points F-1, F-2… as they are placed, after their list. Those say when a point was placed and not
 * which it is, so they are left blank.
 */
function withoutAutomaticLabels(points: Point[]): Point[] {
  const lists = new Set(points.map(({ label }) => /^(.*)-\d+$/.exec(label)?.[1]));
  return lists.size === 1 && !lists.has(undefined)
    ? points.map((point) => ({ ...point, label: '' }))
    : points;
}

function batchOf({ name }: InputFile, points: Point[], system: Batch['system']): Batch {
  if (points.length === 0) throw new InputError('it holds no landmarks.');
  const specimen = {
    id: stemOf(name),
    coordinates: Float64Array.from(points.flatMap(({ position }) => position)),
    labels: points.every(({ label }) => label) ? points.map(({ label }) => label) : undefined,
  };
  return { file: name, kind: 'landmarks', dimensions: 3, specimens: [specimen], system };
}

/** The field after the fourteen that the header names: 0 is a point never placed, and 3 one marked as missing. */
const STATUS_FIELD = 14;

/** 3D Slicer's fiducial list. */
export const fcsv: Reader = {
  extensions: ['.fcsv'],
  read(file) {
    const raw = decoded(file);
    // Slicer leaves a bare CR inside rows, so it ends a line only where nothing else does.
    const text = raw.includes('\n') ? raw.replaceAll('\r', '') : raw.replaceAll('\r', '\n');
    if (/^#\s*CoordinateSystem\s*=\s*(IJK|2)/im.test(text))
      throw new InputError('its coordinates count voxels (IJK). Save it from 3D Slicer in LPS or RAS.');
    const system = /^#\s*CoordinateSystem\s*=\s*(LPS|1)/im.test(text) ? 'LPS' : 'RAS';
    const names = (/^#\s*columns\s*=\s*(.*)/im.exec(text)?.[1] ?? 'id,x,y,z')
      .split(',')
      .map((name) => name.trim().toLowerCase());
    const axes = ['x', 'y', 'z'].map((axis) => names.indexOf(axis));
    if (axes.includes(-1)) throw new InputError('its columns line does not name x, y and z.');
    const { data } = Papa.parse<string[]>(text, { delimiter: ',', comments: '#', skipEmptyLines: 'greedy' });
    const positions = data.map((row, k) =>
      ['0', '3'].includes(row[STATUS_FIELD])
        ? MISSING
        : within(`landmark ${k + 1}`, () =>
            axes.map((axis) => coordinateIn((row[axis] ?? 'nothing').trim(), '.')),
          ),
    );
    const label = names.indexOf('label');
    const points = positions.map((position, k) => ({ position, label: data[k][label]?.trim() ?? '' }));
    return batchOf(file, withoutAutomaticLabels(points), system);
  },
};

const markupsSchema = z.object({
  markups: z.array(
    z.object({
      type: z.optional(z.string()),
      coordinateSystem: z.optional(z.enum(['LPS', 'RAS'])),
      coordinateUnits: z.optional(z.unknown()),
      controlPoints: z.optional(
        z.array(
          z.object({
            label: z.optional(z.string()),
            position: z.optional(z.unknown()),
            positionStatus: z.optional(z.string()),
          }),
        ),
      ),
    }),
  ),
});
type Markup = z.infer<typeof markupsSchema>['markups'][number];
const positionSchema = z.tuple([z.number(), z.number(), z.number()]);

function parsedJson(file: InputFile): unknown {
  try {
    return JSON.parse(decoded(file));
  } catch (error) {
    throw new InputError(`it is not valid JSON (${messageOf(error)}).`);
  }
}

/** Markups whose control points are handles of a region or a measurement. */
const NOT_LANDMARKS: Record<string, string | undefined> = {
  ROI: 'a region',
  Plane: 'a plane',
  Line: 'a measured line',
  Angle: 'a measured angle',
};

/** A list's points, in millimetres and in `system`. Its units are a word, or a UCUM code with its scheme and meaning. */
function pointsOf(list: Markup, system: Batch['system']): Point[] {
  const { coordinateSystem = 'LPS', coordinateUnits = 'mm', controlPoints = [] } = list;
  const unit = String([coordinateUnits].flat()[0]);
  const scale = millimetresIn(unit);
  if (!scale) throw new InputError(`its unit “${unit.slice(0, 40)}” is not a known length.`);
  const sign = coordinateSystem === system ? 1 : -1;
  const points = controlPoints.map(({ label = '', position, positionStatus = 'defined' }, k) => {
    if (positionStatus === 'undefined' || positionStatus === 'missing') return { label, position: MISSING };
    const { data } = z.safeParse(positionSchema, position);
    if (!data) throw new InputError(`landmark ${k + 1} has no position of three numbers.`);
    return { label, position: data.map((value, axis) => value * scale * (axis < 2 ? sign : 1)) };
  });
  return withoutAutomaticLabels(points);
}

/** 3D Slicer's markups. A file's point lists and curves are one specimen's landmarks, in order. */
export const markups: Reader = {
  extensions: ['.mrk.json'],
  read(file) {
    const lists = z.safeParse(markupsSchema, parsedJson(file)).data?.markups;
    if (!lists) throw new InputError('it is not a list of 3D Slicer markups.');
    const kindOf = ({ type = '' }: Markup) =>
      Object.hasOwn(NOT_LANDMARKS, type) ? NOT_LANDMARKS[type] : undefined;
    if (lists.length > 0 && lists.every(kindOf))
      throw new InputError(`it holds ${kindOf(lists[0])}, and no landmarks.`);
    const system = lists.find((list) => !kindOf(list))?.coordinateSystem ?? 'LPS';
    const points = lists.flatMap((list, k) =>
      kindOf(list) ? [] : within(`list ${k + 1}`, () => pointsOf(list, system)),
    );
    const skipped = lists.flatMap((list, k) =>
      kindOf(list) ? { what: `list ${k + 1}`, reason: `${kindOf(list)}, not landmarks` } : [],
    );
    return { ...batchOf(file, points, system), skipped };
  },
};
