import { closest, distance } from 'fastest-levenshtein';
import { InputError } from '../support/errors';
import type { Condition, Option, Options, Values } from './option';

/** An option's name as the user knows it: by default its name in the module. */
export type NameOf = (key: string) => string;

export const defaultsOf = <Declared extends Options>(options: Declared): Values<Declared> =>
  Object.fromEntries(
    Object.entries(options).map(([key, declared]) => [key, declared.default]),
  ) as Values<Declared>;

/** The settings of these options alone, in the order of their declaration. */
export const pickValues = <Declared extends Options>(options: Declared, settings: object): Values<Declared> =>
  Object.fromEntries(
    Object.keys(options).map((key) => [key, (settings as Record<string, unknown>)[key]]),
  ) as Values<Declared>;

export const sameValue = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

export const withoutUndefined = <Settings extends object>(settings: Settings): Partial<Settings> =>
  Object.fromEntries(
    Object.entries(settings).filter(([, value]) => value !== undefined),
  ) as Partial<Settings>;

export const accepts = ({ type }: Option<unknown>, value: unknown): boolean =>
  type.schema.safeParse(value).success;

/** Refuses anything but an object whose keys are all known, and suggests the key that may have been meant. */
export function checkKeys(
  known: string[],
  given: unknown,
  nameOf: NameOf = (key) => key,
): asserts given is object {
  if (typeof given !== 'object' || given === null || Array.isArray(given))
    throw new InputError('The options must be an object of names and values.');
  const unknown = Object.keys(given).find((key) => !known.includes(key));
  if (unknown === undefined) return;
  const nearest = closest(unknown, known);
  const suggestion = distance(unknown, nearest) <= 2 ? ` Did you mean ${nameOf(nearest)}?` : '';
  throw new InputError(`There is no option ${nameOf(unknown)}.${suggestion}`);
}

/** Checks values from anywhere against their declarations. It leaves out what was not given. */
export function checkValues<Declared extends Options>(
  options: Declared,
  given: unknown,
  nameOf: NameOf = (key) => key,
): Partial<Values<Declared>> {
  checkKeys(Object.keys(options), given, nameOf);
  const checked = Object.entries(given).flatMap(([key, value]) => {
    if (value === undefined) return [];
    const { data, error } = options[key].type.schema.safeParse(value);
    if (error) throw new InputError(`${nameOf(key)} must be ${error.issues[0].message}.`);
    return [[key, data]];
  });
  return Object.fromEntries(checked) as Partial<Values<Declared>>;
}

/** The first of an option's conditions that does not hold. */
export const unmetCondition = (
  { appliesTo = [] }: Option<unknown>,
  situation: object,
): Condition | undefined => appliesTo.find(({ holds }) => !holds(situation as never));
