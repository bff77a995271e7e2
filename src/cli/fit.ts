import { fit } from '../analysis/fit';
import { predictNew } from '../analysis/prediction';
import type { Request } from '../analysis/request';
import { measuresOf, shapesAlong } from '../analysis/shapes';
import { warningsOf, type Outcome } from '../export/outcome';
import { breaksOf, warpOf } from '../export/summary';
import { MODELS } from '../regression/models';
import { InputError } from '../support/errors';
import { figure } from '../support/words';
import { datasetOf, type Options } from './request';
import type { RunStudy } from './studies';
import { aligned, showProgress, type Report } from './terminal';

export async function fitReport(
  request: Request,
  run: RunStudy,
  options: Options,
): Promise<Report & { outcome: Outcome }> {
  const { settings } = request;
  if (settings.by === undefined) throw new InputError('fit needs --by, the column to fit along.');
  if (settings.to === undefined && (options.method ?? options.offset ?? options.distance)) {
    throw new InputError('--method, --offset and --distance describe a reduction, so they need --to.');
  }
  const newcomers =
    options.predict &&
    (await datasetOf(options.predict, { ...options, clips: request.dataset.kind === 'clips', whole: true }));
  const result = fit(request, process.stderr.isTTY ? showProgress : undefined);
  const predicted = newcomers && predictNew(request, result, newcomers);
  const grouped = settings.groups !== undefined;
  const outcome: Outcome = {
    request,
    fit: result,
    prediction: predicted,
    permutation: settings.permutations > 0 ? await run('permutation', 'Permuting') : undefined,
    bootstrap: settings.bootstrap > 0 ? await run('bootstrap', 'Resampling') : undefined,
    validation: settings.folds === undefined ? undefined : await run('validation', 'Cross-validating'),
    comparison: options.compare ? await run('comparison', 'Comparing models') : undefined,
    groupTrends: grouped ? await run('groupTrends', 'Fitting each group') : undefined,
    groupTest:
      grouped && settings.permutations > 0 ? await run('groupTest', 'Permuting the groups') : undefined,
    overview:
      options.out === undefined ? undefined : await run('overview', 'Finding the principal directions'),
  };
  const { permutation, bootstrap, validation, comparison, groupTrends, groupTest } = outcome;
  const { ids, n, p, sse, energy, r2, speed, converged, iterations, fitMs, outliers, at } = result;
  const predictions = predicted?.ids.map((id, i) => ({
    id,
    r: predicted.r[i],
    distance: predicted.distance[i],
  }));
  const measures =
    settings.between &&
    result.pose &&
    shapesAlong(request, result, 11).map(({ r, shape }) => ({
      r,
      ...Object.fromEntries(measuresOf(request).map(({ name, of }) => [name, of(shape)])),
    }));

  return {
    outcome,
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
      warnings: warningsOf(outcome),
      fitMs,
      reducedTo: settings.to,
      breaks: MODELS[settings.model].hasBreaks ? breaksOf(result) : undefined,
      warp: warpOf(result),
      outliers: outliers?.ids,
      inlierR2: outliers?.inlierR2,
      permutationP: permutation?.p,
      permutationTests: permutation?.tests,
      speedInterval: bootstrap?.speed,
      band: bootstrap?.r.map((r, k) => ({ r, radius: bootstrap.radius[k] })),
      cvMae: validation?.test.mean,
      baselineMae: validation?.baseline.mean,
      comparison: comparison?.models,
      groups: groupTrends?.groups.map(({ name, count, speed: own }) => ({
        name,
        samples: count,
        speed: own,
      })),
      groupAngles: groupTrends?.angles,
      groupsP: groupTest?.curvesP,
      groupVelocitiesP: groupTest?.velocitiesP,
      measures,
      predictions,
      at: at.length > 0 ? at : undefined,
    },
    paragraphs: [
      measures
        ? aligned([
            [settings.by, ...Object.keys(measures[0]).slice(1)],
            ...measures.map((row) => Object.values(row).map((value) => figure(value, 4))),
          ])
        : '',
      ...at.map(
        ({ r, points }) =>
          `At ${settings.by} ${r}:\n${aligned(points.map((row) => row.map((value) => figure(value, 6))))}`,
      ),
    ],
  };
}
