import { findColumn, normalizeName } from '../../datasets/columns';
import type { Dataset } from '../../datasets/dataset';
import { SIZE_COLUMNS, withSizes } from '../../datasets/sizes';
import type { Condition, Option } from '../../options/option';
import { sameValue, unmetCondition, withoutUndefined, type NameOf } from '../../options/values';
import { rangesOf } from '../../regression/design/design';
import { columnsOf, parseFormula } from '../../regression/design/formula';
import { likelySubject, repeatsIn } from '../../screening/subjects';
import { InputError } from '../../support/errors';
import { adjustedForGroups, termData } from '../fitting/regression';
import { checkHeld, termsOf } from '../fitting/terms';
import type { Mode, RequestFor } from '../samples/request';
import { selectedRows } from '../samples/selection';
import { checkChoices, DEFAULT_SETTINGS, OPTIONS, type Choices, type Settings } from './settings';

/** What is asked of a data set: a value for every option, and the default for any that cannot take effect. */
export interface Request extends RequestFor<Settings> {
  mode: Mode;
}

const withDefaults = (choices: Choices): Settings => ({ ...DEFAULT_SETTINGS, ...withoutUndefined(choices) });

/** Resets the options that cannot take effect, and returns the condition that each of them failed. */
function resetInapplicable(request: Request): Map<string, Condition> {
  const unmet = new Map<string, Condition>();
  for (const [key, declared] of Object.entries<Option<unknown>>(OPTIONS)) {
    const condition = unmetCondition(declared, request);
    if (!condition) continue;
    unmet.set(key, condition);
    Object.assign(request.settings, { [key]: declared.default });
  }
  return unmet;
}

/** The request that some choices make. Choices that cannot take effect are ignored, so a document may keep them. */
export function requestOf(dataset: Dataset, mode: Mode, choices: Choices): Request {
  const request = { dataset, mode, settings: withDefaults(choices) };
  resetInapplicable(request);
  return request;
}

/** Whether an option can take effect in a request. */
export const applies = (key: keyof Settings, request: Request): boolean =>
  !unmetCondition(OPTIONS[key], request);

const formulaColumns = ({ terms }: Settings): string[] =>
  terms === undefined ? [] : columnsOf(parseFormula(terms));

/**
 * The column that looks like repeated subjects, since a test that takes their rows as independent finds trends that
 * are not there. A column of folds, asked for alone, already says what to hold out.
 */
function guessSubject(dataset: Dataset, settings: Settings): string | undefined {
  const { folds, permutations, bootstrap, by, labels, groups } = settings;
  if (typeof folds === 'string' && folds !== 'loo' && permutations + bootstrap === 0) return undefined;
  const likely = likelySubject(dataset);
  if (!likely || !repeatsIn(likely, selectedRows(dataset, settings))) return undefined;
  return [by, labels, groups, ...formulaColumns(settings)].some(
    (name) => normalizeName(name ?? '') === normalizeName(likely.name),
  )
    ? undefined
    : likely.name;
}

/** Adds the size columns if the settings name one. */
function withNamedColumns(dataset: Dataset, settings: Settings): Dataset {
  const { by, labels, where } = settings;
  const names = [by, labels, ...formulaColumns(settings), ...where.map(({ column }) => column)];
  return names.some((name) => SIZE_COLUMNS.includes(normalizeName(name ?? '')))
    ? withSizes(dataset)
    : dataset;
}

interface Origin {
  /** A project's choices, which the given ones override. A project has already chosen its subjects. */
  saved?: Choices | undefined;
  nameOf?: NameOf;
}

/**
 * The request for options that were typed, on the command line or in a call of the module. One that is unknown, has
 * a bad value or cannot take effect is an error.
 */
export function checkedRequest(
  read: Dataset,
  mode: Mode,
  given: unknown,
  { saved, nameOf = (key) => key }: Origin = {},
): Request {
  const choices = checkChoices(given, nameOf);
  const overridden = {
    ...(choices.independent && { subject: undefined }),
    ...(choices.folds !== undefined && { validate: undefined, classify: undefined }),
  };
  const settings = withDefaults({ ...saved, ...overridden, ...choices });
  const request = { dataset: withNamedColumns(read, settings), mode, settings };
  for (const [key, { description }] of resetInapplicable(request)) {
    const value = choices[key as keyof Settings];
    if (value !== undefined && !sameValue(value, DEFAULT_SETTINGS[key as keyof Settings]))
      throw new InputError(`${nameOf(key)} does not apply here: it is for ${description}.`);
  }
  if (mode === 'fit' && settings.terms !== undefined) settings.by ??= termsOf(request).by;
  if (choices.hold && Object.keys(choices.hold).length > 0) {
    const { terms, covariates } = adjustedForGroups(termData(request), settings);
    checkHeld(rangesOf(terms, covariates).slice(1), choices.hold);
  }
  if (settings.subject !== undefined) findColumn(request.dataset, settings.subject);
  else if (!saved && !settings.independent) settings.subject = guessSubject(request.dataset, settings);
  return request;
}
