import { Option as Flag, type Command } from 'commander';
import { quoted } from '../export/command';
import { IMPORT_OPTIONS } from '../formats/options';
import { Ambiguity } from '../formats/reading';
import { argumentsOf, flagOf } from '../options/arguments';
import { option, type Option, type Options, type ValueType } from '../options/option';
import { COLUMN, FLAG, wholeNumber } from '../options/types';
import { checkValues, pickValues } from '../options/values';
import { InputError, Question } from '../support/errors';
import { aligned } from './terminal';

/** How the command runs and what it prints. These change no result. */
export const PRINT_OPTIONS = { json: option(FLAG, { help: 'print one JSON object at full precision' }) };

export const THREAD_OPTIONS = {
  threads: option(wholeNumber(1, 64), {
    help: 'threads for tests and cross-validation; by default one for each core',
  }),
};

const path = (placeholder: string): ValueType<string> => ({ ...COLUMN, kind: 'other', placeholder });

export const OUT_OPTIONS = {
  out: option(path('dir'), { help: 'write the report, figures, tables and project' }),
};

export const SERVE_OPTIONS = {
  port: option(wholeNumber(0, 65_535), { help: 'the port to serve on' }),
  data: option(path('dir'), { help: 'a folder with cc-shapes.zip, for a machine that cannot download it' }),
};

const LONGEST_PLACEHOLDER = 16;

/** Gives a command a flag for each option. A flag that takes one value is an error if it is given twice. */
export function withOptions(command: Command, options: Options): Command {
  for (const [key, { type, help, default: fallback }] of Object.entries(options)) {
    const shown = typeof fallback === 'string' || (typeof fallback === 'number' && fallback !== 0);
    // A long list of choices would widen the whole column of flags, so it goes into the help.
    const long = type.kind === 'choice' && (type.placeholder?.length ?? 0) > LONGEST_PLACEHOLDER;
    const flag = new Flag(
      type.placeholder === undefined ? flagOf(key) : `${flagOf(key)} <${long ? 'name' : type.placeholder}>`,
      `${help}${long ? `: ${type.placeholder?.replaceAll('|', ', ')}` : ''}${shown ? ` (default: ${fallback})` : ''}`,
    );
    if (type.fromText) flag.argParser((text, earlier) => type.fromText?.(text, earlier ?? undefined));
    let times = 0;
    command.addOption(flag).on(`option:${flag.name()}`, () => {
      if (++times > 1 && !type.repeats) throw new InputError(`${flagOf(key)} is given twice.`);
    });
  }
  return command;
}

/** Those of the given values that belong to some options, checked. */
export const givenValues = <Declared extends Options>(options: Declared, given: object) =>
  checkValues(options, pickValues(options, given), flagOf);

/** How to answer a question about the files, for the end of its message. */
export function remedyFor(question: Question): string {
  if (question instanceof Ambiguity) {
    const ways = question.answers.map(({ label, change }) => [
      argumentsOf(IMPORT_OPTIONS, change).map(quoted).join(' '),
      label,
    ]);
    return ` Use one of:\n${aligned(ways)}`;
  }
  const key = question.option === 'specimens' ? 'role' : question.option;
  const declared = (IMPORT_OPTIONS as Options)[key] as Option<unknown> | undefined;
  if (!declared) return '';
  const { placeholder } = declared.type;
  return ` Use ${flagOf(key)}${placeholder === undefined ? '' : ` ${placeholder}`} (${declared.help}).`;
}
