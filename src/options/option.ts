import type { ZodMiniType } from 'zod/mini';
import { keysOf } from '../support/tables';
import { listed } from '../support/words';

// An option is declared once, beside the code that reads it, under its name in camel case. The command's flag, the
// module's checks, the app's control, the repeat command and the keys of caches all come from that declaration.

/** The kind of value that an option takes, and how the command line writes it. */
export interface ValueType<Value> {
  kind: 'flag' | 'choice' | 'number' | 'column' | 'other';
  /** Its error messages finish "<option> must be …". */
  schema: ZodMiniType<Value>;
  /** Stands for the value in the command's help. A flag has none. */
  placeholder?: string;
  /** The label of each value of a choice. */
  choices?: Record<string, string>;
  /** Whether its flag may be given several times. `fromText` then adds to the earlier value. */
  repeats?: boolean;
  /** Converts without checking: the schema says what is wrong with a value. */
  fromText?(text: string, earlier: Value | undefined): unknown;
  /** The text for each time that its flag is given. */
  toTexts?(value: Value): string[];
}

/** When an option can take effect. */
export interface Condition {
  /** Finishes "it is for …". */
  description: string;
  /** It is given the data set, the mode and all the settings, and declares the types of those that it reads. */
  holds: (situation: never) => boolean;
}

/** How the app shows an option. */
export interface Control {
  label: string;
  hint?: string;
  /** Makes a number a slider over this range. */
  slider?: { min: number; max: number; step: number; format?: (value: number) => string };
  /** Whether it sits under Advanced. */
  advanced?: boolean;
}

interface Description {
  /** For the command's help, in lower case and without the default. */
  help: string;
  /** All must hold. */
  appliesTo?: Condition[];
  control?: Control;
}

export interface Option<Value> extends Description {
  type: ValueType<NonNullable<Value>>;
  default: Value;
}

export type Options = Record<string, Option<unknown>>;

/** The settings that some options make. */
export type Values<Declared> = {
  [Name in keyof Declared]: Declared[Name] extends { default: infer Value } ? Value : never;
};

export function option<Value>(
  type: ValueType<Value>,
  description: Description & { default: NoInfer<Value> },
): Option<Value>;
export function option<Value>(type: ValueType<Value>, description: Description): Option<Value | undefined>;
export function option(type: ValueType<unknown>, description: Description) {
  return { type, default: undefined, ...description };
}

export const when = <Situation>(
  description: string,
  holds: (situation: Situation) => boolean,
): Condition => ({
  description,
  holds,
});

/** The same options, each with one more condition. */
export const onlyWhen = <Declared extends Options>(condition: Condition, options: Declared): Declared =>
  Object.fromEntries(
    Object.entries(options).map(([name, declared]) => [
      name,
      { ...declared, appliesTo: [condition, ...(declared.appliesTo ?? [])] },
    ]),
  ) as Declared;

type Intersection<Union> = (Union extends unknown ? (member: Union) => void : never) extends (
  all: infer All,
) => void
  ? All
  : never;

/** The options of every entry in a table, as one type. */
export type OptionsOfAll<Table> = Intersection<
  { [Name in keyof Table]: Table[Name] extends { options: infer Declared } ? Declared : never }[keyof Table]
>;

/**
 * The options of every entry in a table, such as the models. Each applies only while an entry that lists it is among
 * the `chosen`. `flag` is the option that chooses, for the message.
 */
export function optionsOfEntries<Table extends Record<string, { options?: Options }>, Situation>(
  table: Table,
  flag: string,
  chosen: (situation: Situation) => readonly string[],
): OptionsOfAll<Table> {
  const names = keysOf<string>(table);
  const all: Options = Object.assign({}, ...names.map((name) => table[name].options));
  const conditional = Object.entries(all).map(([key, declared]) => {
    const owners = names.filter((name) => table[name].options?.[key]);
    const condition = when(`${flag} ${listed(owners, 8, 'or')}`, (situation: Situation) =>
      chosen(situation).some((name) => owners.includes(name)),
    );
    return onlyWhen(condition, { [key]: declared });
  });
  return Object.assign({}, ...conditional) as OptionsOfAll<Table>;
}
