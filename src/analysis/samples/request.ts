import type { Dataset } from '../../datasets/dataset';

/** Whether the samples are regressed on covariates, or reduced. */
export type Mode = 'fit' | 'reduce';

/** A data set and settings. Each analysis and study takes the settings of the options that it declares. */
export interface RequestFor<Settings> {
  dataset: Dataset;
  settings: Settings;
}
