import type { FilmParameters } from './film';
import { highway } from './highway';
import { sines } from './sines';
import { walkway } from './walkway';

export const FILMS = { sines, highway, walkway };
export type FilmName = keyof typeof FILMS;

/** Everything that is needed to render a simulated recording again. */
export interface Recipe extends FilmParameters {
  film: FilmName;
}
