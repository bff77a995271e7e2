import { cross, greatestIndex, group, range } from 'd3-array';
import { InputError } from '../../support/errors';
import { bounds, indicesWhere, total } from '../../support/numbers';
import { listed, formatTrimmed } from '../../support/words';
import { centredBasis } from './basis';
import { covariateNamed, hasMargin, termColumns, type Covariate } from './design';
import { adjustedFor, termName, type Term, type Variable } from './formula';

function checkVariable(variable: Variable, { name, values, levels }: Covariate, ids: string[]): void {
  const term = termName([variable]);
  const [low, high] = bounds(values);
  if (low === high)
    throw new InputError(
      `A trend needs at least two values of ${name}, and every sample has ${levels?.[low] ?? formatTrimmed(low)}.`,
    );
  if (variable.log && low <= 0)
    throw new InputError(
      `The term ${term} needs values above 0, and ${name} is 0 or less for ${listed(ids.filter((_, i) => values[i] <= 0))}.`,
    );
  if (variable.df !== undefined && new Set(values).size <= variable.df)
    throw new InputError(
      `The term ${term} needs at least ${variable.df + 1} different values of ${name}, and there are ${new Set(values).size}.`,
    );
  if (!levels) return;
  const counts = levels.map(() => 0);
  for (const level of values) counts[level]++;
  const lone = indicesWhere(ids.length, (i) => counts[values[i]] === 1);
  if (lone.length > 0)
    throw new InputError(
      `In the term ${term}, ${lone.length === 1 ? 'a category has' : `${lone.length} categories have`} only one specimen, which the model would fit exactly: ${listed(
        lone.map((i) => `${levels[values[i]]} (${ids[i]})`),
        4,
      )}. Merge or leave out such categories.`,
    );
}

/** Each combination of an interaction's categories, with its rows. */
function cellsOf(term: Term, covariates: Covariate[]): { name: string; rows: number[] }[] {
  const categories = term
    .map(({ column }) => covariateNamed(covariates, column))
    .filter(({ levels }) => levels);
  if (categories.length < 2) return [];
  const filled = group(range(categories[0].values.length), (i) =>
    categories.map(({ values }) => values[i]).join(),
  );
  return categories
    .reduce<number[][]>(
      (cells, { levels = [] }) => cross(cells, range(levels.length), (cell, k) => [...cell, k]),
      [[]],
    )
    .map((cell) => ({
      name: listed(categories.map(({ name, levels = [] }, k) => `${name} ${levels[cell[k]]}`)),
      rows: filled.get(cell.join()) ?? [],
    }));
}

/** A caution for each interaction that has a cell of one specimen. */
export const cellWarnings = (terms: Term[], covariates: Covariate[], ids: string[]): string[] =>
  terms.flatMap((term) => {
    const lone = cellsOf(term, covariates).flatMap(({ name, rows }) =>
      rows.length === 1 ? `${name} (${ids[rows[0]]})` : [],
    );
    if (lone.length === 0) return [];
    return `In the term ${termName(term)}, ${lone.length === 1 ? 'a cell has' : `${lone.length} cells have`} only one specimen, which the model fits exactly: ${lone.slice(0, 3).join('; ')}${lone.length > 3 ? '; …' : ''}. Its noise counts as an effect, so merge categories or remove the interaction.`;
  });

/** Every combination of an interaction's categories must have a specimen. */
function checkCells(term: Term, covariates: Covariate[]): void {
  const empty = cellsOf(term, covariates).flatMap(({ name, rows }) => (rows.length === 0 ? name : []));
  if (empty.length > 0)
    throw new InputError(
      `The term ${termName(term)} has ${empty.length === 1 ? 'an empty cell' : `${empty.length} empty cells`}: no specimen has ${empty.slice(0, 3).join(', or ')}. Remove the interaction, or merge categories.`,
    );
}

/** The columns that a term has if nothing is redundant. */
function widthOf(terms: Term[], term: Term, covariates: Covariate[]): number {
  return term.reduce((product, variable) => {
    const { levels } = covariateNamed(covariates, variable.column);
    return product * (levels ? levels.length - Number(hasMargin(terms, term, variable)) : (variable.df ?? 1));
  }, 1);
}

const MOST_COLUMNS = 200;

function checkWidth(terms: Term[], covariates: Covariate[], count: number): void {
  const widths = terms.map((term) => widthOf(terms, term, covariates));
  const width = 1 + total(widths);
  // Two samples have an exact geodesic. Any larger model must leave something over, to measure the noise by.
  if (width === 2 || width < Math.min(count, MOST_COLUMNS)) return;
  const widest = greatestIndex(widths) ?? 0;
  const limit =
    width >= count
      ? `it needs more specimens than that, and there are ${count}`
      : `it must have fewer than ${MOST_COLUMNS}`;
  throw new InputError(
    `The model has ${width} columns with its constant: ${limit}. The term ${termName(terms[widest])} takes ${widths[widest]}. Use fewer terms.`,
  );
}

function checkConfounding(terms: Term[], covariates: Covariate[]): void {
  const columnsFor = termColumns(terms, covariates);
  const rankOf = (chosen: Term[]) => centredBasis(columnsFor(chosen)).q.cols;
  for (const term of terms.toSorted((a, b) => a.length - b.length)) {
    const others = adjustedFor(terms, term);
    const dfBeside = (chosen: Term[]) => rankOf([...chosen, term]) - rankOf(chosen);
    // Without all its margins, an interaction has columns to spare.
    const needed = term.every((variable) => hasMargin(terms, term, variable))
      ? widthOf(terms, term, covariates)
      : 1;
    const df = dfBeside(others);
    if (df >= needed) continue;
    const essential = others.filter((other) => dfBeside(others.filter((kept) => kept !== other)) > df);
    const culprits = listed((essential.length > 0 ? essential : others).map(termName));
    throw new InputError(
      term.length > 1
        ? `The term ${termName(term)} is confounded with ${culprits}: its columns do not vary enough within one another. Remove it.`
        : `The term ${termName(term)} is confounded with ${culprits}: ${df === 0 ? 'it' : 'part of it'} follows from ${essential.length === 1 ? 'that term' : 'those terms'}, so their effects cannot be told apart. Remove one.`,
    );
  }
}

/** Refuses terms whose effects these samples cannot tell, with a message that names the term. */
export function checkTerms(terms: Term[], covariates: Covariate[], ids: string[]): void {
  if (ids.length < 2)
    throw new InputError(`A trend needs at least two samples, and there is only ${ids.length}.`);
  for (const variable of terms.flat())
    checkVariable(variable, covariateNamed(covariates, variable.column), ids);
  checkWidth(terms, covariates, ids.length);
  for (const term of terms) checkCells(term, covariates);
  if (terms.length > 1) checkConfounding(terms, covariates);
}
