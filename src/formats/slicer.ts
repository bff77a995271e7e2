import Papa from 'papaparse';
import * as z from 'zod/mini';
import { InputError, messageOf, within } from '../support/errors';
import { coordinateIn } from './coordinates';
import { decoded, stemOf, type Batch, type InputFile, type Reader } from './reader';

const MISSING = [NaN, NaN, NaN];

function batchOf({ name }: InputFile, positions: number[][], system: Batch['system'], scale?: number): Batch {
  if (positions.length === 0) throw new InputError('it holds no landmarks.');
  const specimens = [
    { id: stemOf(name), coordinates: Float64Array.from(positions.flat(), (value) => value * (scale ?? 1)) },
  ];
  return { file: name, kind: 'landmarks', dimensions: 3, specimens, system };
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
    return batchOf(file, positions, system);
  },
};

const markupsSchema = z.object({
  markups: z.array(
    z.object({
      coordinateSystem: z.optional(z.enum(['LPS', 'RAS'])),
      coordinateUnits: z.optional(z.unknown()),
      controlPoints: z.optional(
        z.array(z.object({ position: z.optional(z.unknown()), positionStatus: z.optional(z.string()) })),
      ),
    }),
  ),
});
const positionSchema = z.tuple([z.number(), z.number(), z.number()]);

function parsedJson(file: InputFile): unknown {
  try {
    return JSON.parse(decoded(file));
  } catch (error) {
    throw new InputError(`it is not valid JSON (${messageOf(error)}).`);
  }
}

/** 3D Slicer's markups. Several lists in one file are one specimen's landmarks, in order. */
export const markups: Reader = {
  extensions: ['.mrk.json'],
  read(file) {
    const lists = z.safeParse(markupsSchema, parsedJson(file)).data?.markups;
    if (!lists) throw new InputError('it is not a list of 3D Slicer markups.');
    const positions = lists
      .flatMap(({ controlPoints = [] }) => controlPoints)
      .map(({ position, positionStatus = 'defined' }, k) => {
        if (positionStatus === 'undefined' || positionStatus === 'missing') return MISSING;
        const { data } = z.safeParse(positionSchema, position);
        if (!data) throw new InputError(`landmark ${k + 1} has no position of three numbers.`);
        return data;
      });
    const inMicrons = [lists.at(0)?.coordinateUnits].flat()[0] === 'um';
    return batchOf(file, positions, lists.at(0)?.coordinateSystem ?? 'LPS', inMicrons ? 0.001 : undefined);
  },
};
