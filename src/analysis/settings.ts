import * as z from 'zod/mini';
import { METHODS } from '../reduction/methods';
import { MODELS, SOLVERS } from '../regression/models';
import { SPACES } from '../spaces/spaces';
import { InputError } from '../support/errors';
import { keysOf } from '../support/tables';
import { listed } from '../support/words';

// Each message finishes "<setting> must be …".

function oneOf<const Name extends string>(names: Name[]) {
  return z.enum(names, `one of ${listed(names)}`);
}

function wholeNumber(least: number, most: number) {
  const message = `a whole number from ${least} to ${most}`;
  return z.int(message).check(z.gte(least, message), z.lte(most, message));
}

const notNegative = z.number('a number, 0 or more').check(z.gte(0, 'a number, 0 or more'));
const positive = z.number('a number above 0').check(z.gt(0, 'a number above 0'));
const column = z.optional(z.string('the name of a column'));
const numbers = z.array(z.number('a list of numbers'), 'a list of numbers');

/** Keeps the rows whose value in a column is one of `values`, or else lies from `low` to `high`. */
const filter = z.object(
  {
    column: z.string(),
    values: z.optional(z.array(z.string())),
    low: z.optional(z.number()),
    high: z.optional(z.number()),
  },
  'a column with its values or range',
);

export type Filter = z.infer<typeof filter>;

const schema = z.object({
  /** By default, affine for landmarks and subspace for bases. */
  space: z.optional(oneOf(keysOf(SPACES))),
  seed: z._default(wholeNumber(0, 2 ** 31 - 1), 1),
  where: z._default(z.array(filter), []),
  /** IDs to leave out. */
  exclude: z._default(z.array(z.string()), []),
  states: z._default(wholeNumber(1, 50), 10),
  keepMean: z._default(z.boolean(), false),
  subject: column,
  leak: z.optional(oneOf(['overlap', 'interleave'])),
  /** A number of folds, "loo", or a column. */
  folds: z.optional(
    z.union([wholeNumber(2, 20_000), z.string()], 'a whole number from 2 up, loo, or a column'),
  ),

  by: column,
  model: z._default(oneOf(keysOf(MODELS)), 'geodesic'),
  solver: z._default(oneOf(keysOf(SOLVERS)), 'newton'),
  alpha: z._default(notNegative.check(z.lte(1e50, 'at most 1e50')), 0),
  sigma: z._default(positive.check(z.gte(1e-50, 'at least 1e-50'), z.lte(1e50, 'at most 1e50')), 1),
  breaks: z._default(z.union([numbers, z.literal('auto')], 'a list of numbers, or auto'), 'auto'),
  threshold: z.optional(positive),
  margin: z._default(notNegative.check(z.lte(100, 'at most 100')), 0),
  permutations: z._default(wholeNumber(0, 1_000_000), 0),
  bootstrap: z._default(wholeNumber(0, 100_000), 0),
  at: z._default(numbers, []),
  /** The models to compare; by default all. */
  models: z.optional(z.array(oneOf(keysOf(MODELS)))),
  /** A column whose groups each get a trend of their own. */
  groups: column,
  /** Two landmarks, from 1, whose distance is measured. */
  between: z.optional(z.tuple([wholeNumber(1, 10_000), wholeNumber(1, 10_000)], 'two landmark numbers')),

  /** The m of the reduced G(p,m). A fit that has one is made on the reduced samples. */
  to: z.optional(z.int('a whole number')),
  method: z._default(oneOf(keysOf(METHODS)), 'nested'),
  distance: z._default(oneOf(['projection', 'geodesic']), 'projection'),
  offset: z._default(z.boolean(), false),
  supervised: z._default(z.boolean(), false),
  labels: column,
  /** Cuts a column of numbers into this many classes of equal size. */
  bins: z.optional(wholeNumber(2, 20)),
  neighbours: z._default(wholeNumber(1, 1000), 1),

  /** The size of the poster's simulations, and the noise of its Table 1. */
  samples: z._default(wholeNumber(5, 500), 50),
  noise: z._default(notNegative, 0.1),
});

export type Settings = z.infer<typeof schema>;

/** Checks settings from anywhere and fills in the defaults. `named` gives a setting's name as the user knows it. */
export function parseSettings(given: unknown, named = (key: string) => key): Settings {
  const { data, error } = z.safeParse(schema, given);
  if (data) return data;
  const [{ path, message }] = error.issues;
  throw new InputError(`${named(String(path[0]))} must be ${message}.`);
}

export const areValid = (given: Partial<Settings>): boolean => z.safeParse(schema, given).success;
