import { reduce } from '../analysis/reduce';
import { embed, type Request } from '../analysis/request';
import { findColumn } from '../analysis/selection';
import { warningsOf, type Outcome } from '../export/outcome';
import { sizeOf } from '../geometry/samples';
import { InputError } from '../support/errors';
import type { Options } from './request';
import type { RunStudy } from './studies';
import { showProgress, type Report } from './terminal';

export async function reduceReport(
  request: Request,
  run: RunStudy,
  options: Options,
): Promise<Report & { outcome: Outcome }> {
  const { dataset, settings } = request;
  const classifying = settings.labels !== undefined && settings.folds !== undefined;
  if (settings.labels !== undefined) findColumn(dataset, settings.labels);
  if (settings.to === undefined && !classifying)
    throw new InputError('reduce needs --to, or --labels and --folds to classify with no reduction.');
  if (options.folds !== undefined && !classifying)
    throw new InputError('--folds needs --labels: reduce cross-validates a classifier.');
  if (settings.to === undefined && (settings.supervised || options.out !== undefined))
    throw new InputError('--supervised and --out need --to: they concern a reduction.');

  const result = settings.to === undefined ? undefined : reduce(request, showProgress);
  const classification = classifying ? await run('classification', 'Classifying') : undefined;
  const sequence = options.sequence ? await run('sequence', 'Reducing to each dimension') : undefined;
  const outcome = { request, reduce: result, classification, sequence };
  const { samples, n } = embed(request, settings.supervised || !result ? [settings.labels] : []);
  const { m = n, r2 = 1, varianceRatio = 1, loss = 0, fitMs = 0 } = result ?? {};
  return {
    outcome,
    json: {
      samples: samples.count,
      n,
      p: sizeOf(samples).p,
      m,
      r2,
      varianceRatio,
      loss,
      converged: result?.reduction.converged ?? true,
      warnings: warningsOf(outcome),
      fitMs,
      cvAccuracy: classification?.accuracy,
      chanceAccuracy: classification?.chance,
      classes: classification?.classes,
      confusion: classification?.confusion,
      sequence,
    },
    paragraphs: [],
  };
}
