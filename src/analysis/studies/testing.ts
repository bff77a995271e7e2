import type { Samples } from '../../geometry/samples';
import { hasRepeats, type SamplingDesign } from '../../inference/design';
import { contrastOf, flipP, type Flips } from '../../inference/flips';
import { distinctFlips } from '../../inference/signs';
import { dot, blockSize, zeros, type Matrix } from '../../linalg/matrix';
import { option, type Values } from '../../options/option';
import { wholeNumber } from '../../options/types';
import { covariateNamed, termColumns } from '../../regression/design/design';
import { adjustedFor, termName, termOfColumn, type Term } from '../../regression/design/formula';
import { fitColumns } from '../../regression/models/linear';
import type { Observations } from '../../regression/models/model';
import { residualsAtBase } from '../../regression/solvers/linear';
import { repeatsWarning } from '../../screening/subjects';
import { InputError, SubjectError } from '../../support/errors';
import { counted, listed, formatTrimmed } from '../../support/words';
import {
  observationsOf,
  REGRESSION_OPTIONS,
  regressionData,
  type RegressionData,
} from '../fitting/regression';
import { usedColumns } from '../fitting/terms';
import { flippedTerms, subjectsOf } from '../fitting/tested';
import type { RequestFor } from '../samples/request';

// What the tests of terms, groups and landmarks share.

export const TEST_OPTIONS = {
  ...REGRESSION_OPTIONS,
  permutations: option(wholeNumber(0, 1_000_000), {
    default: 0,
    help: 'test each term with this many replicates',
  }),
};

export type TestRequest = RequestFor<Values<typeof TEST_OPTIONS>>;

export const DEFAULT_PERMUTATIONS = 1999;

/** Tangents as real vectors of the same lengths, a column each. */
export function realCoordinates({ stack, p, count }: Samples): Matrix {
  const step = blockSize(stack);
  const vectors = zeros((stack.rows * p) / step, count);
  for (let j = 0; j < stack.cols; j += step)
    vectors.data.set(stack.data.subarray(j * stack.rows, (j + 1) * stack.rows), (j / step) * stack.rows);
  return vectors;
}

/** What a fit to some columns leaves, carried to its base point. */
export function residualsOf(observed: Observations, x: Matrix) {
  const fitted = fitColumns(observed, x);
  return { ...fitted, residuals: residualsAtBase(observed.samples, fitted.q, fitted.solution) };
}

/** The noise of a category is measured between its subjects, so each level needs two. */
function checkLevels({ covariates }: RegressionData, terms: Term[], { subjects }: SamplingDesign): void {
  for (const variable of terms.flat()) {
    const { values, levels = [] } = covariateNamed(covariates, variable.column);
    const lone = levels.filter(
      (_, k) => subjects.filter((rows) => rows.some((i) => values[i] === k)).length < 2,
    );
    if (lone.length > 0 && lone.length === levels.length)
      throw new SubjectError(
        `The term ${termName([variable])} cannot be tested: each of its levels is one subject. Drop the term, since the test already keeps each subject’s rows together.`,
      );
    if (lone.length > 0)
      throw new SubjectError(
        `The term ${termName([variable])} cannot be tested: ${listed(lone)} ${lone.length === 1 ? 'has' : 'each have'} only one subject, whose own shape cannot be told from the category’s.`,
      );
  }
}

/** Everything that a sign-flip test of a request needs. */
export function testing(request: TestRequest, replicates = request.settings.permutations) {
  const { settings } = request;
  const data = regressionData(request);
  const design = subjectsOf(data, settings);
  const terms = flippedTerms(data, settings);
  const observed = { ...observationsOf(data, settings), terms };
  const columnsFor = termColumns(terms, data.covariates);
  const flips: Flips = { replicates, seed: settings.seed };
  const count = design.subjects.length;
  const tried = Math.min(replicates, distinctFlips(count));

  /** The contrast for what some columns add to others, with the residuals of those others. */
  function nullModel(others: Matrix, added: Matrix) {
    if (design.windows)
      throw new InputError(
        `Windows of one recording are tested by shifting one covariate in time, so ${listed(terms.map(termName))} cannot be tested together.`,
      );
    if (hasRepeats(design)) checkLevels(data, terms, design);
    const { solution, residuals } = residualsOf(observed, others);
    // Samples that differ by rounding alone show no effect.
    if (dot(residuals.stack.data, residuals.stack.data) < 1e-22 * residuals.count)
      residuals.stack.data.fill(0);
    return { contrast: contrastOf(others, added, design.subjects), base: solution.base, residuals };
  }
  const withoutTerm = (term: Term) => nullModel(columnsFor(adjustedFor(terms, term)), columnsFor([term]));
  const pOf = ({ contrast, residuals }: ReturnType<typeof nullModel>) =>
    flipP(contrast, realCoordinates(residuals), flips);

  const unreachable =
    tried < replicates
      ? `With ${counted(count, hasRepeats(design) ? 'subject' : 'sample')}, p cannot fall below ${formatTrimmed(1 / (1 + tried), 2)}, so ${listed(terms.map(termName))} cannot reach significance, whatever the effect.`
      : `So few replicates cannot give p ≤ 0.05 for ${listed(terms.map(termName))}, whatever the effect.`;
  return {
    data,
    design,
    terms,
    byTerm: termOfColumn(terms, data.by),
    observed,
    columnsFor,
    flips,
    tried,
    nullModel,
    withoutTerm,
    pOf,
    warnings: (least = tried) => [
      ...repeatsWarning(data.dataset, settings.subject, usedColumns(data)),
      ...(1 / (1 + least) > 0.05 ? [unreachable] : []),
    ],
  };
}

export type Testing = ReturnType<typeof testing>;
