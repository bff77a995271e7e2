import * as z from 'zod/mini';
import { findColumn, levelsOf, numbersOf, normalizeName } from '../../datasets/columns';
import type { Column, Dataset } from '../../datasets/dataset';
import { option, type Values } from '../../options/option';
import { COLUMN, toNumber } from '../../options/types';
import type { Covariate, CovariateRange, Covariates } from '../../regression/design/design';
import {
  columnsOf,
  distinctTerms,
  parseFormula,
  termName,
  termOfColumn,
  type Term,
  type Variable,
} from '../../regression/design/formula';
import { InputError } from '../../support/errors';
import { bounds } from '../../support/numbers';
import { counted, listed } from '../../support/words';
import { classesByName } from '../samples/classes';
import type { RequestFor } from '../samples/request';

export const MOST_GROUPS = 8;

export const TERM_OPTIONS = {
  by: option(COLUMN, {
    help: 'the covariate that runs, by default the first numeric one of --terms; for allometry, centroid-size or log-centroid-size',
    control: { label: 'Along' },
  }),
  terms: option<string>(
    { kind: 'other', schema: z.string('a formula, such as "age + sex + age:sex"'), placeholder: 'formula' },
    { help: 'the model: columns, log(x), factor(x) and spline(x, df), joined by +, : and *' },
  ),
  groups: option(COLUMN, {
    help: 'also fit a curve to each group, compare them, and adjust the test for them',
    control: { label: 'Compare groups' },
  }),
};

type Held = Record<string, string | number>;

const HOLD_MESSAGE = 'a value for each of some columns, as in sex=F';

/** These choose a slice of a fitted model, so a change to them needs no refit. */
export const HOLD_OPTIONS = {
  hold: option<Held>(
    {
      kind: 'other',
      schema: z.record(z.string(), z.union([z.string(), z.number()], HOLD_MESSAGE), HOLD_MESSAGE),
      placeholder: 'column=value',
      repeats: true,
      fromText(text, earlier = {}) {
        const [, column, value] = /^(.+?)=(.+)$/s.exec(text) ?? [];
        if (column === undefined) throw new InputError(`--hold must be ${HOLD_MESSAGE}.`);
        if (Object.hasOwn(earlier, column)) throw new InputError(`--hold gives ${column} twice.`);
        return { ...earlier, [column]: value };
      },
      toTexts: (held) => Object.entries(held).map(([column, value]) => `${column}=${value}`),
    },
    { default: {}, help: 'hold another covariate at this value, in place of its average; may be repeated' },
  ),
};

/** Words are categories. A column of numbers with a flaw in it is neither, and says so when it is read. */
export const holdsWords = ({ values, flaw, text }: Column): boolean => !values && !flaw && text.some(Boolean);

/** A few consecutive whole numbers from 0 or 1, each many times over and with no unit, are likely to be codes. */
export function looksLikeCodes(column: Column): boolean {
  const { values, unit, name } = column;
  const count = levelsOf(column);
  if (!values || unit || count > MOST_GROUPS || 3 * count > values.length) return false;
  if (/^(age|time|visit|day|week|month|year|stage|dose|r|t)s?\b/i.test(name)) return false;
  const [low, high] = bounds(values);
  return (
    count === 2 ||
    ((low === 0 || low === 1) && high - low === count - 1 && values.every((value) => !(value % 1)))
  );
}

/** A column as a category. */
export const asCategory = (column: Column): Variable =>
  column.values ? { column: column.name, factor: true } : { column: column.name };

export interface ModelTerms {
  /** The covariate that runs. */
  by: string;
  /** The terms that are fitted. A lone one pools any `groups`, until it is `adjustedForGroups`. */
  terms: Term[];
  /** The terms of the table and the tests: those, and any `groups` with their interaction. */
  tested: Term[];
}

export const isCategory = (dataset: Dataset, { column, factor, log, df }: Variable): boolean =>
  factor ?? (!log && df === undefined && holdsWords(findColumn(dataset, column)));

/** A formula's terms, with each column under its exact name. */
export const readTerms = (dataset: Dataset, formula: string): Term[] =>
  parseFormula(formula).map((term) =>
    term.map((variable) => ({
      ...variable,
      column: findColumn(dataset, variable.column).name,
      typed: variable.column,
    })),
  );

/**
 * The terms that the settings ask for. A covariate that runs is a term even if the formula leaves it out.
 */
