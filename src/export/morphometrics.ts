import { range } from 'd3-array';
import type { FitResult } from '../analysis/fitting/fit';
import { allComponents } from '../analysis/fitting/reduce';
import { regressionData } from '../analysis/fitting/regression';
import { embed, type Embedded } from '../analysis/samples/embedding';
import type { Request } from '../analysis/settings/request';
import { exp, log, transportTo } from '../geometry/geodesic';
import { frechetMean } from '../geometry/mean';
import { mapSamples } from '../geometry/samples';
import { toRows, type Matrix } from '../linalg/matrix';
import { findModes } from '../reduction/modes';
import { pointOf } from '../regression/curves/fitted';
import { covariatesAt } from '../regression/design/design';
import { unitShape } from '../spaces/procrustes';
import { centroidSize } from '../spaces/size';
import { specimenAt } from '../spaces/space';
import { csvOf } from './csv';
import type { Results } from './results';
import { shapesCsv } from './tables';

// The tables that carry a study of shape on into other programs.

/** The specimens that were analysed. */
const analysed = ({ request, fit }: Results): Embedded =>
  fit
    ? regressionData(request)
    : embed(request, request.settings.supervised ? [request.settings.labels] : []);

/** A point for each specimen, as a shape of centroid size 1 that is aligned to the mean, beside the specimen's size. */
function unitShapesCsv({ dataset, samples, space }: Embedded, mean: Matrix, points: Matrix[]): string {
  const pose = space.pose?.(dataset, samples, mean);
  return shapesCsv(
    dataset,
    dataset.sizeless ? [] : ['centroid size'],
    points.map((point, i) => ({
      id: dataset.ids[i],
      values: dataset.sizeless ? [] : [centroidSize(specimenAt(dataset, i))],
      shape: unitShape(space.recover(point, pose)),
    })),
  );
}

export function alignedCsv(results: Results): string {
  const data = analysed(results);
  const points = mapSamples(data.samples, (sample) => sample);
  return unitShapesCsv(data, results.fit?.mean ?? frechetMean(data.samples), points);
}

/** Each specimen with the model's effects removed: its residual, carried to the mean shape and added to that. */
export function residualShapesCsv(request: Request, { model, mean }: FitResult): string {
  const data = regressionData(request);
  const points = mapSamples(data.samples, (sample, i) => {
    const fitted = pointOf(model, covariatesAt(data.covariates, i));
    return exp(mean, transportTo(fitted, mean, log(fitted, sample)));
  });
  return unitShapesCsv(data, mean, points);
}

/** Every score that a reduction keeps, or for a fit the scores on the principal components. */
export function scoresCsv(results: Results): string {
  const { dataset, samples } = analysed(results);
  const { scores, noun = 'score' } = results.reduce?.modes ?? {
    ...findModes(samples, true, allComponents(samples)),
    noun: 'PC',
  };
  return csvOf(dataset, [
    ['id', ...range(scores.cols).map((k) => `${noun} ${k + 1}`)],
    ...toRows(scores).map((row, i) => [dataset.ids[i], ...row]),
  ]);
}
