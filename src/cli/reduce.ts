import { reduce, reduces } from '../analysis/fitting/reduce';
import { embed, spaceNameOf } from '../analysis/samples/embedding';
import type { Request } from '../analysis/settings/request';
import { askedStudies } from '../analysis/settings/settings';
import { findColumn } from '../datasets/columns';
import { warningsOf, type Results } from '../export/results';
import { sizeOf } from '../geometry/samples';
import { InputError } from '../support/errors';
import { total } from '../support/numbers';
import { inPercent } from '../support/words';
import { runAll, type RunStudy } from './studies';
import { aligned, showProgress, type Report } from './terminal';

export async function reduceReport(
  request: Request,
  run: RunStudy,
  { exporting }: { exporting: boolean },
): Promise<Report & { results: Results }> {
  const { dataset, settings } = request;
  const asked = askedStudies('reduce', settings);
  if (settings.labels !== undefined) findColumn(dataset, settings.labels);
  if (!reduces(settings) && !asked.includes('classification'))
    throw new InputError(
      'reduce needs --to, or --method pca, or --labels and --folds to classify with no reduction.',
    );
  if (!reduces(settings) && exporting) throw new InputError('--out needs --to: it writes a reduction.');

  const result = reduces(settings) ? reduce(request, showProgress) : undefined;
  const results: Results = { request, reduce: result, ...(await runAll(asked, run)) };
  const { classification, sequence } = results;
  const { samples, n } = embed(request, settings.supervised || !result ? [settings.labels] : []);
  const { m = n, r2 = 1, varianceRatio = 1, loss = 0, fitMs = 0 } = result ?? {};
  const components = result?.reduction.scree?.slice(0, m);
  return {
    results,
    json: {
      samples: samples.count,
      space: spaceNameOf(request),
      n,
      p: sizeOf(samples).p,
      m,
      r2,
      varianceRatio,
      loss,
      components,
      converged: result?.reduction.converged ?? true,
      warnings: warningsOf(results),
      fitMs,
      cvAccuracy: classification?.accuracy,
      chanceAccuracy: classification?.chance,
      classes: classification?.classes,
      confusion: classification?.confusion,
      sequence,
    },
    paragraphs: components
      ? [
          aligned([
            ['Component', '% of the variance', 'Cumulative'],
            ...components.map((share, k) => [
              `PC ${k + 1}`,
              inPercent(share),
              inPercent(total(components.slice(0, k + 1))),
            ]),
          ]),
        ]
      : [],
  };
}