export function termsOf({ dataset, settings }: RequestFor<Values<typeof TERM_OPTIONS>>): ModelTerms {
  const written = settings.terms === undefined ? [] : readTerms(dataset, settings.terms);
  const variables = written.flat();
  const by =
    settings.by === undefined
      ? (variables.find((variable) => !isCategory(dataset, variable)) ?? variables.at(0))?.column
      : findColumn(dataset, settings.by).name;
  if (by === undefined) {
    throw new InputError(
      `${dataset.name} has no column of numbers to fit along. Drop a table of covariates on the page, or reduce it instead.`,
    );
  }
  const mixed = variables.find(
    (first) =>
      first.factor && variables.some((other) => other.column === first.column && !isCategory(dataset, other)),
  );
  if (mixed)
    throw new InputError(
      `The terms have ${mixed.column} both as a number and as ${termName([mixed])}. Choose one.`,
    );
  const terms = distinctTerms(columnsOf(written).includes(by) ? written : [[{ column: by }], ...written]);
  if (settings.groups === undefined) return { by, terms, tested: terms };

  const groups = findColumn(dataset, settings.groups);
  if (groups.name === by)
    throw new InputError(`Column ${by} cannot be both the groups and the covariate that runs.`);
  if (variables.some((variable) => variable.column === groups.name && !isCategory(dataset, variable)))
    throw new InputError(
      `The terms have ${groups.name} as a number, so it cannot be the groups. Write ${termName([asCategory(groups)])}.`,
    );
  const group = asCategory(groups);
  const tested = distinctTerms([...terms, [group], [...termOfColumn(terms, by), group]]);
  return { by, terms: terms.flat().length > 1 ? tested : terms, tested };
}

/** The column that runs, then every other that the terms use. */
export const usedColumns = ({ by, tested }: ModelTerms): string[] => [...new Set([by, ...columnsOf(tested)])];

/** A column as a category. Codes that are the same number, such as 1 and 1.0, are one level. */
function categoryOf({ name, text, values }: Column): Covariate {
  const spellings = new Map<number, string>();
  values?.forEach((value, i) => {
    const earlier = spellings.get(value);
    if (earlier === undefined || text[i] < earlier) spellings.set(value, text[i]);
  });
  const { names, of } = classesByName(
    values ? Array.from(values, (value) => spellings.get(value) ?? '') : text,
  );
  return { name, values: Float64Array.from(of), levels: names };
}

/** The values of the `usedColumns`. */
export const covariatesOf = (dataset: Dataset, model: ModelTerms): Covariate[] =>
  usedColumns(model).map((name) =>
    model.tested.flat().every((variable) => variable.column !== name || isCategory(dataset, variable))
      ? categoryOf(findColumn(dataset, name))
      : { name, values: numbersOf(dataset, name) },
  );

/** The level or number that a text stands for, if a covariate can take it. */
export function valueIn({ levels, log }: CovariateRange, given: string | number): Covariates[string] {
  const number = typeof given === 'number' ? given : toNumber(given);
  if (levels)
    return levels.find((level) => level === given) ?? levels.find((level) => toNumber(level) === number);
  return Number.isFinite(number) && !(log && number <= 0) ? number : undefined;
}

const rangeNamed = (ranges: CovariateRange[], column: string) =>
  ranges.find(({ name }) => name === column) ??
  ranges.find(({ name }) => normalizeName(name) === normalizeName(column));

/** The held values that some covariates can take, under their exact names. */
export const heldAmong = (ranges: CovariateRange[], hold: Held): Covariates =>
  Object.fromEntries(
    Object.entries(hold).flatMap(([column, given]) => {
      const range = rangeNamed(ranges, column);
      const value = range && valueIn(range, given);
      return range && value !== undefined ? [[range.name, value]] : [];
    }),
  );

/** Refuses a held value that `heldAmong` would ignore. */
export function checkHeld(ranges: CovariateRange[], hold: Held): void {
  for (const [column, given] of Object.entries(hold)) {
    const range = rangeNamed(ranges, column);
    if (!range) {
      const others =
        ranges.length > 0
          ? `The model’s other covariates are ${listed(
              ranges.map(({ name }) => name),
              20,
            )}`
          : 'The model has no covariate but the one that runs';
      throw new InputError(`${column} cannot be held. ${others}.`);
    }
    if (valueIn(range, given) !== undefined) continue;
    const allowed = range.levels ? listed(range.levels, 20, 'or') : `a number${range.log ? ' above 0' : ''}`;
    throw new InputError(`${range.name} cannot be held at ${given}: it must be ${allowed}.`);
  }
}

/** A caution for each column that a term takes as a number, though it looks like the codes of several categories. */
export const codeWarnings = (dataset: Dataset, covariates: Covariate[]): string[] =>
  covariates
    .filter(({ levels }) => !levels)
    .map(({ name }) => findColumn(dataset, name))
    .filter((column) => !dataset.clips && levelsOf(column) > 2 && looksLikeCodes(column))
    .map(
      (column) =>
        `Column ${column.name} was fitted as a number, but it has only ${counted(levelsOf(column), 'whole value')}. If they are codes, make it a category: ${termName([asCategory(column)])}.`,
    );
