import type { Dataset } from '../../datasets/dataset';
import { landmarkLabel, landmarkNumber } from '../../datasets/landmarks';
import { levelsAlong, type Curve } from '../../regression/curves/curve';
import { counted, listed, onScale, formatTrimmed } from '../../support/words';
import type { FitResult } from '../fitting/fit';
import type { LandmarkTest } from '../studies/landmarks';

// What the app and the exports both say of a model with several terms.

/** A p-value in a table. */
export const pCell = (p: number | undefined): string =>
  p === undefined ? '–' : p < 0.001 ? '<0.001' : p.toFixed(p < 0.1 ? 3 : 2);

/** The nearest level, if the curve runs along a category. */
export function levelAt(curve: Curve, r: number): string | undefined {
  const levels = levelsAlong(curve);
  return levels?.[Math.max(0, Math.min(levels.length - 1, Math.round(r)))];
}

/** A place on a curve whose range is `span` long, as its level or its number. */
export const placeName = (curve: Curve, r: number, span: number): string =>
  levelAt(curve, r) ?? onScale(r, span);

/** Where a slice holds the other covariates, as in "sex F and average diagnosis". It is empty if there are none. */
export const heldPhrase = ({ others, held }: Pick<FitResult, 'others' | 'held'>): string =>
  listed(
    others.map(({ name }) => {
      const value = held[name];
      return value === undefined
        ? `average ${name}`
        : `${name} ${typeof value === 'number' ? formatTrimmed(value, 4) : value}`;
    }),
    Infinity,
  );

/** Landmarks as "4 (bregma)", or with no names as runs such as "18 to 21". */
function landmarkRuns(dataset: Dataset, rows: number[]): string[] {
  if (dataset.landmarkNames) return rows.map((row) => landmarkLabel(dataset, row));
  const runs: number[][] = [];
  for (const number of rows.map((row) => landmarkNumber(dataset, row))) {
    const last = runs.at(-1);
    if (last?.at(-1) === number - 1) last.push(number);
    else runs.push([number]);
  }
  return runs.flatMap((run) => (run.length > 2 ? `${run[0]} to ${run.at(-1)}` : run.map(String)));
}

export const landmarkSentence = (dataset: Dataset, by: string, { p, changing }: LandmarkTest): string =>
  changing.length === 0
    ? `No single landmark changes with ${by} at family-wise p ≤ 0.05.`
    : `The aligned shapes differ with ${by} at ${changing.length} of ${counted(p.length, 'landmark')} (family-wise p ≤ 0.05): ${listed(landmarkRuns(dataset, changing), 30)}.`;
