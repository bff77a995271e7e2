import * as z from 'zod/mini';
import { InputError } from '../support/errors';

// Migrations from format 1, which had no document. The values here are facts about that format, so they do not follow
// today's defaults. What they return is checked like any other document.

const record = z.record(z.string(), z.unknown());

function read<Value>(schema: z.ZodMiniType<Value>, stored: unknown): Value {
  const { data } = z.safeParse(schema, stored);
  if (!data) throw new InputError('it is damaged.');
  return data;
}

const SPACE_OF_KIND: Record<string, string> = { landmarks: 'affine', bases: 'subspace', clips: 'dynamics' };

const KIND_OF_LINKED_DATA: Record<string, string> = {
  callosum: 'landmarks',
  real: 'landmarks',
  sines: 'clips',
  highway: 'clips',
  walkway: 'clips',
};

/** The simulations' parameters whose defaults were different. */
const CHANGED_DEFAULTS: Record<string, object> = { planes3d: { count: 10 } };

/** Writes out what format 1 left implicit: the space, prediction by the nearest point, and at least one break. */
const explicit = (settings: Record<string, unknown>, kind: string) => ({
  ...settings,
  space: settings.space ?? SPACE_OF_KIND[kind],
  predictor: 'nearest',
  breaks:
    settings.breaks ?? (settings.model === 'piecewise' || settings.model === 'continuous' ? 'some' : 'auto'),
});

const linkSchema = z.looseObject({
  data: z.string(),
  values: z.optional(record),
  settings: record,
  view: z.looseObject({ view: z.optional(z.string()) }),
});

export function migrateLink(stored: unknown): unknown {
  const { data, values = {}, edits, settings, mode, reduceFirst, view } = read(linkSchema, stored);
  const {
    view: label,
    time,
    playing,
    selected,
    showBands,
    showTruth,
    colourBy,
    trendStyle,
    exaggeration,
  } = view;
  return {
    source:
      data === 'real'
        ? { kind: 'real' }
        : { kind: 'builtin', name: data, parameters: { ...CHANGED_DEFAULTS[data], ...values } },
    edits,
    mode,
    reduceFirst,
    settings: {
      ...explicit(settings, KIND_OF_LINKED_DATA[data] ?? 'bases'),
      ...(showBands === true && { bootstrap: 500 }),
    },
    drawing: { showTruth, colourBy, trendStyle, exaggeration },
    view: { tab: label?.toLowerCase().replace(' ', '-'), time, playing, selected },
  };
}

/** Format 1 kept the files and the import choices together, as the words of a command. */
function splitOrigin(words: string[]) {
  const paths = words.filter((_, k) => !words.slice(0, k + 1).some((word) => word.startsWith('--')));
  const reading: Record<string, unknown> = {};
  for (let k = paths.length; k < words.length; k++) {
    const [, flag = '', attached] = /^--([a-z-]+)(?:=(.*))?$/s.exec(words[k]) ?? [];
    const key = flag.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
    const value = attached ?? (key === 'clips' || key === 'blankConflicts' ? true : words[++k]);
    reading[key] = ['dimensions', 'window', 'step'].includes(key) ? Number(value) : value;
  }
  return { paths, reading };
}

const workSchema = z.looseObject({
  settings: record,
  dataset: z.looseObject({ kind: z.string(), origin: z.optional(z.array(z.string())) }),
});

/** A project, or an entry of the library, whose data had the entry's own key. */
export function migrateWork(stored: unknown, key: string): unknown {
  const {
    dataset,
    settings,
    mode,
    reduceFirst = mode === 'fit' && settings.to !== undefined,
  } = read(workSchema, stored);
  const { paths, reading = {} } = dataset.origin ? splitOrigin(dataset.origin) : {};
  return {
    dataset: {
      ...dataset,
      paths,
      sizeless: dataset.mixedSizes ? 'only some specimens have a SCALE' : undefined,
    },
    document: {
      source: { kind: 'own', key, data: key, reading },
      mode,
      reduceFirst,
      settings: explicit(settings, dataset.kind),
    },
  };
}
