import type { Samples } from '../../geometry/samples';
import { transpose, blockSize, type Matrix } from '../../linalg/matrix';
import { total } from '../../support/numbers';
import { LinearOverlap, tangentAt, type LinearModel } from '../curves/linear';
import { centredBasis, centredRow } from '../design/basis';
import {
  covariatesAt,
  designMatrix,
  designOf,
  rangesOf,
  termColumns,
  type Covariate,
} from '../design/design';
import { adjustedFor, termName, type Term } from '../design/formula';
import { solveLinear, squaredLength } from '../solvers/linear';
import type { FitContext, ModelFit, Observations } from './model';

/** Least squares on the manifold, for any columns. The solution's slopes belong to the columns of `q`. */
export function fitColumns(
  { samples, covariates, centre }: Observations,
  x: Matrix,
  { penalty = 0, tick }: Partial<FitContext> = {},
) {
  const basis = centredBasis(x);
  const numbers = covariates.filter(({ levels }) => !levels).map(({ values }) => values);
  return { ...basis, solution: solveLinear({ samples, q: basis.q, penalty, tick }, centre, numbers) };
}

/**
 * Fits exp_Y(Σⱼ xⱼVⱼ) to all the terms. The slope penalty is on 12 times the mean of ‖Σⱼ xⱼVⱼ‖², which no coding of
 * the terms changes, and which for one evenly spread covariate is a geodesic's ‖V‖².
 */
export function fitLinear(
  data: Observations,
  { penalty = 0, tick }: Partial<FitContext> = {},
): ModelFit & { model: LinearModel } {
  const { terms, covariates, samples } = data;
  const design = designOf(terms, covariates);
  const weight = 12 / samples.count;
  const x = designMatrix(design, covariates);
  const { means, transform, solution } = fitColumns(data, x, { penalty: weight * penalty, tick });
  const { base, energy, iterations, converged } = solution;
  const { data: rows, rows: rank } = transpose(transform);
  const slopes = means.map((_, j) => tangentAt(solution, rows.subarray(j * rank, (j + 1) * rank)));
  return {
    model: { design, means, base, slopes, ranges: rangesOf(terms, covariates) },
    cost: energy,
    squaredSlope: weight * squaredLength(solution),
    iterations,
    converged,
  };
}

/** Σd² between some samples and the model's points at their own covariates. */
export function squaredError(model: LinearModel, samples: Samples, covariates: Covariate[]): number {
  const comparing = new LinearOverlap(model, samples);
  const squares = covariates[0].values.map((_, i) =>
    comparing.measure(i, centredRow(model, covariatesAt(covariates, i))),
  );
  return total(squares) / blockSize(samples.stack);
}

/** What a term removes from the SSE, given every term that does not contain it. */
export interface TermRow {
  term: string;
  /** Null for a curve that is not linear in any columns. */
  df: number | null;
  ss: number;
}

/** The type II sums of squares. */
export function sumsOfSquares(data: Observations, tick?: () => void): TermRow[] {
  const { terms, covariates } = data;
  const columnsFor = termColumns(terms, covariates);
  const fits = new Map<string, { sse: number; rank: number }>();
  function fitOf(chosen: Term[]) {
    const key = terms.map((term) => Number(chosen.includes(term))).join('');
    let found = fits.get(key);
    if (!found) {
      const { q, solution } = fitColumns(data, columnsFor(chosen), { tick });
      fits.set(key, (found = { sse: solution.energy, rank: q.cols }));
    }
    return found;
  }
  return terms.map((term) => {
    const others = adjustedFor(terms, term);
    const [without, withIt] = [fitOf(others), fitOf([...others, term])];
    return {
      term: termName(term),
      df: withIt.rank - without.rank,
      ss: Math.max(0, without.sse - withIt.sse),
    };
  });
}
