import { fit, type FitResult } from '../analysis/fit';
import { predictNew } from '../analysis/prediction';
import { spaceOf, type Request } from '../analysis/request';
import { fitSentence, grassmannian } from '../analysis/sentences';
import type { ComparisonResult, ErrorSummary } from '../analysis/validation';
import type { Dataset } from '../datasets/dataset';
import { MODELS } from '../regression/models';
import { counted, figure, listed, plain } from '../support/words';
import { describe } from './inspect';
import type { RunStudy } from './studies';
import { aligned, showProgress, type Report, type Row } from './terminal';

const withDeviation = ({ mean, deviation }: ErrorSummary) => `${figure(mean, 4)} ± ${figure(deviation, 2)}`;

const comparisonTable = ({ models, baseline }: ComparisonResult): string =>
  aligned([
    ['Model', 'Training error', 'Test error'],
    ...models.map((row) => [
      MODELS[row.model].label,
      ...('failure' in row ? [row.failure] : [row.train, row.test].map(withDeviation)),
    ]),
    ['Guessing the mean', '', withDeviation(baseline)],
  ]);

const breaksOf = ({ curve }: FitResult): number[] => curve.pieces.slice(1).map(({ from }) => from);

function warpOf({ curve }: FitResult) {
  const [{ from, to, warp }] = curve.pieces;
  return warp && { ...warp, midpoint: from + warp.centre * (to - from) };
}

export async function fitReport(
  request: Request,
  run: RunStudy,
  extras: { compare?: boolean; newcomers?: Dataset },
): Promise<Report> {
  const { dataset, settings } = request;
  const result = fit(request, process.stderr.isTTY ? showProgress : undefined);
  const { ids, n, p, complex, sse, energy, r2, speed, converged, iterations, fitMs, outliers, at } = result;
  const test = settings.permutations > 0 ? await run('permutation', 'Permuting') : undefined;
  const bands = settings.bootstrap > 0 ? await run('bootstrap', 'Resampling') : undefined;
  const heldOut = settings.folds === undefined ? undefined : await run('validation', 'Cross-validating');
  const compared = extras.compare ? await run('comparison', 'Comparing models') : undefined;
  const predicted = extras.newcomers && predictNew(request, result.curve, extras.newcomers);
  const predictions = predicted?.ids.map((id, i) => ({
    id,
    r: predicted.r[i],
    distance: predicted.distance[i],
  }));
  const breaks = MODELS[settings.model].hasBreaks ? breaksOf(result) : undefined;
  const warp = warpOf(result);

  const rows: (Row | undefined)[] = [
    [
      'Space',
      `${spaceOf(request).label}, ${grassmannian(p, n, complex)}; it ignores ${spaceOf(request).ignores}`,
    ],
    [
      'Model',
      `${MODELS[settings.model].label}, ${counted(iterations, settings.model === 'pairwise' ? 'pair' : 'step')}`,
    ],
    breaks && ['Breaks', listed(breaks.map((value) => plain(value)))],
    warp && ['Warp', `fastest at ${figure(warp.midpoint)}, steepness ${figure(warp.steepness)}`],
    outliers && [
      'Outliers',
      `${listed(outliers.ids) || 'none'} (beyond ${figure(outliers.threshold)} radians)`,
    ],
    ['SSE', figure(sse, 6)],
    energy === sse ? undefined : ['Energy', figure(energy, 6)],
    ['R²', r2 === null ? 'undefined' : r2.toFixed(5)],
    ['Speed', `${figure(speed, 4)} radians per unit of ${settings.by}`],
    bands && ['95% interval', bands.speed.map((end) => figure(end, 4)).join(' to ')],
    ...(test?.tests ?? []).map((own) => [
      `p, ${own.shuffled}`,
      `${figure(own.p)} from ${counted(own.tried, 'shuffle')}`,
    ]),
    heldOut && [
      'Held-out error',
      `${figure(heldOut.test.mean, 4)} in ${heldOut.folds} folds; guessing the mean gives ${figure(heldOut.baseline.mean, 4)}`,
    ],
  ];
  const warnings = [dataset, result, test, bands, heldOut, compared].flatMap(
    (source) => source?.warnings ?? [],
  );
  return {
    json: {
      samples: ids.length,
      n,
      p,
      sse,
      energy,
      r2,
      speed,
      converged,
      iterations,
      warnings: [...new Set(warnings)],
      fitMs,
      breaks,
      warp,
      outliers: outliers?.ids,
      inlierR2: outliers?.inlierR2,
      permutationP: test?.p,
      permutationTests: test?.tests,
      speedInterval: bands?.speed,
      band: bands?.r.map((r, k) => ({ r, radius: bands.radius[k] })),
      cvMae: heldOut?.test.mean,
      baselineMae: heldOut?.baseline.mean,
      comparison: compared?.models,
      predictions,
      at: at.length > 0 ? at : undefined,
    },
    paragraphs: [
      describe(dataset),
      fitSentence(request, result, test),
      aligned(rows.filter((row) => row !== undefined)),
      compared ? comparisonTable(compared) : '',
      predictions
        ? aligned([
            ['New sample', `Predicted ${settings.by}`, 'Distance'],
            ...predictions.map(({ id, r, distance }) => [id, figure(r, 4), figure(distance)]),
          ])
        : '',
      ...at.map(
        ({ r, points }) =>
          `At ${settings.by} ${r}:\n${aligned(points.map((row) => row.map((value) => figure(value, 6))))}`,
      ),
      dataset.credit ?? '',
    ],
  };
}
