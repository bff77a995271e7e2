import { findModes } from '../reduction/modes';
import { single } from './study';
import { trendOf } from './trend';

/** The samples' first principal directions, in which any Grassmannian can be drawn. */
export const overview = single((request) => findModes(trendOf(request).samples, true, 2));
