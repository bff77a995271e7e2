import { extrinsicMean } from '../../geometry/mean';
import { subset, type Samples } from '../../geometry/samples';
import type { Matrix } from '../../linalg/matrix';
import type { Options, Values } from '../../options/option';
import { InputError } from '../../support/errors';
import { pick } from '../../support/numbers';
import type { PiecewiseCurve } from '../curves/curve';
import type { FittedModel } from '../curves/fitted';
import type { Covariate } from '../design/design';
import { formulaOf, type Term } from '../design/formula';
import type { Problem } from '../solvers/problem';

/** Samples and the terms to fit them on. `centre` depends on the samples alone, so permutations share it. */
export interface Observations {
  samples: Samples;
  /** The one that runs comes first. */
  covariates: Covariate[];
  terms: Term[];
  centre: Matrix;
}

export const observations = (
  samples: Samples,
  covariates: Covariate[],
  terms: Term[] = covariates.map(({ name }) => [{ column: name }]),
): Observations => ({ samples, covariates, terms, centre: extrinsicMean(samples) });

/** Whether the only term is a number as it stands. */
export const isOneNumber = ({ terms, covariates }: Pick<Observations, 'terms' | 'covariates'>): boolean =>
  !covariates[0].levels && terms.flat().length === 1 && !terms[0][0].log && (terms[0][0].df ?? 1) === 1;

/** What every model is given beside its own settings. */
export interface FitContext extends Pick<Problem, 'onStep' | 'tick'> {
  /** ασ² */
  penalty: number;
  seed: number;
  /** Folds that keep subjects together, for a model that tunes itself by cross-validation. */
  splits: () => { training: number[]; heldOut: number[] }[];
}

/** What a model found, beside the fitted function. */
export interface FitDiagnostics {
  /** What the model minimized, or for RANSAC a robust stand-in. Fits of the same samples are compared by it. */
  cost: number;
  iterations: number;
  converged: boolean;
  /** The ‖V‖² that the penalty multiplies, if it is not the curve's `squaredSlopeOf`. */
  squaredSlope?: number;
  breaks?: number[];
  /** A spline's degrees of freedom in the covariate that runs. */
  df?: number;
  outliers?: { indices: number[]; threshold: number };
  warnings?: string[];
}

export interface ModelFit extends FitDiagnostics {
  model: FittedModel;
}

/** Terms in, a function of the covariates out. */
export interface Model<Declared extends Options = Options> {
  /** Its place in menus and comparisons. */
  order: number;
  label: string;
  about: string;
  options: Declared;
  /** What its iterations count, if not steps. */
  stepNoun?: string;
  /** Whether it fits any terms. Otherwise it takes one column of numbers. */
  takesTerms?: boolean;
  /** Whether it is other than a geodesic at constant speed. Its trend is then tested as a spline. */
  bends?: boolean;
  fit(data: Observations, settings: Values<Declared>, context: FitContext): ModelFit;
  /** Finishes "fitting …" in a methods paragraph. */
  phrase(settings: Values<Declared>, found: FitDiagnostics & Partial<ModelFit>): string;
}

/** Samples along one covariate, r. */
export interface CurveData {
  samples: Samples;
  r: Float64Array;
  centre: Matrix;
}

export function subsetCurveData({ samples, r }: CurveData, rows: readonly number[]): CurveData {
  const kept = subset(samples, rows);
  return { samples: kept, r: pick(r, rows), centre: extrinsicMean(kept) };
}

export interface CurveFit extends FitDiagnostics {
  curve: PiecewiseCurve;
}

/** A model of a single term, from the function that fits its curve. */
export function curveModel<Declared extends Options>({
  fitCurve,
  ...description
}: Omit<Model<Declared>, 'fit'> & {
  fitCurve: (data: CurveData, settings: Values<Declared>, context: FitContext) => CurveFit;
}): Model<Declared> {
  return {
    ...description,
    fit(data, settings, context) {
      if (!isOneNumber(data))
        throw new InputError(
          `The ${description.label} model takes one column of numbers as it stands, so it cannot fit ${formulaOf(data.terms)}. Choose the geodesic or the spline.`,
        );
      const { samples, centre } = data;
      const [{ name, values }] = data.covariates;
      const { curve, ...diagnostics } = fitCurve({ samples, r: values, centre }, settings, context);
      return { model: { covariate: name, curve }, ...diagnostics };
    },
  };
}
