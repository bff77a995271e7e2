import { findModes, type Modes } from '../reduction/modes';
import { single } from './study';
import { trendOf } from './trend';

/** The samples' first two principal directions, in which any Grassmannian can be drawn. */
export const overview = single((request): Modes & { ids: string[] } => {
  const { samples, dataset } = trendOf(request);
  return { ...findModes(samples, true, 2), ids: dataset.ids };
});
