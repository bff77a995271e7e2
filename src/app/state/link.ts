import * as z from 'zod/mini';
import { parseSettings } from '../../analysis/settings';
import { BUILTINS, KNOBS, simulate, startingValues } from '../../datasets/builtin';
import { editsBetween, withEdits } from '../../datasets/edit';
import { checkVersion, FORMAT_VERSION } from '../../export/saved';
import { TREND_STYLES } from '../../figures/trend';
import { InputError, within } from '../../support/errors';
import { clamp } from '../../support/numbers';
import { keysOf } from '../../support/tables';
import type { Scene } from './scene';
import type { SharedView } from './view';

// A link names built-in data and how it was changed. It has no place for imported data.

const linkSchema = z.object({
  data: z.enum([...keysOf(BUILTINS), 'real']),
  values: z._default(z.partialRecord(z.enum([...keysOf(KNOBS), 'seed']), z.number()), {}),
  edits: z._default(
    z
      .array(
        z.object({
          id: z.string(),
          removed: z.optional(z.boolean()),
          value: z.optional(z.number()),
          coordinates: z.optional(z.array(z.number())),
        }),
      )
      .check(z.maxLength(2000)),
    [],
  ),
  settings: z.unknown(),
  mode: z.enum(['fit', 'reduce']),
  reduceFirst: z._default(z.boolean(), false),
  view: z.partial(
    z.object({
      view: z.string(),
      time: z.number(),
      playing: z.boolean(),
      selected: z.string(),
      showTruth: z.boolean(),
      showBands: z.boolean(),
      colourBy: z.string(),
      trendStyle: z.enum(keysOf(TREND_STYLES)),
      exaggeration: z.number().check(z.gte(1), z.lte(20)),
    }),
  ),
});

const toText = (value: unknown): string =>
  btoa(
    Array.from(new TextEncoder().encode(JSON.stringify(value)), (byte) => String.fromCharCode(byte)).join(''),
  )
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replace(/=+$/, '');

function fromText(text: string): unknown {
  try {
    return JSON.parse(
      new TextDecoder().decode(
        Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), (letter) =>
          letter.charCodeAt(0),
        ),
      ),
    );
  } catch {
    return undefined;
  }
}

/** The part of an address that restores a scene; undefined for the user's own data. */
export function linkOf(
  { source, dataset, settings, mode, reduceFirst }: Scene,
  view: Partial<SharedView>,
): string | undefined {
  if (source.kind === 'own') return undefined;
  const defaults: Record<string, unknown> = parseSettings({});
  const changed = Object.entries(settings).filter(
    ([key, value]) => JSON.stringify(value) !== JSON.stringify(defaults[key]),
  );
  const data =
    source.kind === 'real'
      ? { data: 'real' }
      : {
          data: source.name,
          values: Object.fromEntries(
            [...keysOf(BUILTINS[source.name].knobs), 'seed' as const].map((knob) => [
              knob,
              source.values[knob],
            ]),
          ),
          edits: editsBetween(simulate(source.name, source.values), dataset),
        };
  return toText({
    version: FORMAT_VERSION,
    ...data,
    settings: Object.fromEntries(changed),
    mode,
    reduceFirst,
    view,
  });
}

/** What a link asks for. With the real outlines, the data itself has yet to be fetched. */
export function parseLink(text: string) {
  return within('This link cannot be opened', () => {
    const raw = fromText(text);
    checkVersion(raw);
    const link = z.safeParse(linkSchema, raw).data;
    if (!link) throw new InputError('it is damaged.');
    const { data: name, mode, reduceFirst, view } = link;
    const rest = { settings: parseSettings(link.settings), mode, reduceFirst };
    if (name === 'real') return { rest, view };
    const values = { ...startingValues(name), ...link.values };
    for (const knob of keysOf(BUILTINS[name].knobs))
      values[knob] = clamp(values[knob], KNOBS[knob].min, KNOBS[knob].max);
    const data: Pick<Scene, 'source' | 'dataset'> = {
      source: { kind: 'builtin', name, values },
      dataset: withEdits(simulate(name, values), link.edits),
    };
    return { rest, view, data };
  });
}
