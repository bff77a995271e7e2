import { findColumn } from '../../datasets/columns';
import type { Dataset } from '../../datasets/dataset';
import type { Values } from '../../options/option';
import { dimensionAt, methodLabel, type MethodName } from '../../reduction/methods';
import { levelsAlong } from '../../regression/curves/curve';
import { total } from '../../support/numbers';
import { capitalized, counted, listed, percent } from '../../support/words';
import type { FitResult } from '../fitting/fit';
import { REDUCE_OPTIONS, type ReduceResult } from '../fitting/reduce';
import { spaceOf, type EmbeddingRequest } from '../samples/embedding';
import type { RequestFor } from '../samples/request';
import type { PermutationResult } from '../studies/permutation';

// What the app and the command line both say of a result.

export const grassmannian = (p: number, n: number, complex: boolean): string =>
  `G(${p},${complex ? `ℂ${superscript(n)}` : n})`;

const superscript = (value: number): string =>
  String(value).replace(/\d/g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)]);

export const pValue = (p: number): string => (p < 0.001 ? 'p < 0.001' : `p = ${p.toFixed(p < 0.1 ? 3 : 2)}`);

export function describe({ count, rows, dimensions, kind, clips, simulated }: Dataset): string {
  const many = (noun: string) => counted(count, simulated ? `simulated ${noun}` : noun);
  if (clips)
    return `${many(clips.windowed ? 'window' : 'clip')} of ${clips.height === 1 ? counted(rows, 'channel') : `${clips.width}×${clips.height} pixels`}`;
  return kind === 'landmarks'
    ? `${many('specimen')} of ${counted(rows, 'landmark')} in ${dimensions}D`
    : dimensions < 3
      ? `${many(dimensions === 1 ? 'line' : 'plane')} in ${rows} dimensions`
      : `${many('sample')}, each ${rows}×${dimensions}`;
}

/** What varies, as in "the variation in shape". */
function whatVaries(request: EmbeddingRequest): string {
  const { dataset } = request;
  if (dataset.kind === 'clips') return 'the dynamics';
  if (spaceOf(request).pose) return 'shape';
  return ['the lines', 'the planes'][dataset.dimensions - 1] ?? 'the subspaces';
}

/** The one sentence that opens a fit's results. It claims a trend only as far as a test has shown one. */
export function fitSentence(
  request: EmbeddingRequest,
  result: FitResult,
  tested?: PermutationResult | 'pending',
): string {
  const test = tested === 'pending' ? undefined : tested;
  const untested = tested === 'pending' ? 'test under way' : 'not tested against chance';
  const by = findColumn(request.dataset, result.by).name;
  const what = whatVaries(request);
  const outliers = result.outliers?.ids.length ?? 0;
  const count = result.ids.length;
  const isAdjusted = result.terms.length > 1;
  const row = result.terms[result.byTerm];
  const share = isAdjusted ? row.r2 : result.r2;
  // The row's spline may bend more than the one that is drawn, and so explain more.
  const asTested = isAdjusted && !result.fittedTerms.includes(row.term) ? `, taken as ${row.term}` : '';
  const adjusted =
    result.adjustedFor.length > 0 ? `${asTested}, adjusted for ${listed(result.adjustedFor)}` : '';
  if (share === null) return `The samples are all the same, so there is no variation for ${by} to explain.`;
  if (!result.converged) return `The solver did not converge, so no trend with ${by} can be reported.`;
  if (2 * outliers >= count)
    return `No geodesic along ${by} passes near most of the samples: ${outliers} of ${count} are outliers.`;
  const inlierShare = isAdjusted || outliers === 0 ? null : (result.outliers?.inlierR2 ?? null);
  const leaving = `leaving out ${outliers} of ${count} samples as outliers`;
  if (test && test.p > 0.05 && test.leastP <= 0.05) {
    const effect = levelsAlong(result.curve) ? `a difference in ${what} by` : `a trend in ${what} with`;
    const seen =
      share > 0
        ? `; the ${percent(share)} that ${isAdjusted ? 'it' : 'the fit'} explains could be chance`
        : '';
    return `There is no evidence of ${effect} ${by}${adjusted} (${pValue(test.p)})${seen}.`;
  }
  if (share <= 0 && inlierShare === null)
    return isAdjusted
      ? `${capitalized(by)} explains none of the variation in ${what}${adjusted}.`
      : `This curve along ${by} lies no nearer the samples than their mean does.`;
  const among = inlierShare === null ? '' : `, and ${percent(inlierShare)} after ${leaving}`;
  return `${capitalized(by)} explains ${share > 0 ? percent(share) : 'none'} of the variation in ${what}${adjusted}${among} (${test && test.leastP <= 0.05 ? pValue(test.p) : untested}).`;
}

/** What a reduction to m keeps: a Grassmannian, dimensions or components. */
export function targetPhrase(
  method: MethodName,
  { p, complex }: { p: number; complex: boolean },
  m: number,
): string {
  if (method === 'nested') return grassmannian(p, m, complex);
  return counted(
    dimensionAt(method, p, m),
    method === 'pca' ? 'component' : complex ? 'complex dimension' : 'dimension',
  );
}

function componentsSentence(shares: number[], what: string): string {
  const held = (count: number) => percent(total(shares.slice(0, count)));
  if (shares.length === 1)
    return `The first principal component holds ${held(1)} of the variation in ${what}.`;
  const rest =
    shares.length > 2 && total(shares) < 0.9995
      ? `, and the first ${shares.length} hold ${held(shares.length)}`
      : '';
  return `The first two principal components hold ${held(2)} of the variation in ${what}${rest}.`;
}

export function reduceSentence(
  request: RequestFor<Values<typeof REDUCE_OPTIONS>>,
  { p, n, m, complex, r2, reduction }: ReduceResult,
): string {
  if (r2 === null) return 'The samples are all the same, so there is no variation to keep.';
  const { settings } = request;
  if (reduction.scree) return componentsSentence(reduction.scree.slice(0, m), whatVaries(request));
  const size = targetPhrase(settings.method, { p, complex }, m);
  const reducing =
    settings.method === 'nested'
      ? `Reducing ${grassmannian(p, n, complex)} to ${size}`
      : `${methodLabel({ ...settings, supervised: false })} with ${size}`;
  if (r2 <= 0)
    return `${reducing} reconstructs the samples worse than their mean does${settings.supervised ? ': it was chosen to separate classes' : ': try more dimensions, or another method'}.`;
  return `${reducing} keeps ${percent(r2)} of the variation in ${whatVaries(request)}.`;
}
