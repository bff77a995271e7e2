import { option, optionsOfEntries, type Values } from '../../options/option';
import { choice, notNegative, positive } from '../../options/types';
import { keysOf } from '../../support/tables';
import type { Model } from './model';
import * as list from './list';

export type ModelName = keyof typeof list;

export const MODELS = Object.fromEntries(
  Object.entries(list).toSorted(([, a], [, b]) => a.order - b.order),
) as Record<ModelName, Model>;

interface ChosenModels {
  settings: { model: ModelName; compare: boolean; models: ModelName[] | undefined };
}

/** The chosen model, and those that it is compared with. */
const modelsInUse = ({ settings: { model, compare, models = keysOf(MODELS) } }: ChosenModels) =>
  compare ? [model, ...models] : [model];

export const PENALTY_OPTIONS = {
  alpha: option(notNegative(), {
    default: 0,
    help: 'the penalty on the slope',
    control: { label: 'Slope penalty α', hint: 'Pulls the curve towards standing still.', advanced: true },
  }),
  sigma: option(positive(), {
    default: 1,
    help: 'the scale of the residuals in the energy',
    control: { label: 'Residual scale σ', hint: 'The energy is α‖V‖² + SSE/σ².', advanced: true },
  }),
};

/** What every model and any model reads, without the choice of one. */
export const EVERY_MODELS_OPTIONS = {
  ...optionsOfEntries({ ...list }, '--model', modelsInUse),
  ...PENALTY_OPTIONS,
};

export const MODEL_OPTIONS = {
  model: option(choice(MODELS), {
    default: 'geodesic',
    help: 'the kind of curve',
    control: { label: 'Curve' },
  }),
  ...EVERY_MODELS_OPTIONS,
};

export type ModelSettings = Values<typeof MODEL_OPTIONS>;
