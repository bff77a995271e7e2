import { fitSentence, grassmannian, reduceSentence, targetPhrase } from '../analysis/describe/sentences';
import { sizeRows } from '../analysis/describe/shapes';
import { heldPhrase, landmarkSentence } from '../analysis/describe/statistics';
import type { FitResult } from '../analysis/fitting/fit';
import { spaceOf } from '../analysis/samples/embedding';
import type { GroupMeans } from '../analysis/studies/means';
import type { ErrorSummary } from '../analysis/studies/validation';
import { methodLabel } from '../reduction/methods';
import { isSlice, levelsAlong, speedVaries, warpOf } from '../regression/curves/curve';
import { MODELS } from '../regression/models/models';
import {
  counted,
  degrees,
  formatNumber,
  listed,
  percent,
  formatTrimmed,
  formatInteger,
} from '../support/words';
import type { Results } from './results';

// The figures of results in words, for the terminal and for the report.

export type Rows = string[][];

export const sentenceOf = ({ request, fit, reduce, permutation }: Results): string =>
  fit ? fitSentence(request, fit, permutation) : reduce ? reduceSentence(request, reduce) : '';

const shown = (value: number | null): string => (value === null ? 'undefined' : value.toFixed(5));

function fitRows(
  {
    request: { dataset, settings },
    permutation,
    bootstrap,
    validation,
    groupTrends,
    groupTest,
    landmarkTest,
  }: Results,
  fit: FitResult,
) {
  const { sse, energy, r2, speed, iterations, outliers, p, complex } = fit;
  const warp = warpOf(fit.curve);
  const isCategory = levelsAlong(fit.curve) !== undefined;
  const pooled = settings.groups !== undefined && fit.others.length === 0 ? ', with the groups pooled' : '';
  const label = fit.df
    ? `Spline with ${fit.df} df`
    : isSlice(fit.curve)
      ? 'Linear in the tangent space'
      : MODELS[settings.model].label;
  return [
    settings.to !== undefined && [
      'Reduced first',
      `${methodLabel(settings)}, to ${targetPhrase(settings.method, { p, complex }, settings.to)}`,
    ],
    [
      'Model',
      `${label}${pooled}, found in ${counted(iterations, MODELS[settings.model].stepNoun ?? 'step')}${fit.looseTolerance ? `, to the loose tolerance of ${fit.looseTolerance.toExponential()} of the energy` : ''}`,
    ],
    fit.breaks && ['Breaks', listed(fit.breaks.map((value) => formatTrimmed(value))) || 'none'],
    warp && ['Warp', `fastest at ${formatNumber(warp.fastestAt)}, steepness ${formatNumber(warp.steepness)}`],
    outliers && [
      'Outliers',
      `${listed(outliers.ids) || 'none'} (beyond ${formatNumber(outliers.threshold)} radians)`,
    ],
    ['SSE', formatNumber(sse, 6)],
    energy !== sse && ['Energy', formatNumber(energy, 6)],
    ['R²', shown(r2)],
    typeof outliers?.inlierR2 === 'number' &&
      outliers.ids.length > 0 && ['R² without the outliers', shown(outliers.inlierR2)],
    fit.others.length > 0 && ['Drawn at', heldPhrase(fit)],
    !isCategory && [
      'Speed',
      `${formatNumber(speed, 4)} radians per unit of ${fit.by}${speedVaries(fit.curve) ? ', on average' : ''}`,
    ],
    bootstrap && ['95% interval', bootstrap.speed.map((end) => formatNumber(end, 4)).join(' to ')],
    bootstrap && ['Speed, corrected for noise', formatNumber(bootstrap.correctedSpeed, 4)],
    permutation && [
      `Test of ${fit.by}`,
      `p = ${formatNumber(permutation.p, 2)} from ${formatInteger(permutation.tried)} ${permutation.test}`,
    ],
    landmarkTest && ['Where', landmarkSentence(dataset, fit.by, landmarkTest)],
    validation && [
      'Held-out error',
      `${formatNumber(validation.test.mean, 4)} in ${validation.folds} folds; guessing the mean gives ${formatNumber(validation.baseline.mean, 4)}`,
    ],
    ...(groupTrends?.groups ?? []).map(({ name, count, speed: groupSpeed }) => [
      `Group ${name}`,
      `${counted(count, 'sample')}${isCategory ? '' : `, speed ${formatNumber(groupSpeed, 4)} radians per unit`}`,
    ]),
    ...(groupTrends?.angles ?? [])
      .filter(({ angle }) => !isCategory || angle !== null)
      .map(({ first, second, angle }) => [
        `Angle, ${first} to ${second}`,
        angle === null ? 'undefined' : degrees(angle),
      ]),
    groupTest && [
      'Do the groups differ?',
      `p = ${formatNumber(groupTest.curvesP, 2)} for the curves, and ${formatNumber(groupTest.velocitiesP, 2)} for their velocities`,
    ],
  ];
}

