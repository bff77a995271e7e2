import * as z from 'zod/mini';
import { keysOf } from '../support/tables';
import { listed } from '../support/words';
import type { ValueType } from './option';

/** `Number` alone would read an empty text as 0. */
export const toNumber = (text: string): number => (text.trim() === '' ? NaN : Number(text));

export const FLAG: ValueType<boolean> = { kind: 'flag', schema: z.boolean('true or false') };

export const COLUMN: ValueType<string> = {
  kind: 'column',
  schema: z.string('the name of a column'),
  placeholder: 'column',
};

/** One of the keys of a table of labels, or of entries that have labels. */
export function choice<Name extends string>(
  table: Record<Name, string | { label: string }>,
): ValueType<Name> {
  const names = keysOf(table);
  const labelOf = (entry: string | { label: string }) => (typeof entry === 'string' ? entry : entry.label);
  return {
    kind: 'choice',
    schema: z.enum(names, `one of ${listed(names, 20)}`),
    placeholder: names.join('|'),
    choices: Object.fromEntries(names.map((name) => [name, labelOf(table[name])])),
  };
}

const numeric = (schema: z.ZodMiniType<number>, placeholder: string): ValueType<number> => ({
  kind: 'number',
  schema,
  placeholder,
  fromText: toNumber,
});

export const ANY_NUMBER = numeric(z.number('a number'), 'x');

export const ANY_WHOLE_NUMBER = numeric(z.int('a whole number'), 'n');

export function wholeNumber(least: number, most: number): ValueType<number> {
  const message = `a whole number from ${least} to ${most}`;
  return numeric(z.int(message).check(z.gte(least, message), z.lte(most, message)), 'n');
}

export function notNegative(most = 1e50): ValueType<number> {
  const message = 'a number, 0 or more';
  return numeric(z.number(message).check(z.gte(0, message), z.lte(most, `at most ${most}`)), 'x');
}

/** The bounds keep its square and its reciprocal finite. */
export function positive(most = 1e50): ValueType<number> {
  const message = 'a number above 0';
  const checks = [z.gt(0, message), z.gte(1e-50, 'at least 1e-50'), z.lte(most, `at most ${most}`)];
  return numeric(z.number(message).check(...checks), 'x');
}

/** Values with commas between them. `description` finishes "<option> must be …". */
export const listOf = <Item>(item: ValueType<Item>, description: string): ValueType<Item[]> => ({
  kind: 'other',
  schema: z.array(
    item.kind === 'choice'
      ? item.schema
      : z.custom<Item>((value) => item.schema.safeParse(value).success, description),
    description,
  ),
  placeholder: `${item.kind === 'choice' ? 'name' : item.placeholder},…`,
  fromText: (text) => text.split(',').map((part) => item.fromText?.(part, undefined) ?? part),
});

export const NUMBERS = listOf(ANY_NUMBER, 'a list of numbers');

/** Texts that may hold commas, so the flag is given once for each. */
export const repeatedText = (placeholder: string): ValueType<string[]> => ({
  kind: 'other',
  schema: z.array(z.string('a list of texts'), 'a list of texts'),
  placeholder,
  repeats: true,
  fromText: (text, earlier = []) => [...earlier, text],
  toTexts: (texts) => texts,
});
