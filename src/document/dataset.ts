import * as z from 'zod/mini';
import type { Dataset } from '../datasets/dataset';
import { FILMS } from '../films/films';
import { SPACES } from '../spaces/spaces';
import { checkSize } from '../support/limits';
import { keysOf } from '../support/tables';

const count = z.int().check(z.gte(0));
const numbers = z.instanceof(Float64Array);
const words = z.array(z.string());
const matrix = z.object({ rows: count, cols: count, complex: z.boolean(), data: numbers });
const flag = z.optional(z.boolean());

const datasetSchema = z.object({
  name: z.string(),
  kind: z.enum(['landmarks', 'bases', 'clips']),
  count,
  rows: count,
  dimensions: count,
  coordinates: numbers,
  ids: words,
  covariates: z.array(
    z.object({
      name: z.string(),
      text: words,
      values: z.optional(numbers),
      unit: z.optional(z.string()),
      flaw: z.optional(z.string()),
      isSubject: flag,
    }),
  ),
  warnings: words,
  simulated: flag,
  outline: flag,
  yDown: flag,
  sizeless: z.optional(z.string()),
  droppedLandmarks: z.optional(z.array(count)),
  links: z.optional(z.array(z.tuple([count, count]))),
  landmarkNames: z.optional(words),
  landmarkNumbers: z.optional(z.array(count)),
  credit: z.optional(z.string()),
  paperSpace: z.optional(z.enum(keysOf(SPACES))),
  repairs: z.optional(words),
  paths: z.optional(words),
  truth: z.optional(
    z.object({
      pieces: z.array(
        z.object({
          from: z.number(),
          to: z.number(),
          path: z.object({ y: matrix, v: matrix, frame: matrix, s: numbers, w: matrix }),
        }),
      ),
    }),
  ),
  clips: z.optional(
    z.object({
      height: count,
      width: count,
      windowed: z.boolean(),
      rate: z.optional(z.number().check(z.gt(0))),
      spans: z.array(z.object({ source: count, start: count, frames: count })),
      footage: z.array(
        z.union([
          z.object({ frames: count, pixels: z.union([numbers, z.instanceof(Uint8Array)]) }),
          z.object({
            frames: count.check(z.lte(10_000)),
            film: z.enum(keysOf(FILMS)),
            value: z.number().check(z.gte(0), z.lte(1000)),
            noise: z.number(),
            seed: z.int(),
            take: z.int(),
          }),
        ]),
      ),
    }),
  ),
});

function isConsistent({
  count: size,
  rows,
  dimensions,
  coordinates,
  ids,
  covariates,
  links = [],
  landmarkNames,
  landmarkNumbers,
  clips,
  kind,
}: Dataset): boolean {
  const complete = clips?.footage.every((recording) =>
    'pixels' in recording
      ? recording.pixels.length === recording.frames * rows
      : FILMS[recording.film].height * FILMS[recording.film].width === rows,
  );
  return (
    size > 0 &&
    coordinates.length === size * rows * dimensions &&
    coordinates.every(Number.isFinite) &&
    [
      new Set(ids).size,
      ids.length,
      ...covariates.flatMap(({ text, values }) => [text.length, (values ?? text).length]),
    ].every((length) => length === size) &&
    covariates.every(({ values }) => !values?.some((value) => Math.abs(value) === Infinity)) &&
    [landmarkNames, landmarkNumbers].every((list) => !list || list.length === rows) &&
    links.flat().every((end) => end < rows) &&
    (clips
      ? kind === 'clips' &&
        complete === true &&
        clips.height * clips.width === rows &&
        clips.spans.length === size &&
        clips.spans.every(({ source, start, frames }) => start + frames <= clips.footage[source]?.frames)
      : kind !== 'clips' && dimensions > 0)
  );
}

/** A data set from outside the program, checked whole. Undefined if it is not one. */
export function parseDataset(stored: unknown): Dataset | undefined {
  const { data } = z.safeParse(datasetSchema, stored);
  if (!data || !isConsistent(data)) return undefined;
  checkSize(data.count, data.rows, data.dimensions);
  return data;
}
