import { range } from 'd3-array';
import { numbersOf } from '../../datasets/columns';
import { subset } from '../../geometry/samples';
import { trainingRows } from '../../inference/folds';
import { option, type Values } from '../../options/option';
import { COLUMN } from '../../options/types';
import { defaultsOf } from '../../options/values';
import { projectAll, reconstructAll } from '../../reduction/methods';
import type { Curve } from '../../regression/curves/curve';
import { sliceAlong, type Term } from '../../regression/curves/fitted';
import { observations, subsetTerms, type FitContext, type ModelFit } from '../../regression/models/model';
import { MODEL_OPTIONS, MODELS, PENALTY_OPTIONS } from '../../regression/models/models';
import type { SolverName } from '../../regression/solvers/solvers';
import { attempt, InputError } from '../../support/errors';
import { pick } from '../../support/numbers';
import type { Progress } from '../../support/progress';
import { embed, EMBEDDING_OPTIONS, type Embedded } from '../samples/embedding';
import type { RequestFor } from '../samples/request';
import { foldsFor, SAMPLING_OPTIONS, samplingDesignOf } from '../samples/sampling';
import { usableRows } from '../samples/selection';
import { reduceBy, REDUCTION_OPTIONS } from './reduce';

export const MOST_GROUPS = 8;

export const TERM_OPTIONS = {
  by: option(COLUMN, {
    help: 'the covariate; for allometry, centroid-size or log-centroid-size',
    control: { label: 'Along' },
  }),
  groups: option(COLUMN, {
    help: 'also fit a geodesic to each group, and compare them',
    control: { label: 'Compare groups' },
  }),
};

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
export interface RegressionData extends Embedded {
  terms: Term[];
  /** The covariate that runs along the timeline, and each sample's value of it. */
  by: string;
  r: Float64Array;
}

export function regressionData(
  request: RequestFor<Values<typeof DATA_OPTIONS>>,
  progress?: Progress,
): RegressionData {
  const { by, groups } = request.settings;
  if (by === undefined) {
    throw new InputError(
      `${request.dataset.name} has no column of numbers to fit along. Drop a table of covariates on the page, or reduce it instead.`,
    );
  }
  // A column that is not numbers is refused before the embedding, which may take long.
  numbersOf(request.dataset, by);
  const embedded = embed(request, [by, groups], progress);
  const r = numbersOf(embedded.dataset, by);
  return { ...embedded, terms: [{ name: by, values: r }], by, r };
}

/** The values of the running covariate among the rows that a regression would use, if it can use any. */
export function runningValues({ dataset, settings }: RequestFor<Values<typeof DATA_OPTIONS>>) {
  const { by, groups } = settings;
  if (by === undefined) return undefined;
  return attempt(() => {
    const { rows } = usableRows(dataset, settings, [by, groups]);
    return { ids: rows.map((i) => dataset.ids[i]), r: pick(numbersOf(dataset, by), rows) };
  });
}

/** A fit of the model, with its slice along the running covariate. */
export interface SlicedFit extends ModelFit {
  curve: Curve;
}

interface Refit extends Pick<FitContext, 'onStep' | 'tick'> {
  /** Other values of the running covariate, as for a permutation. */
  r?: Float64Array;
}

/**
 * Everything between some rows of the data and a fitted model: the reduction, any tuning, and the fit. Folds, shuffles
 * and resamples all refit through here, so none uses what another learnt. What does not depend on the terms is done
 * once, and the function returned does the rest.
 */
export function fitterFor(data: RegressionData, settings: RegressionSettings, rows?: readonly number[]) {
  const { model, alpha, sigma, seed, to } = settings;
  const chosen = rows ?? range(data.samples.count);
  let samples = rows ? subset(data.samples, rows) : data.samples;
  if (to !== undefined) {
    const reduction = reduceBy({ ...settings, supervised: false }, samples);
    const ids = chosen.map((i) => data.dataset.ids[i]);
    samples = reconstructAll(reduction, projectAll(reduction, samples, ids));
  }
  const observed = observations(samples, subsetTerms(data.terms, chosen));
  const running = pick(data.r, chosen);

  return ({ r = running, onStep, tick }: Refit = {}): SlicedFit => {
    const terms = observed.terms.map((term) => (term.name === data.by ? { ...term, values: r } : term));
    const splits = () => {
      const design = samplingDesignOf(data, settings, r, chosen);
      const folds = foldsFor(data.dataset, { folds: undefined, seed }, design);
      return folds.map((heldOut) => ({ heldOut, training: trainingRows(design, heldOut) }));
    };
    const context = { penalty: alpha * sigma ** 2, seed, splits, onStep, tick };
    const fit = MODELS[model].fit({ ...observed, terms }, settings, context);
    return Object.assign(fit, { curve: sliceAlong(fit.model, data.by) });
  };
}
