import { reduce } from '../analysis/reduce';
import { embed, type Request } from '../analysis/request';
import { reduceSentence } from '../analysis/sentences';
import { methodLabel } from '../analysis/sequence';
import { sizeOf } from '../geometry/samples';
import { InputError } from '../support/errors';
import { figure, percent } from '../support/words';
import { describe } from './inspect';
import type { RunStudy } from './studies';
import { aligned, showProgress, type Report } from './terminal';

const shown = (value: number | null): string => (value === null ? 'undefined' : value.toFixed(5));

export async function reduceReport(
  request: Request,
  run: RunStudy,
  extras: { sequence?: boolean },
): Promise<Report> {
  const { dataset, settings } = request;
  const classifying = settings.labels !== undefined && settings.folds !== undefined;
  if (settings.to === undefined && !classifying) {
    throw new InputError('reduce needs --to, or --labels and --folds to classify with no reduction.');
  }
  if (settings.folds !== undefined && !classifying)
    throw new InputError('--folds needs --labels: reduce cross-validates a classifier.');
  if (settings.supervised && settings.to === undefined)
    throw new InputError('--supervised needs --to: it chooses a reduction.');

  const result = settings.to === undefined ? undefined : reduce(request, showProgress);
  const voted = classifying ? await run('classification', 'Classifying') : undefined;
  const sequence = extras.sequence ? await run('sequence', 'Reducing to each dimension') : undefined;
  const { samples } = embed(request, settings.supervised || !result ? [settings.labels] : []);
  const { n, p } = sizeOf(samples);
  const { m = n, r2 = 1, varianceRatio = 1, loss = 0, fitMs = 0 } = result ?? {};

  const rows = [
    ...(result
      ? [
          ['Method', methodLabel(settings)],
          ['R²', shown(r2)],
          ['Variance ratio', `${shown(varianceRatio)} (the poster’s measure)`],
          ['Loss', `${figure(loss, 6)} (mean squared ${settings.distance} distance)`],
        ]
      : []),
    ...(voted
      ? [
          [
            'Held-out accuracy',
            `${percent(voted.accuracy)} in ${voted.folds} folds; chance is ${percent(voted.chance)}`,
          ],
        ]
      : []),
  ];
  return {
    json: {
      samples: samples.count,
      n,
      p,
      m,
      r2,
      varianceRatio,
      loss,
      converged: result?.reduction.converged ?? true,
      warnings: [...new Set([dataset, result, voted].flatMap((source) => source?.warnings ?? []))],
      fitMs,
      cvAccuracy: voted?.accuracy,
      chanceAccuracy: voted?.chance,
      classes: voted?.classes,
      confusion: voted?.confusion,
      sequence,
    },
    paragraphs: [
      describe(dataset),
      result ? reduceSentence(request, result) : '',
      aligned(rows),
      voted
        ? aligned([
            ['True \\ predicted', ...voted.classes],
            ...voted.confusion.map((row, k) => [voted.classes[k], ...row.map(String)]),
          ])
        : '',
      sequence
        ? aligned([
            ['Method', 'm', 'R²', 'Variance ratio'],
            ...sequence.map((row) => [row.method, String(row.m), shown(row.r2), shown(row.varianceRatio)]),
          ])
        : '',
      dataset.credit ?? '',
    ],
  };
}
