import * as z from 'zod/mini';
import { MEASURE_KINDS } from '../analysis/describe/shapes';
import type { Mode } from '../analysis/samples/request';
import { checkChoices, type Choices } from '../analysis/settings/settings';
import type { Dataset } from '../datasets/dataset';
import { VARIANCE_MEASURES } from '../figures/specs';
import { TREND_STYLES } from '../figures/trend';
import { IMPORT_OPTIONS, type ImportOptions } from '../formats/options';
import { checkValues } from '../options/values';
import { SOLVERS } from '../regression/solvers/solvers';
import { BUILTINS, defaultParameters, PARAMETERS, simulate } from '../simulation/builtin';
import { InputError } from '../support/errors';
import { clamp } from '../support/numbers';
import { keysOf } from '../support/tables';

// The document is everything that makes the screen what it is, as one value that JSON can hold. The address, the
// history, undo, the browser's storage and project files each keep documents, and nothing else about the screen.

const flag = z._default(z.boolean(), false);
const pair = z.tuple([z.number(), z.number()]);

const sourceSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('builtin'),
    name: z.enum(keysOf(BUILTINS)),
    parameters: z.partialRecord(z.enum([...keysOf(PARAMETERS), 'seed']), z.number()),
  }),
  /** The 32 real outlines. */
  z.object({ kind: z.literal('real') }),
  z.object({
    kind: z.literal('own'),
    /** Names the entry in the browser's library. */
    key: z.string(),
    /** The storage key of the data set. It changes whenever the files are read in another way. */
    data: z.string(),
    reading: z.pipe(
      z.unknown(),
      z.transform((given): ImportOptions => checkValues(IMPORT_OPTIONS, given)),
    ),
  }),
]);

const editSchema = z.object({
  id: z.string(),
  removed: z.optional(z.boolean()),
  value: z.optional(z.number()),
  coordinates: z.optional(z.array(z.number())),
});

/** How results are drawn, on the stage and in the exports. */
const drawingSchema = z.object({
  /** Whether landmarks are joined as an outline, if the user has corrected the guess. */
  outline: z.optional(z.boolean()),
  flipped: flag,
  trendStyle: z._default(z.enum(keysOf(TREND_STYLES)), 'fan'),
  exaggeration: z._default(z.number().check(z.gte(1), z.lte(20)), 1),
  /** Whether a trend in shape is drawn without its trend in size. */
  commonSize: flag,
  showTruth: flag,
  /** In Reduce, the covariate that colours the samples. */
  colourBy: z.optional(z.string()),
  /** In Reduce, the two directions that are plotted, from 0. */
  axes: z._default(z.tuple([z.int().check(z.gte(0)), z.int().check(z.gte(0))]), [0, 1]),
});

/** Where the user is looking. Undo leaves it alone. */
const viewSchema = z.object({
  /** The stage's view, if the user chose one. */
  tab: z.optional(z.string()),
  /** The timeline's place: 0 and 1 are the ends of the data, and beyond them is extrapolation. */
  time: z._default(z.number(), 0),
  /** Until the user says, a scene plays unless the system asks for reduced motion. */
  playing: z.optional(z.boolean()),
  selected: z.optional(z.string()),
  /** The azimuth and elevation of a 3D picture that has been turned. */
  camera: z.optional(pair),
  /** The sections that the user has opened or folded. */
  sections: z._default(z.record(z.string(), z.boolean()), {}),
  measure: z.optional(z.enum(keysOf(MEASURE_KINDS))),
  varianceMeasure: z.optional(z.enum(keysOf(VARIANCE_MEASURES))),
  /** The ring in the scatter of reduced samples, in standard deviations along its two axes. */
  probe: z._default(pair, [0, 0]),
  /** The table's order, by a column's key. */
  sort: z._default(z.object({ column: z.string(), descending: z.boolean() }), {
    column: 'residual',
    descending: true,
  }),
  /** The covariate of the fresh simulated clip. */
  freshValue: z.optional(z.number()),
  /** The solver being watched, and its step if that is shown in place of the fit. A step may be fractional. */
  solver: z._default(z.enum(keysOf(SOLVERS)), 'shooting'),
  solverStep: z.optional(z.number().check(z.gte(0))),
});

const documentSchema = z.object({
  source: sourceSchema,
  /** How simulated samples have been moved, added and removed. */
  edits: z._default(z.array(editSchema).check(z.maxLength(20_000)), []),
  mode: z.enum(['fit', 'reduce']),
  /** They include the studies that are asked for, and choices that another model or mode would use. */
  settings: z.pipe(
    z.unknown(),
    z.transform((given) => checkChoices(given)),
  ),
  /** Whether a fit is made on the reduced samples. */
  reduceFirst: flag,
  /** Names the new samples that are placed on the curve. */
  placed: z.optional(z.string()),
  drawing: z.prefault(drawingSchema, {}),
  view: z.prefault(viewSchema, {}),
});

export type LabDocument = z.infer<typeof documentSchema>;
export type Source = LabDocument['source'];
export type Drawing = LabDocument['drawing'];
export type View = LabDocument['view'];

/** A document with the numbers that it names: its source's data before any edits, and the placed samples. */
export interface Work<Document = LabDocument> {
  document: Document;
  dataset: Dataset;
  placed?: Dataset | undefined;
}

export const DEFAULT_DRAWING: Drawing = z.parse(drawingSchema, {});
export const DEFAULT_VIEW: View = z.parse(viewSchema, {});

export const newDocument = (source: Source, mode: Mode, settings: Choices): LabDocument => ({
  source,
  edits: [],
  mode,
  settings,
  reduceFirst: false,
  drawing: DEFAULT_DRAWING,
  view: DEFAULT_VIEW,
});

/** A document of the current format, checked whole. */
export function parseDocument(stored: unknown): LabDocument {
  const { data } = z.safeParse(documentSchema, stored);
  if (!data) throw new InputError('it is damaged.');
  return data;
}

/** Tells one entry in the list of data sets from another. Parameters, edits and repairs do not change it. */
export const entryOf = (source: Source): string =>
  source.kind === 'builtin' ? source.name : source.kind === 'own' ? source.key : 'real';

/** The data of a built-in source. Parameters from a link are brought within the range of their sliders. */
export function simulateSource({ name, parameters }: Extract<Source, { kind: 'builtin' }>): Dataset {
  const values = { ...defaultParameters(name), ...parameters };
  for (const parameter of keysOf(BUILTINS[name].parameters)) {
    const { min, max, step } = PARAMETERS[parameter];
    values[parameter] = clamp(step === 1 ? Math.round(values[parameter]) : values[parameter], min, max);
  }
  return simulate(name, values);
}

/** The data set as it is drawn: with the user's corrections of its outline and of which way is up. */
export const asDrawn = (
  dataset: Dataset,
  { outline, flipped }: Pick<Drawing, 'outline' | 'flipped'>,
): Dataset => ({
  ...dataset,
  outline: outline ?? dataset.outline,
  yDown: (dataset.yDown ?? false) !== flipped,
});
