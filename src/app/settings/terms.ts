import { asCategory, holdsWords, looksLikeCodes, MOST_GROUPS, termsOf } from '../../analysis/fitting/terms';
import type { Request } from '../../analysis/settings/request';
import type { Choices } from '../../analysis/settings/settings';
import { findColumn, levelsOf } from '../../datasets/columns';
import type { Column } from '../../datasets/dataset';
import {
  columnsOf,
  distinctTerms,
  formulaOf,
  type Term,
  type Variable,
} from '../../regression/design/formula';
import { MODELS } from '../../regression/models/models';
import { attempt } from '../../support/errors';

/** The terms that the user has chosen, without those that comparing groups adds. */
export const chosenTerms = ({ dataset, settings }: Request): Term[] =>
  attempt(() => termsOf({ dataset, settings: { ...settings, groups: undefined } }).terms) ?? [];

/** Words, with few enough values to be a category. */
export const isNamedCategory = (column: Column): boolean =>
  holdsWords(column) &&
  levelsOf(column) > 1 &&
  levelsOf(column) <= Math.max(MOST_GROUPS, Math.min(30, column.text.length / 4));

/** A column as it is most likely meant. */
export const variableOf = (column: Column): Variable =>
  looksLikeCodes(column) ? asCategory(column) : { column: column.name };

/** The choices that fit some terms, with a model and a solver that can. */
export function withTerms({ dataset, settings }: Request, terms: Term[], by = settings.by): Choices {
  const [running] = terms.flat().filter(({ column }) => column === by);
  const isNumber = !running.factor && !holdsWords(findColumn(dataset, running.column));
  if (terms.flat().length === 1 && isNumber && !running.log && !running.df)
    return { by, terms: undefined, hold: undefined };
  const { takesTerms, bends } = MODELS[settings.model];
  return {
    by,
    terms: formulaOf(distinctTerms(terms)),
    solver: undefined,
    ...((!takesTerms || !isNumber) && { model: bends && isNumber ? 'spline' : 'geodesic' }),
  };
}

/** The terms with another variable wherever they have a column. */
export const replacing = (terms: Term[], name: string | undefined, replacement: Variable): Term[] =>
  terms.map((term) => term.map((variable) => (variable.column === name ? replacement : variable)));

/** The choices that make another column run. It takes the last one's place, unless it is a term already. */
export function runningAlong(request: Request, by: string): Choices {
  const terms = chosenTerms(request);
  const variable = variableOf(findColumn(request.dataset, by));
  if (terms.length === 0) return withTerms(request, [[variable]], by);
  return withTerms(
    request,
    columnsOf(terms).includes(by) ? terms : replacing(terms, request.settings.by, variable),
    by,
  );
}
