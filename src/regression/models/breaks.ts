import * as z from 'zod/mini';
import { deviation, greatest, least, range } from 'd3-array';
import { squaredDistance } from '../../geometry/angles';
import { OVERLAP_NOISE } from '../../geometry/overlap';
import { sampleAt } from '../../geometry/samples';
import { option, type Values } from '../../options/option';
import { toNumber } from '../../options/types';
import { attempt, InputError } from '../../support/errors';
import { average, percentile, total } from '../../support/numbers';
import { listed, formatTrimmed } from '../../support/words';
import { curveAt } from '../curves/curve';
import {
  subsetCurveData,
  type CurveData,
  type CurveFit,
  type FitContext,
  type FitDiagnostics,
} from './model';

export const BREAK_OPTIONS = {
  breaks: option<number[] | 'auto' | 'some'>(
    {
      kind: 'other',
      schema: z.union([z.array(z.number()), z.enum(['auto', 'some'])], 'a list of numbers, auto or some'),
      placeholder: 'r,…|auto|some|none',
      fromText: (text) =>
        text === 'auto' || text === 'some' ? text : text === 'none' ? [] : text.split(',').map(toNumber),
      toTexts: (breaks) => [String(breaks) || 'none'],
    },
    {
      default: 'auto',
      help: 'where the pieces meet; auto chooses by cross-validation, and some chooses at least one',
    },
  ),
};

type BreakSettings = Values<typeof BREAK_OPTIONS>;
type FitWithBreaks = (data: CurveData, breaks: number[], context: FitContext) => CurveFit;

const MOST_BREAKS = 4;
const CANDIDATES = 11;

/** Midway between neighbouring values, at even quantiles of the distinct ones, with two or more on each side. */
function candidateBreaks(r: Float64Array, most = CANDIDATES): number[] {
  const values = [...new Set(r.toSorted())];
  const gaps = range(2, values.length - 1);
  const count = Math.min(most, gaps.length);
  return range(count)
    .map((k) => gaps[Math.floor(((k + 0.5) * gaps.length) / count)])
    .map((gap) => (values[gap - 1] + values[gap]) / 2);
}

/** The best of many candidates gains a little by chance, so the gain over no break has to be this many standard errors. */
const LEAST_GAIN = 2;

/** Whether the held-out errors `after` are clearly lower than the same samples' errors `before`. */
function clearlyLower(after: number[], before: number[]): boolean {
  const gains = before.map((error, i) => error - after[i]);
  const standardError = (deviation(gains) ?? 0) / Math.sqrt(gains.length);
  return average(gains) > LEAST_GAIN * standardError + OVERLAP_NOISE;
}

/**
 * Adds the break that most lowers the held-out squared distance, for as long as one does. Unless one is
 * required, it gives none where they do not predict clearly better than a single geodesic.
 */
function chooseBreaks(data: CurveData, context: FitContext, fit: FitWithBreaks, required: boolean): number[] {
  const splits = context
    .splits()
    .map(({ training, heldOut }) => ({ heldOut, training: subsetCurveData(data, training) }));
  const unwatched = { ...context, onStep: undefined, tick: undefined };
  const scored = (breaks: number[]) => {
    const errors = attempt(() =>
      splits.flatMap(({ heldOut, training }) => {
        const { curve } = fit(training, breaks, unwatched);
        return heldOut.map((i) => squaredDistance(curveAt(curve, data.r[i]), sampleAt(data.samples, i)));
      }),
    );
    return { breaks, errors: errors ?? [], error: errors ? total(errors) : Infinity };
  };
  const candidates = candidateBreaks(data.r);
  const extended = (breaks: number[]) => {
    const options = candidates.filter((at) => !breaks.includes(at));
    const tried = options.map((at) => scored([...breaks, at].toSorted((a, b) => a - b)));
    return least(tried, ({ error }) => error) ?? { breaks, errors: [], error: Infinity };
  };

  let best = extended([]);
  if (best.error === Infinity) {
    throw new InputError(
      'There are too few distinct values of the covariate to choose a break by cross-validation. Place one yourself.',
    );
  }
  while (best.breaks.length < MOST_BREAKS) {
    const next = extended(best.breaks);
    // A gain under 1% is within the noise of the folds.
    if (!(next.error < 0.99 * best.error)) break;
    best = next;
  }
  return required || clearlyLower(best.errors, scored([]).errors) ? best.breaks : [];
}

/** The breaks that were given, or those that cross-validation chooses. */
export function resolveBreaks(
  data: CurveData,
  settings: BreakSettings,
  context: FitContext,
  fit: FitWithBreaks,
): { breaks: number[]; warnings?: string[] } {
  if (Array.isArray(settings.breaks)) return { breaks: settings.breaks.toSorted((a, b) => a - b) };
  const breaks = chooseBreaks(data, context, fit, settings.breaks === 'some');
  return {
    breaks,
    warnings:
      breaks.length > 0
        ? []
        : [
            'In cross-validation, no break predicted clearly better than a single geodesic, so there is none.',
          ],
  };
}

export function breaksPhrase(settings: BreakSettings, { breaks = [] }: FitDiagnostics): string {
  const how = Array.isArray(settings.breaks)
    ? 'set by hand'
    : 'chosen by cross-validation, afresh in every refit';
  if (breaks.length === 0)
    return `(${settings.breaks === 'auto' ? 'cross-validation chose none' : 'none was set'})`;
  return `at ${listed(breaks.map((value) => formatTrimmed(value, 4)))} (${how})`;
}

/** The breaks and one more, which halves the piece with the most distinct values, if that has two for each half. */
export function withAnotherBreak(r: Float64Array, breaks: number[]): number[] | undefined {
  const edges = [-Infinity, ...breaks.toSorted((a, b) => a - b), Infinity];
  const distinct = [...new Set(r)];
  const pieces = edges.slice(1).map((to, k) => distinct.filter((value) => value >= edges[k] && value < to));
  const fullest = greatest(pieces, (piece) => piece.length) ?? [];
  return fullest.length < 4 ? undefined : [...breaks, percentile(fullest, 0.5)].toSorted((a, b) => a - b);
}
