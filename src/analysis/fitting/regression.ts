import { findColumn } from '../../datasets/columns';
import { pickRows } from '../../datasets/dataset';
import { subset } from '../../geometry/samples';
import { trainingRows } from '../../inference/folds';
import type { Values } from '../../options/option';
import { defaultsOf } from '../../options/values';
import { projectAll, reconstructAll } from '../../reduction/methods';
import type { Curve } from '../../regression/curves/curve';
import { sliceAlong } from '../../regression/curves/fitted';
import { checkTerms } from '../../regression/design/checks';
import { covariateNamed, subsetCovariates, type Covariate } from '../../regression/design/design';
import {
  observations,
  type FitContext,
  type ModelFit,
  type Observations,
} from '../../regression/models/model';
import { MODEL_OPTIONS, MODELS, PENALTY_OPTIONS } from '../../regression/models/models';
import type { SolverName } from '../../regression/solvers/solvers';
import { attempt, InputError } from '../../support/errors';
import type { Progress } from '../../support/progress';
import { counted } from '../../support/words';
import { embed, EMBEDDING_OPTIONS, type Embedded } from '../samples/embedding';
import type { RequestFor } from '../samples/request';
import { foldsFor, SAMPLING_OPTIONS, samplingDesignOf } from '../samples/sampling';
import { usableRows } from '../samples/selection';
import { reduceBy, REDUCTION_OPTIONS } from './reduce';
import { covariatesOf, MOST_GROUPS, TERM_OPTIONS, termsOf, usedColumns, type ModelTerms } from './terms';

/** What decides the samples and the terms of a regression. */
export const DATA_OPTIONS = { ...TERM_OPTIONS, ...EMBEDDING_OPTIONS };

/** A regression has no classes, so it is never supervised. */
const { supervised: _supervised, ...UNSUPERVISED_OPTIONS } = REDUCTION_OPTIONS;

/** What a fit of any model reads, apart from the options of the model. */
export const FITTER_OPTIONS = { ...DATA_OPTIONS, ...SAMPLING_OPTIONS, ...UNSUPERVISED_OPTIONS };

export const REGRESSION_OPTIONS = { ...FITTER_OPTIONS, ...MODEL_OPTIONS };

export type RegressionSettings = Values<typeof REGRESSION_OPTIONS>;

/** What a geodesic by either solver reads. `geodesicSettings` makes a fitter's settings of them. */
export const GEODESIC_OPTIONS = { ...FITTER_OPTIONS, ...PENALTY_OPTIONS };

export const geodesicSettings = (
  settings: Values<typeof GEODESIC_OPTIONS>,
  solver: SolverName,
): RegressionSettings => ({
  ...defaultsOf(MODEL_OPTIONS),
  ...settings,
  model: 'geodesic',
  solver,
});

/** Samples and the terms to fit them on. */
export interface RegressionData extends Embedded, ModelTerms {
  /** The one that runs comes first. */
  covariates: Covariate[];
  /** Each sample's value of the covariate that runs. */
  r: Float64Array;
}

type DataRequest = RequestFor<Values<typeof DATA_OPTIONS>>;

/** The terms, with their covariates among the rows that a regression uses. It embeds nothing, so it is quick. */
export function termData(request: DataRequest) {
  const { dataset, settings } = request;
  const model = termsOf(request);
  const names = usedColumns(model);
  const { rows } = usableRows(dataset, settings, names);
  const ids = rows.map((i) => dataset.ids[i]);
  const columns = names.map((name) => pickRows(findColumn(dataset, name), rows));
  return { ...model, ids, covariates: covariatesOf({ ...dataset, covariates: columns }, model) };
}

export function regressionData(request: DataRequest, progress?: Progress): RegressionData {
  const { ids, ...model } = termData(request);
  const { covariates, tested } = model;
  const { groups } = request.settings;
  const levels =
    groups === undefined
      ? 2
      : covariateNamed(covariates, findColumn(request.dataset, groups).name).levels?.length;
  if (levels !== undefined && (levels < 2 || levels > MOST_GROUPS))
    throw new InputError(
      `Column ${groups} has ${counted(levels, 'value')}, and a comparison takes from 2 to ${MOST_GROUPS} groups.`,
    );
  // Bad terms are refused before the embedding, which may take long.
  checkTerms(tested, covariates, ids);
  return { ...embed(request, usedColumns(model), progress), ...model, r: covariates[0].values };
}

/** Whether `groups` are compared, and the terms leave them out. */
export const poolsGroups = ({ terms, tested }: ModelTerms): boolean => terms.length < tested.length;

/**
 * The terms of the trend that is shown. Groups that differ in both shape and the covariate would give one curve a trend
 * that none of them has, so each gets its own mean, where the model can fit that. This is the trend that is tested.
 */
export function adjustedForGroups<Data extends ModelTerms>(
  data: Data,
  { model, solver }: Pick<RegressionSettings, 'model' | 'solver'>,
): Data {
  const canAdjust = MODELS[model].takesTerms && solver === 'newton';
  return poolsGroups(data) && canAdjust
    ? { ...data, terms: data.tested.filter((term) => term.length === 1) }
    : data;
}

/** The values of the running covariate among the rows that a regression would use, if it can use any. */
export const runningValues = (request: DataRequest) =>
  attempt(() => {
    const { ids, covariates } = termData(request);
    return { ids, r: covariates[0].values, levels: covariates[0].levels };
  });

/** A fit of the model, with its slice along the running covariate. */
export interface SlicedFit extends ModelFit {
  curve: Curve;
  observed: Observations;
}

interface Refit extends Pick<FitContext, 'onStep' | 'tick'> {
  /** Other values of the running covariate, as for a permutation. */
  r?: Float64Array;
}

/** Some rows of the data, by default all, as a model sees them: after any reduction. */
export function observationsOf(
  data: RegressionData,
  settings: Values<typeof FITTER_OPTIONS>,
  rows?: readonly number[],
): Observations {
  let samples = rows ? subset(data.samples, rows) : data.samples;
  if (settings.to !== undefined) {
    const reduction = reduceBy({ ...settings, supervised: false }, samples);
    const ids = rows?.map((i) => data.dataset.ids[i]) ?? data.dataset.ids;
    samples = reconstructAll(reduction, projectAll(reduction, samples, ids));
  }
  return observations(samples, rows ? subsetCovariates(data.covariates, rows) : data.covariates, data.terms);
}

/**
 * Everything between some rows of the data and a fitted model: the reduction, any tuning, and the fit. Folds, shuffles
 * and resamples all refit through here, so none uses what another learnt. What does not depend on the terms is done
 * once, and the function returned does the rest.
 */
export function fitterFor(data: RegressionData, settings: RegressionSettings, rows?: readonly number[]) {
  const { model, alpha, sigma, seed } = settings;
  const observed = observationsOf(data, settings, rows);
  const [running, ...others] = observed.covariates;

  return ({ r = running.values, onStep, tick }: Refit = {}): SlicedFit => {
    const splits = () => {
      const design = samplingDesignOf(data, settings, r, rows);
      const folds = foldsFor(data.dataset, { folds: undefined, seed }, design);
      return folds.map((heldOut) => ({ heldOut, training: trainingRows(design, heldOut) }));
    };
    const context = { penalty: alpha * sigma ** 2, seed, splits, onStep, tick };
    const covariates = [{ ...running, values: r }, ...others];
    const fit = MODELS[model].fit({ ...observed, covariates }, settings, context);
    return Object.assign(fit, { curve: sliceAlong(fit.model, data.by), observed });
  };
}
