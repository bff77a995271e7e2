import { deviation, range } from 'd3-array';
import { subset } from '../../geometry/samples';
import { trainingRows } from '../../inference/folds';
import { option, when, type Values } from '../../options/option';
import { choice, FLAG, listOf } from '../../options/types';
import { retracesItself } from '../../regression/curves/curve';
import { predict, PREDICTION_OPTIONS } from '../../regression/curves/predict';
import { covariatesAt } from '../../regression/design/design';
import { EVERY_MODELS_OPTIONS, MODEL_OPTIONS, MODELS, type ModelName } from '../../regression/models/models';
import { repeatsWarning } from '../../screening/subjects';
import { isInputError, within } from '../../support/errors';
import { average, pick } from '../../support/numbers';
import { keysOf } from '../../support/tables';
import {
  adjustedForGroups,
  FITTER_OPTIONS,
  fitterFor,
  regressionData,
  type RegressionData,
  type RegressionSettings,
} from '../fitting/regression';
import { usedColumns } from '../fitting/terms';
import type { RequestFor } from '../samples/request';
import { FOLD_OPTIONS, foldsFor, samplingDesignOf } from '../samples/sampling';
import { checkPredictable } from './prediction';
import { usableReplicates } from './replicates';
import { defineStudy, type Plan } from './study';

/** A mean absolute error, and its standard deviation between folds. */
export interface ErrorSummary {
  mean: number;
  deviation: number;
}

export interface ValidationResult {
  ids: string[];
  by: string;
  r: Float64Array;
  /** Each specimen's covariate, as predicted by the fit that did not see it. */
  predicted: Float64Array;
  folds: number;
  test: ErrorSummary;
  /** The error of guessing the mean of the training rows. */
  baseline: ErrorSummary;
  warnings: string[];
}

export interface Failure {
  failure: string;
}

export interface ComparisonResult {
  models: ({ model: ModelName } & ({ train: ErrorSummary; test: ErrorSummary } | Failure))[];
  baseline: ErrorSummary;
  folds: number;
  warnings: string[];
}

export interface FoldPart {
  predicted: Float64Array;
  trainError: number;
  /** Whether the curve comes round to the same subspace again. */
  laps: boolean;
  converged: boolean;
}

const summarized = (errors: (Float64Array | number[])[]): ErrorSummary => ({
  mean: average(errors.flatMap((fold) => [...fold])),
  deviation: deviation(errors.map(average)) ?? 0,
});

const FOLD_FIT_OPTIONS = { ...FITTER_OPTIONS, ...FOLD_OPTIONS, ...PREDICTION_OPTIONS };

function crossValidation(request: RequestFor<Values<typeof FOLD_FIT_OPTIONS>>, data: RegressionData) {
  checkPredictable(data);
  const design = samplingDesignOf(data, request.settings, data.r);
  const folds = foldsFor(data.dataset, request.settings, design);
  const errorsOf = (predicted: Float64Array, rows: number[]) =>
    predicted.map((value, k) => Math.abs(value - data.r[rows[k]]));

  const runFold = (fold: number, settings: RegressionSettings, withTraining: boolean): FoldPart =>
    within(`With fold ${fold + 1} of ${folds.length} held out`, () => {
      const training = trainingRows(design, folds[fold]);
      const { curve, converged } = fitterFor(data, settings, training)();
      const predictRows = (rows: number[]) =>
        predict(curve, subset(data.samples, rows), request.settings.margin, (k) =>
          covariatesAt(data.covariates, rows[k]),
        ).r;
      const trainError = withTraining ? average(errorsOf(predictRows(training), training)) : NaN;
      const laps = retracesItself(curve);
      return { predicted: predictRows(folds[fold]), trainError, converged, laps };
    });

  return {
    data,
    folds,
    runFold,
    testError: (parts: FoldPart[]) =>
      summarized(parts.map(({ predicted }, fold) => errorsOf(predicted, folds[fold]))),
    baseline: () =>
      summarized(
        folds.map((rows) => {
          const guess = average(pick(data.r, trainingRows(design, rows)));
          return rows.map((i) => Math.abs(guess - data.r[i]));
        }),
      ),
    warnings: (parts: FoldPart[]) => [
      ...repeatsWarning(data.dataset, request.settings.subject, usedColumns(data)),
      ...usableReplicates(parts, 'folds').warnings,
      ...(parts.some(({ laps }) => laps)
        ? [
            'The curve turns more than 180° and passes the same subspace twice, so a sample cannot tell which pass it is from.',
          ]
        : []),
      ...(design.windows?.leak
        ? ['Held-out frames were in the training windows, so this error is too low.']
        : []),
    ],
  };
}

