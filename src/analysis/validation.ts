import { deviation, range } from 'd3-array';
import { repeatsWarning } from '../datasets/subjects';
import { subset } from '../geometry/samples';
import { trainingRows } from '../inference/folds';
import { MODELS, type ModelName } from '../regression/models';
import { predict } from '../regression/predict';
import { isInputError, within } from '../support/errors';
import { average, pick } from '../support/numbers';
import { keysOf } from '../support/tables';
import { usableReplicates } from './replicates';
import { designFor, foldsFor, type Request } from './request';
import type { Settings } from './settings';
import type { StudyOf } from './study';
import { fitterFor, trendOf } from './trend';

/** A mean absolute error, and its standard deviation between folds. */
export interface ErrorSummary {
  mean: number;
  deviation: number;
}

export interface ValidationResult {
  ids: string[];
  r: Float64Array;
  /** Each specimen's covariate, as predicted by the fit that did not see it. */
  predicted: Float64Array;
  folds: number;
  test: ErrorSummary;
  /** The error of guessing the mean of the training rows. */
  baseline: ErrorSummary;
  warnings: string[];
}

export interface ComparisonResult {
  models: ({ model: ModelName } & ({ train: ErrorSummary; test: ErrorSummary } | { failure: string }))[];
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

function crossValidation(request: Request) {
  const trend = trendOf(request);
  const design = designFor(trend, request.settings, trend.r);
  const folds = foldsFor(trend.dataset, request.settings, design);
  const errorsOf = (predicted: Float64Array, rows: number[]) =>
    predicted.map((value, k) => Math.abs(value - trend.r[rows[k]]));

  const runFold = (fold: number, settings: Settings, withTraining: boolean): FoldPart =>
    within(`With fold ${fold + 1} of ${folds.length} held out`, () => {
      const training = trainingRows(design, folds[fold]);
      const { curve, converged } = fitterFor(trend, settings, training)();
      const predictRows = (rows: number[]) => predict(curve, subset(trend.samples, rows), settings.margin).r;
      const trainError = withTraining ? average(errorsOf(predictRows(training), training)) : NaN;
      const laps = curve.pieces.some(
        ({ path: { s } }) => s[0] > Math.PI && s.every((rate) => rate === 0 || rate > 0.999 * s[0]),
      );
      return { predicted: predictRows(folds[fold]), trainError, converged, laps };
    });

  return {
    trend,
    folds,
    runFold,
    testError: (parts: FoldPart[]) =>
      summarized(parts.map(({ predicted }, fold) => errorsOf(predicted, folds[fold]))),
    baseline: () =>
      summarized(
        folds.map((rows) => {
          const guess = average(pick(trend.r, trainingRows(design, rows)));
          return rows.map((i) => Math.abs(guess - trend.r[i]));
        }),
      ),
    warnings: (parts: FoldPart[]) => [
      ...repeatsWarning(trend.dataset, request.settings.subject),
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

/** The error in predicting the covariate of samples that the fit has not seen. */
export const validation: StudyOf<FoldPart, ValidationResult> = (request) => {
  const { trend, folds, runFold, testError, baseline, warnings } = crossValidation(request);
  return {
    count: folds.length,
    part: (fold) => runFold(fold, request.settings, false),
    combine(parts) {
      const predicted = new Float64Array(trend.r.length);
      folds.forEach((rows, fold) => rows.forEach((i, k) => (predicted[i] = parts[fold].predicted[k])));
      return {
        ids: trend.dataset.ids,
        r: trend.r,
        predicted,
        folds: folds.length,
        test: testError(parts),
        baseline: baseline(),
        warnings: warnings(parts),
      };
    },
  };
};

/** Every model on the same folds. One that cannot be fitted says why, and the rest go on. */
export const comparison: StudyOf<FoldPart | string, ComparisonResult> = (request) => {
  const { folds, runFold, testError, baseline, warnings } = crossValidation(request);
  const names = request.settings.models ?? keysOf(MODELS);
  const isFitted = (part: FoldPart | string) => typeof part !== 'string';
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
        if (isInputError(error)) return error.message;
        throw error;
      }
    },
    combine(parts) {
      const models = names.map((model, k) => {
        const own = range(folds.length).map((fold) => parts[k * folds.length + fold]);
        const failure = own.find((part) => typeof part === 'string');
        if (failure !== undefined) return { model, failure };
        const fitted = own.filter(isFitted);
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
};
