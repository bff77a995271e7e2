import { extrinsicMean } from '../../geometry/mean';
import { subset, type Samples } from '../../geometry/samples';
import type { Matrix } from '../../linalg/matrix';
import type { Options, Values } from '../../options/option';
import { pick } from '../../support/numbers';
import type { Curve } from '../curves/curve';
import type { FittedModel, Term } from '../curves/fitted';
import type { Problem } from '../solvers/problem';

/** Samples and the terms to fit them on. `centre` depends on the samples alone, so permutations share it. */
export interface Observations {
  samples: Samples;
  terms: Term[];
  centre: Matrix;
}

export const observations = (samples: Samples, terms: Term[]): Observations => ({
  samples,
  terms,
  centre: extrinsicMean(samples),
});

export const subsetTerms = (terms: Term[], rows: readonly number[]): Term[] =>
  terms.map((term) => ({ ...term, values: pick(term.values, rows) }));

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
  fit(data: Observations, settings: Values<Declared>, context: FitContext): ModelFit;
  /** Finishes "fitting …" in a methods paragraph. */
  phrase(settings: Values<Declared>, found: FitDiagnostics): string;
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
  curve: Curve;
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
    fit({ samples, terms: [{ name, values }], centre }, settings, context) {
      const { curve, ...diagnostics } = fitCurve({ samples, r: values, centre }, settings, context);
      return { model: { covariate: name, curve }, ...diagnostics };
    },
  };
}