const VALIDATION_OPTIONS = {
  ...FOLD_FIT_OPTIONS,
  ...MODEL_OPTIONS,
  validate: option(FLAG, { help: 'cross-validate, by default with five folds' }),
};

function planValidation(
  request: RequestFor<Values<typeof VALIDATION_OPTIONS>>,
): Plan<FoldPart, ValidationResult> {
  const { data, folds, runFold, testError, baseline, warnings } = crossValidation(
    request,
    adjustedForGroups(regressionData(request), request.settings),
  );
  return {
    count: folds.length,
    part: (fold) => runFold(fold, request.settings, false),
    combine(parts) {
      const predicted = new Float64Array(data.r.length);
      folds.forEach((rows, fold) => rows.forEach((i, k) => (predicted[i] = parts[fold].predicted[k])));
      return {
        ids: data.dataset.ids,
        by: data.by,
        r: data.r,
        predicted,
        folds: folds.length,
        test: testError(parts),
        baseline: baseline(),
        warnings: warnings(parts),
      };
    },
  };
}

/** The error in predicting the covariate of samples that the fit has not seen. */
export const validation = defineStudy({
  mode: 'fit',
  activity: 'Cross-validating',
  isAsked: ({ validate, folds }) => validate ?? folds !== undefined,
  askWith: { validate: true },
  options: VALIDATION_OPTIONS,
  plan: planValidation,
});

const COMPARISON_OPTIONS = {
  ...FOLD_FIT_OPTIONS,
  ...EVERY_MODELS_OPTIONS,
  compare: option(FLAG, { default: false, help: 'cross-validate every model' }),
  models: option(listOf(choice(MODELS), 'a list of models'), {
    help: 'those that --compare takes; by default all',
    appliesTo: [when('--compare', ({ settings }: { settings: { compare: boolean } }) => settings.compare)],
  }),
};

function planComparison(
  request: RequestFor<Values<typeof COMPARISON_OPTIONS>>,
): Plan<FoldPart | Failure, ComparisonResult> {
  // Most models cannot adjust for groups, so to compare like with like, all pool them.
  const { folds, runFold, testError, baseline, warnings } = crossValidation(request, regressionData(request));
  const names = request.settings.models ?? keysOf(MODELS);
  const isFitted = (part: FoldPart | Failure): part is FoldPart => !('failure' in part);
  return {
    count: names.length * folds.length,
    part(index) {
      try {
        return runFold(
          index % folds.length,
          { ...request.settings, model: names[Math.floor(index / folds.length)] },
          true,
        );
      } catch (error) {
        if (isInputError(error)) return { failure: error.message };
        throw error;
      }
    },
    combine(parts) {
      const models = names.map((model, k) => {
        const ofModel = range(folds.length).map((fold) => parts[k * folds.length + fold]);
        const failed = ofModel.find((part) => 'failure' in part);
        if (failed) return { model, ...failed };
        const fitted = ofModel.filter(isFitted);
        return {
          model,
          train: summarized(fitted.map(({ trainError }) => [trainError])),
          test: testError(fitted),
        };
      });
      const fitted = parts.filter(isFitted);
      return {
        models,
        baseline: baseline(),
        folds: folds.length,
        warnings: fitted.length > 0 ? warnings(fitted) : [],
      };
    },
  };
}

/** Every model on the same folds. One that cannot be fitted says why, and the rest go on. */
export const comparison = defineStudy({
  mode: 'fit',
  activity: 'Fitting every model',
  isAsked: ({ compare }) => compare,
  askWith: { compare: true },
  options: COMPARISON_OPTIONS,
  plan: planComparison,
});
