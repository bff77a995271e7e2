import { fitSentence, grassmannian, reduceSentence, targetPhrase } from '../analysis/describe/sentences';
import { sizeRows } from '../analysis/describe/shapes';
import type { FitResult } from '../analysis/fitting/fit';
import { spaceOf } from '../analysis/samples/embedding';
import type { ErrorSummary } from '../analysis/studies/validation';
import { methodLabel } from '../reduction/methods';
import { warpOf } from '../regression/curves/curve';
import { MODELS } from '../regression/models/models';
import { counted, degrees, figure, listed, percent, plain } from '../support/words';
import type { Results } from './results';

// The figures of results in words, for the terminal and for the report.

export type Rows = string[][];

export const sentenceOf = ({ request, fit, reduce, permutation }: Results): string =>
  fit ? fitSentence(request, fit, permutation) : reduce ? reduceSentence(request, reduce) : '';

const shown = (value: number | null): string => (value === null ? 'undefined' : value.toFixed(5));

function fitRows(
  { request: { settings }, permutation, bootstrap, validation, groupTrends, groupTest }: Results,
  fit: FitResult,
) {
  const { sse, energy, r2, speed, iterations, outliers, p, complex } = fit;
  const warp = warpOf(fit.curve);
  return [
    settings.to !== undefined && [
      'Reduced first',
      `${methodLabel(settings)}, to ${targetPhrase(settings.method, { p, complex }, settings.to)}`,
    ],
    [
      'Model',
      `${MODELS[settings.model].label}, found in ${counted(iterations, MODELS[settings.model].stepNoun ?? 'step')}`,
    ],
    fit.breaks && ['Breaks', listed(fit.breaks.map((value) => plain(value)))],
    warp && ['Warp', `fastest at ${figure(warp.midpoint)}, steepness ${figure(warp.steepness)}`],
    outliers && [
      'Outliers',
      `${listed(outliers.ids) || 'none'} (beyond ${figure(outliers.threshold)} radians)`,
    ],
    ['SSE', figure(sse, 6)],
    energy !== sse && ['Energy', figure(energy, 6)],
    ['R²', shown(r2)],
    ['Speed', `${figure(speed, 4)} radians per unit of ${fit.by}`],
    bootstrap && ['95% interval', bootstrap.speed.map((end) => figure(end, 4)).join(' to ')],
    ...(permutation?.tests ?? []).map((test) => [
      test.shuffled === 'samples' ? 'Permutation test' : `Permutation test, ${test.shuffled}`,
      `p = ${figure(test.p, 2)} from ${counted(test.tried, 'refit')}`,
    ]),
    validation && [
      'Held-out error',
      `${figure(validation.test.mean, 4)} in ${validation.folds} folds; guessing the mean gives ${figure(validation.baseline.mean, 4)}`,
    ],
    ...(groupTrends?.groups ?? []).map(({ name, count, speed: groupSpeed }) => [
      `Group ${name}`,
      `${counted(count, 'sample')}, speed ${figure(groupSpeed, 4)} radians per unit`,
    ]),
    ...(groupTrends?.angles ?? []).map(({ first, second, angle }) => [
      `Angle, ${first} to ${second}`,
      angle === null ? 'undefined' : degrees(angle),
    ]),
    groupTest && [
      'Do the groups differ?',
      `p = ${figure(groupTest.curvesP, 2)} for the curves, and ${figure(groupTest.velocitiesP, 2)} for their velocities`,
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
          ['Loss', `${figure(reduce.loss, 6)} (mean squared ${request.settings.distance} distance)`],
        ]
      : []),
    classification && [
      'Held-out accuracy',
      `${percent(classification.accuracy)} in ${classification.folds} folds; chance is ${percent(classification.chance)}`,
    ],
  ];
  return rows.filter((row) => Array.isArray(row));
}

const withDeviation = ({ mean, deviation }: ErrorSummary) => `${figure(mean, 4)} ± ${figure(deviation, 2)}`;

/** The studies that make tables, each with its header first. */
export function tablesOf({ request, comparison, classification, sequence, prediction }: Results): Rows[] {
  const tables = [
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
      ['New sample', `Predicted ${request.settings.by}`, 'Distance (radians)'],
      ...prediction.ids.map((id, i) => [id, figure(prediction.r[i], 6), figure(prediction.distance[i])]),
    ],
  ];
  return tables.filter((table) => table !== undefined);
}