/** Names and values. */
export function summaryOf(results: Results): Rows {
  const { request, fit, reduce, classification } = results;
  const { label, ignores } = spaceOf(request);
  const result = fit ?? reduce;
  const rows = [
    result && [
      'Space',
      `${label}, ${grassmannian(result.p, result.n, result.complex)}; it ignores ${ignores}`,
    ],
    ...(fit ? [...fitRows(results, fit), ...sizeRows(request, fit)] : []),
    ...(reduce
      ? [
          ['Method', methodLabel(request.settings)],
          ['R²', shown(reduce.r2)],
          ['Variance ratio', `${shown(reduce.varianceRatio)} (the poster’s measure)`],
          ['Loss', `${formatNumber(reduce.loss, 6)} (mean squared ${request.settings.distance} distance)`],
        ]
      : []),
    classification && [
      'Held-out accuracy',
      `${percent(classification.accuracy)} in ${classification.folds} folds; chance is ${percent(classification.chance)}`,
    ],
  ];
  return rows.filter((row) => Array.isArray(row));
}

const withDeviation = ({ mean, deviation }: ErrorSummary) =>
  `${formatNumber(mean, 4)} ± ${formatNumber(deviation, 2)}`;

/** For reading, or in full for a file. */
type Digits = (value: number, digits: number) => string;

/** The table of terms, with its header first. */
export const termRows = ({ permutation }: Results, fit: FitResult, written: Digits = formatNumber): Rows => [
  ['Term', 'df', 'SS', 'R²', ...(permutation ? ['p'] : [])],
  ...fit.terms.map(({ term, df, ss, r2 }, k) => [
    term,
    String(df ?? ''),
    written(ss, 5),
    r2 === null ? '' : written(r2, 4),
    ...(permutation ? [written(permutation.terms[k].p, 2)] : []),
  ]),
];

/** Each pair of levels of every category, with a header first. */
export const pairRows = (categories: GroupMeans[], written: Digits = formatNumber): Rows => [
  [
    'Term',
    'Means of',
    'and',
    'Distance (radians)',
    ...(categories[0].pairs[0].p === undefined ? [] : ['p (Holm)']),
  ],
  ...categories.flatMap(({ term, pairs }) =>
    pairs.map(({ first, second, distance, p }) => [
      term,
      first,
      second,
      written(distance, 4),
      ...(p === undefined ? [] : [written(p, 2)]),
    ]),
  ),
];

/** The studies that make tables, each with its header first. */
export function tablesOf(results: Results): Rows[] {
  const { request, fit, groupMeans, comparison, classification, sequence, prediction } = results;
  const tables = [
    fit && fit.terms.length > 1 ? termRows(results, fit) : undefined,
    groupMeans?.length ? pairRows(groupMeans) : undefined,
    comparison && [
      ['Model', 'Training error', 'Test error'],
      ...comparison.models.map((row) => [
        MODELS[row.model].label,
        ...('failure' in row ? [row.failure] : [row.train, row.test].map(withDeviation)),
      ]),
      ['Guessing the mean', '', withDeviation(comparison.baseline)],
    ],
    classification && [
      ['True \\ predicted', ...classification.classes],
      ...classification.confusion.map((row, k) => [classification.classes[k], ...row.map(String)]),
    ],
    sequence && [
      ['Method', 'Dimension', 'R²', 'Variance ratio'],
      ...sequence.map((row) => [row.method, String(row.dimension), shown(row.r2), shown(row.varianceRatio)]),
    ],
    prediction && [
      ['New sample', `Predicted ${request.settings.by}`, 'Distance (radians)', 'Beyond the data'],
      ...prediction.ids.map((id, i) => [
        id,
        formatNumber(prediction.r[i], 6),
        formatNumber(prediction.distance[i]),
        prediction.extrapolated[i] ? 'yes' : 'no',
      ]),
    ],
  ];
  return tables.filter((table) => table !== undefined);
}
