import * as z from 'zod/mini';
import { deviation, minIndex, range } from 'd3-array';
import { subset } from '../../geometry/samples';
import { option } from '../../options/option';
import { toNumber, wholeNumber } from '../../options/types';
import { InputError } from '../../support/errors';
import { average, total } from '../../support/numbers';
import { counted } from '../../support/words';
import { subsetCovariates } from '../design/design';
import { MOST_DF, withSpline } from '../design/formula';
import { fitLinear, squaredError } from './linear';
import { observations, type FitContext, type Model, type Observations } from './model';

export const SPLINE_OPTIONS = {
  df: option<number | 'auto'>(
    {
      kind: 'other',
      schema: z.union(
        [wholeNumber(1, MOST_DF).schema, z.literal('auto')],
        `a whole number from 1 to ${MOST_DF}, or auto`,
      ),
      placeholder: 'k|auto',
      fromText: (text) => (text === 'auto' ? text : toNumber(text)),
    },
    {
      default: 'auto',
      help: 'the spline’s degrees of freedom; auto chooses by cross-validation',
      control: { label: 'Degrees of freedom' },
    },
  ),
};

const MOST_AUTOMATIC_DF = 8;

const splined = (data: Observations, df: number): Observations => ({
  ...data,
  terms: withSpline(data.terms, data.covariates[0].name, df),
});

/** The fewest degrees of freedom whose held-out SSE is within one standard error of the least, fold by fold. */
function crossValidatedDf({ samples, covariates, terms }: Observations, context: FitContext): number {
  const distinct = new Set(covariates[0].values).size;
  const most = Math.min(MOST_AUTOMATIC_DF, distinct - 2, Math.floor(samples.count / 4));
  if (most < 2) return 1;
  const folds = context.splits().map(({ training, heldOut }) => {
    const seen = observations(subset(samples, training), subsetCovariates(covariates, training), terms);
    const unseen = [subset(samples, heldOut), subsetCovariates(covariates, heldOut)] as const;
    return range(1, most + 1).map((df) =>
      squaredError(fitLinear(splined(seen, df), context).model, ...unseen),
    );
  });
  const best = minIndex(range(most), (k) => total(folds.map((errors) => errors[k])));
  const isAsGood = (k: number) => {
    const losses = folds.map((errors) => errors[k] - errors[best]);
    return average(losses) <= (deviation(losses) ?? 0) / Math.sqrt(folds.length) + 1e-12;
  };
  return 1 + range(most).findIndex(isAsGood);
}

export const spline: Model<typeof SPLINE_OPTIONS> = {
  order: 1.5,
  label: 'Spline',
  about: 'A smooth curve that bends as far as the data bear out.',
  options: SPLINE_OPTIONS,
  takesTerms: true,
  bends: true,
  fit(data, settings, context) {
    const [{ name, levels }] = data.covariates;
    if (levels) throw new InputError(`A spline runs along numbers, and ${name} is a category.`);
    if (data.terms.flat().some(({ column, df }) => column === name && df !== undefined))
      throw new InputError(
        `The terms already have a spline in ${name}. Take it out of them, or fit the geodesic model.`,
      );
    const df = settings.df === 'auto' ? crossValidatedDf(data, context) : settings.df;
    return { ...fitLinear(splined(data, df), context), df };
  },
  phrase: (settings, { df = 1 }) =>
    `a natural cubic spline in the tangent space by least squares on the manifold (Kim et al. 2014), with knots at quantiles and ${counted(df, 'degree of freedom', 'degrees of freedom')}${settings.df === 'auto' ? ', the fewest within one standard error of the least cross-validated error' : ''}`,
};
