import * as z from 'zod/mini';
import type { AnalysisName } from '../analysis/jobs';
import type { Request } from '../analysis/request';
import { parseSettings } from '../analysis/settings';
import type { Dataset } from '../datasets/dataset';
import { FILMS } from '../datasets/films';
import { InputError } from '../support/errors';
import { checkSize } from '../support/limits';
import { keysOf } from '../support/tables';

/** Of project files, links and work kept in the browser. A change to any of them needs a new one, and a migration. */
export const FORMAT_VERSION = 1;

/** Data with what is asked of it: what a project file holds. */
export interface Saved extends Request {
  mode: AnalysisName;
}

/** Refuses what a later release wrote before reading any of it. */
export function checkVersion(saved: unknown): void {
  const version = z.safeParse(z.object({ version: z.int() }), saved).data?.version;
  if (version === undefined) throw new InputError('it is damaged, or was not made by Grassmann Lab.');
  if (version > FORMAT_VERSION)
    throw new InputError(
      `it was made by a newer Grassmann Lab (format ${version}; this one reads up to ${FORMAT_VERSION}). Update to open it.`,
    );
}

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
    }),
  ),
  warnings: words,
  simulated: flag,
  outline: flag,
  yDown: flag,
  mixedSizes: flag,
  links: z.optional(z.array(z.tuple([count, count]))),
  credit: z.optional(z.string()),
  repairs: z.optional(words),
  origin: z.optional(words),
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

function hangsTogether({
  count: size,
  rows,
  dimensions,
  coordinates,
  ids,
  covariates,
  links = [],
  clips,
  kind,
}: Dataset): boolean {
  const whole = clips?.footage.every((own) =>
    'pixels' in own
      ? own.pixels.length === own.frames * rows
      : FILMS[own.film].height * FILMS[own.film].width === rows,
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
    links.flat().every((end) => end < rows) &&
    (clips
      ? kind === 'clips' &&
        whole === true &&
        clips.height * clips.width === rows &&
        clips.spans.length === size &&
        clips.spans.every(({ source, start, frames }) => start + frames <= clips.footage[source]?.frames)
      : kind !== 'clips' && dimensions > 0)
  );
}

/** Stored work, checked whole: it is either all there or refused. */
export function parseSaved(saved: unknown): Saved {
  checkVersion(saved);
  const { data } = z.safeParse(
    z.object({ dataset: datasetSchema, settings: z.unknown(), mode: z.enum(['fit', 'reduce']) }),
    saved,
  );
  if (!data || !hangsTogether(data.dataset))
    throw new InputError('it is damaged: its data does not hang together.');
  checkSize(data.dataset.count, data.dataset.rows, data.dataset.dimensions);
  return { dataset: data.dataset, settings: parseSettings(data.settings), mode: data.mode };
}
