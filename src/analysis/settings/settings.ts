import { option, when, type Options, type OptionsOfAll, type Values } from '../../options/option';
import { FLAG } from '../../options/types';
import { checkValues, defaultsOf, withoutUndefined, type NameOf } from '../../options/values';
import { keysOf } from '../../support/tables';
import { MEASURE_OPTIONS } from '../describe/shapes';
import { FIT_OPTIONS } from '../fitting/fit';
import { REDUCE_OPTIONS } from '../fitting/reduce';
import { HOLD_OPTIONS } from '../fitting/terms';
import type { Mode } from '../samples/request';
import { STUDIES, studiesOf, studyNamed, type StudyName } from './jobs';

const optionsOfStudies = (names: StudyName[]): Options =>
  Object.assign({}, ...names.map((name) => STUDIES[name].options));

const GUESS_OPTIONS = {
  independent: option(FLAG, {
    default: false,
    help: 'take no column as the subject',
    appliesTo: [
      when(
        'data with no --subject',
        ({ settings }: { settings: { subject?: string } }) => settings.subject === undefined,
      ),
    ],
  }),
};

/** Every option of an analysis or a study. An option's conditions may rely on those of the options before it. */
export const OPTIONS = {
  ...REDUCE_OPTIONS,
  ...FIT_OPTIONS,
  ...HOLD_OPTIONS,
  ...(optionsOfStudies(keysOf(STUDIES)) as OptionsOfAll<typeof STUDIES>),
  ...MEASURE_OPTIONS,
  ...GUESS_OPTIONS,
};

/** The options that each command takes. */
export const COMMAND_OPTIONS: Record<Mode | 'poster', Options> = {
  fit: {
    ...FIT_OPTIONS,
    ...HOLD_OPTIONS,
    ...optionsOfStudies(studiesOf('fit')),
    ...MEASURE_OPTIONS,
    ...GUESS_OPTIONS,
  },
  reduce: { ...REDUCE_OPTIONS, ...optionsOfStudies(studiesOf('reduce')), ...GUESS_OPTIONS },
  poster: { ...optionsOfStudies(studiesOf('poster')), ...GUESS_OPTIONS },
};

/** A value for every option. */
export type Settings = Values<typeof OPTIONS>;

/** The settings that someone has chosen. The rest take their defaults. */
export type Choices = Partial<Settings>;

export const DEFAULT_SETTINGS: Settings = defaultsOf(OPTIONS);

export const checkChoices = (given: unknown, nameOf?: NameOf): Choices => checkValues(OPTIONS, given, nameOf);

/** The studies that some settings ask for. */
export const askedStudies = (mode: Mode, settings: Settings): StudyName[] =>
  studiesOf(mode).filter((name) => studyNamed(name).isAsked?.(settings));

/** The choices, with what it takes to ask for a study if they do not already. */
export function withStudyEnabled(name: StudyName, choices: Choices): Choices {
  const study = studyNamed(name);
  return study.isAsked?.({ ...DEFAULT_SETTINGS, ...withoutUndefined(choices) })
    ? choices
    : { ...choices, ...study.askWith };
}
