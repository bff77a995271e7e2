import { measuresOf, shapesAlong, uniformShareOf } from '../analysis/describe/shapes';
import { levelAt } from '../analysis/describe/statistics';
import { fit } from '../analysis/fitting/fit';
import { spaceNameOf, spaceOf } from '../analysis/samples/embedding';
import type { Request } from '../analysis/settings/request';
import { askedStudies } from '../analysis/settings/settings';
import { predictNew } from '../analysis/studies/prediction';
import type { Dataset } from '../datasets/dataset';
import { warningsOf, type Results } from '../export/results';
import { toRows } from '../linalg/matrix';
import { levelsAlong, warpOf } from '../regression/curves/curve';
import { InputError } from '../support/errors';
import { formatNumber } from '../support/words';
import { runAll, type RunStudy } from './studies';
import { aligned, showProgress, type Report } from './terminal';

export async function fitReport(
  request: Request,
  run: RunStudy,
  { placed, exporting }: { placed: Dataset | undefined; exporting: boolean },
): Promise<Report & { results: Results }> {
  const { settings } = request;
  if (settings.by === undefined) throw new InputError('fit needs --by, the column to fit along, or --terms.');
  const result = fit(request, process.stderr.isTTY ? showProgress : undefined);
  const predicted = placed && predictNew(request, result, placed);
  const isCategory = levelsAlong(result.curve) !== undefined;
  const studies = await runAll(
    [
      ...askedStudies('fit', settings),
      ...(exporting ? ['overview' as const] : []),
      ...(isCategory ? ['groupMeans' as const] : []),
    ],
    run,
  );
  const results: Results = { request, fit: result, ...studies, prediction: predicted };
  const { permutation, bootstrap, validation, comparison, groupTrends, groupTest, groupMeans, landmarkTest } =
    results;
  const { ids, n, p, sse, energy, r2, speed, converged, iterations, fitMs, outliers, at } = result;
  const predictions = predicted?.ids.map((id, i) => ({
    id,
    r: predicted.r[i],
    distance: predicted.distance[i],
    extrapolated: predicted.extrapolated[i],
  }));
  const measures =
    settings.between &&
    result.pose &&
    shapesAlong(request, result, 11).map(({ r, shape }) => ({
      r: levelAt(result.curve, r) ?? r,
      ...Object.fromEntries(measuresOf(request).map(({ name, of }) => [name, of(shape)])),
    }));

  return {
    results,
    json: {
      samples: ids.length,
      space: spaceNameOf(request),
      n,
      p,
      sse,
      energy,
      r2,
      by: result.by,
      speed: isCategory ? null : speed,
      converged,
      iterations,
      warnings: warningsOf(results),
      fitMs,
      terms: result.terms.map((row, k) => ({ ...row, p: permutation?.terms[k].p })),
      df: result.df,
      tolerance: result.looseTolerance,
      reducedTo: settings.to,
      breaks: result.breaks,
      warp: warpOf(result.curve),
      outliers: outliers?.ids,
      inlierR2: outliers?.inlierR2,
      permutationP: permutation?.p,
      permutationTests: permutation?.tests,
      test: permutation?.test,
      landmarkP: landmarkTest?.p,
      correctedSpeed: bootstrap?.correctedSpeed,
      speedInterval: bootstrap?.speed,
      band: bootstrap?.r.map((r, k) => ({ r, radius: bootstrap.radius[k] })),
      cvMae: validation?.test.mean,
      baselineMae: validation?.baseline.mean,
      comparison: comparison?.models,
      groups: groupTrends?.groups.map((group) => ({
        name: group.name,
        samples: group.count,
        speed: isCategory ? null : group.speed,
      })),
      groupMeans: groupMeans?.map(({ term, means, pairs }) => ({
        term,
        means: means.map(({ name, count, point }) => ({
          name,
          samples: count,
          points: request.dataset.clips ? undefined : toRows(spaceOf(request).recover(point, result.pose)),
        })),
        pairs,
      })),
      groupAngles: groupTrends?.angles,
      groupsP: groupTest?.curvesP,
      groupVelocitiesP: groupTest?.velocitiesP,
      uniformShare: uniformShareOf(request, result),
      measures,
      predictions,
      at: at.length > 0 ? at : undefined,
    },
    paragraphs: [
      measures
        ? aligned([
            [result.by, ...Object.keys(measures[0]).slice(1)],
            ...measures.map((row) =>
              Object.values(row).map((value) => (typeof value === 'string' ? value : formatNumber(value, 4))),
            ),
          ])
        : '',
      ...at.map(
        ({ r, points, size, area }) =>
          `At ${result.by} ${r}${size ? `, where the centroid size is ${formatNumber(size, 4)}${area ? ` and the area ${formatNumber(area, 4)}` : ''}; at the common size` : ''}:\n${aligned(points.map((row) => row.map((value) => formatNumber(value, 6))))}`,
      ),
    ],
  };
}
