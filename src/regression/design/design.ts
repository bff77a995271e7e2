import { range } from 'd3-array';
import { columns, hstack, zeros, type Matrix } from '../../linalg/matrix';
import { average, bounds, linspace, percentile, pick } from '../../support/numbers';
import { termKey, type Term, type Variable } from './formula';

/** A column's value for each sample. Those of a category are places in its `levels`. */
export interface Covariate {
  name: string;
  values: Float64Array;
  levels?: string[] | undefined;
}

/** A number or a level for each covariate, by name. One that is left out is at its average. */
export type Covariates = Record<string, number | string | undefined>;

/** The values that a covariate takes. */
export interface CovariateRange extends Omit<Covariate, 'values'> {
  from: number;
  to: number;
  /** The mean, or where a term takes its log the geometric mean. */
  average: number;
  log: boolean;
}

/** Of the covariates that some terms use. */
export const rangesOf = (terms: Term[], covariates: Covariate[]): CovariateRange[] =>
  covariates.flatMap(({ name, values, levels }) => {
    const uses = terms.flat().filter(({ column }) => column === name);
    if (uses.length === 0) return [];
    const [from, to] = bounds(values);
    const log = uses.some((variable) => variable.log);
    return {
      name,
      levels,
      from,
      to,
      log,
      average: log ? Math.exp(average(values.map(Math.log))) : average(values),
    };
  });

export const subsetCovariates = (covariates: Covariate[], rows: readonly number[]): Covariate[] =>
  covariates.map((covariate) => ({ ...covariate, values: pick(covariate.values, rows) }));

export const covariatesAt = (covariates: Covariate[], row: number): Covariates =>
  Object.fromEntries(
    covariates.map(({ name, values, levels }) => [name, levels?.[values[row]] ?? values[row]]),
  );

/** A category becomes an indicator for each of `levels`. Its average is their `shares` of the samples. */
interface CategoryCoding {
  column: string;
  levels: string[];
  shares: number[];
  /** The level that has no indicator, where the other terms make one redundant. */
  reference: string | undefined;
}

/** A number, or its log, becomes t = (value − origin) / scale, and with `knots` a natural cubic spline in t. */
interface NumberCoding {
  column: string;
  log: boolean;
  average: number;
  origin: number;
  scale: number;
  knots: number[] | undefined;
}

type Coding = CategoryCoding | NumberCoding;

/** How covariates become the columns of a design matrix: for each term, the products of its variables' columns. */
export type Design = Coding[][];

/** Knots at quantiles of the values. Where ties would make two coincide, at quantiles of the distinct values. */
function knotsOf(t: Float64Array, df: number): number[] {
  const atQuantiles = (values: Float64Array) =>
    linspace(0, 1, df + 1).map((share) => percentile(values, share));
  const knots = atQuantiles(t);
  return new Set(knots).size > df ? knots : atQuantiles(Float64Array.from(new Set(t)));
}

/** `marginal` says that the model also has the term without this variable, which absorbs a shift of it. */
function codingOf(
  { column, log = false, df }: Variable,
  values: Float64Array,
  { levels, average: typical }: CovariateRange,
  marginal: boolean,
): Coding {
  if (levels) {
    const counts = levels.map(() => 0);
    for (const level of values) counts[level]++;
    const present = range(levels.length).filter((k) => counts[k] > 0);
    const coded = present.slice(marginal ? 1 : 0);
    return {
      column,
      levels: coded.map((k) => levels[k]),
      shares: coded.map((k) => counts[k] / values.length),
      reference: marginal ? levels[present[0]] : undefined,
    };
  }
  const numbers = log ? values.map(Math.log) : values;
  const [low, high] = bounds(numbers);
  const [origin, scale] = [marginal ? low : 0, high - low || 1];
  const t = numbers.map((value) => (value - origin) / scale);
  const knots = df !== undefined && df > 1 && high > low ? knotsOf(t, df) : undefined;
  return { column, log, average: typical, origin, scale, knots };
}

export const covariateNamed = <Named extends { name: string }>(covariates: Named[], column: string): Named =>
  covariates[covariates.findIndex(({ name }) => name === column)];

/** Whether the model has what is left of a term without one of its variables. The constant is always there. */
export function hasMargin(terms: Term[], term: Term, variable: Variable): boolean {
  const rest = termKey(term.filter((other) => other !== variable));
  return term.length === 1 || terms.some((other) => termKey(other) === rest);
}

export function designOf(terms: Term[], covariates: Covariate[]): Design {
  const ranges = rangesOf(terms, covariates);
  return terms.map((term) =>
    term.map((variable) => {
      const { values } = covariateNamed(covariates, variable.column);
      return codingOf(
        variable,
        values,
        covariateNamed(ranges, variable.column),
        hasMargin(terms, term, variable),
      );
    }),
  );
}

/** With a constant, these span the natural cubic splines (Hastie, Tibshirani and Friedman 2009, equation 5.4). */
function splineColumns(t: number, knots: number[]): number[] {
  const last = knots[knots.length - 1];
  const cubic = (knot: number) => (Math.max(t - knot, 0) ** 3 - Math.max(t - last, 0) ** 3) / (last - knot);
  const lastCubic = cubic(knots[knots.length - 2]);
  return [t, ...knots.slice(0, -2).map((knot) => cubic(knot) - lastCubic)];
}

function columnsAt(coding: Coding, value: Covariates[string]): number[] {
  if ('levels' in coding) {
    const { levels, shares, reference } = coding;
    const known = typeof value === 'string' && (value === reference || levels.includes(value));
    return known ? levels.map((level) => Number(level === value)) : shares;
  }
  const number = typeof value === 'number' ? value : coding.average;
  const t = ((coding.log ? Math.log(number) : number) - coding.origin) / coding.scale;
  return coding.knots ? splineColumns(t, coding.knots) : [t];
}

/** The row of the design matrix at any covariates. A level that the design has not met counts as the average. */
export function designRow(design: Design, covariates: Covariates): number[] {
  const row: number[] = [];
  for (const codings of design) {
    let products = columnsAt(codings[0], covariates[codings[0].column]);
    for (const coding of codings.slice(1)) {
      const factors = columnsAt(coding, covariates[coding.column]);
      products = products.flatMap((product) => factors.map((factor) => product * factor));
    }
    row.push(...products);
  }
  return row;
}

/** A row for each sample. The columns are not centred. */
export function designMatrix(design: Design, covariates: Covariate[]): Matrix {
  const count = covariates[0].values.length;
  const x = zeros(count, designRow(design, {}).length);
  for (let i = 0; i < count; i++)
    designRow(design, covariatesAt(covariates, i)).forEach((value, j) => (x.data[i + j * count] = value));
  return x;
}

/** A function that gives the columns of the design matrix for any of the terms, which it must be handed as they are. */
export function termColumns(terms: Term[], covariates: Covariate[]): (chosen: Term[]) => Matrix {
  const blocks = designOf(terms, covariates).map((codings) => designMatrix([codings], covariates));
  return (chosen) => hstack([columns(blocks[0], 0, 0), ...chosen.map((term) => blocks[terms.indexOf(term)])]);
}
