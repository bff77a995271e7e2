import { findModes, type Modes } from '../../reduction/modes';
import { DATA_OPTIONS, regressionData } from '../fitting/regression';
import { defineStudy, single } from './study';

/** The samples' first two principal directions, in which any Grassmannian can be drawn. */
export const overview = defineStudy({
  mode: 'fit',
  activity: 'Finding the principal directions',
  options: DATA_OPTIONS,
  plan: (request) =>
    single((): Modes & { ids: string[] } => {
      const { samples, dataset } = regressionData(request);
      return { ...findModes(samples, true, 2), ids: dataset.ids };
    }),
});
