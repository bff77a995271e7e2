import { range } from 'd3-array';
import { normalizeName } from '../../datasets/columns';
import { SIZE_COLUMNS } from '../../datasets/sizes';
import { generateSamples } from '../../geometry/samples';
import { norm, tabulate, type Matrix } from '../../linalg/matrix';
import { curveAt, type Curve } from '../../regression/curves/curve';
import { sliceAlong, type FittedModel } from '../../regression/curves/fitted';
import type { Covariates } from '../../regression/design/design';
import { outlineArea } from '../../spaces/landmarks';
import { logSizeOf, resized } from '../../spaces/size';
import { specimenAt } from '../../spaces/space';
import { average, bounds } from '../../support/numbers';
import { fitterFor, type RegressionData, type RegressionSettings } from './regression';

// Size is fitted by the same model as shape. Each log size is written as the angle of a line in the plane. G(1,2) is
// flat, so with small angles every model is then its ordinary least-squares counterpart.

/** One entry of a log size, as `mean + scale · angle` of the model's line. */
interface LogFit {
  mean: number;
  scale: number;
  model: FittedModel;
  curve: Curve;
}

export interface SizeFit {
  /** One for each entry of `logSizeOf`. */
  logs: LogFit[];
  /** Whether the covariate that runs is the centroid size itself, which then needs no fit. */
  isCovariate: boolean;
}

/** The angle that the data spans. It leaves room to extrapolate far before a line wraps round. */
const SPAN = 0.1;

const lineAt = (angle: number): Matrix =>
  tabulate(2, 1, (i) => (i === 0 ? Math.cos(angle) : Math.sin(angle)));

/** The size of some rows' shapes, by default all, if they are shapes whose sizes mean something. */
export function fitSize(
  data: RegressionData,
  settings: RegressionSettings,
  rows?: readonly number[],
): SizeFit | undefined {
  const { dataset, space, by } = data;
  if (!space.pose || dataset.sizeless) return undefined;
  const sizes = range(dataset.count).map((i) => logSizeOf(specimenAt(dataset, i), space));
  const plainSettings: RegressionSettings = {
    ...settings,
    model: settings.model === 'pairwise' ? 'geodesic' : settings.model,
    solver: 'newton',
    alpha: 0,
    threshold: undefined,
    to: undefined,
  };
  const logs = range(sizes[0].length).map((k) => {
    const values = sizes.map((size) => size[k]);
    const [low, high] = bounds(values);
    const [mean, scale] = [average(values), (high - low) / SPAN];
    const samples = generateSamples(values.length, (i) => lineAt((values[i] - mean) / (scale || 1)));
    const { model, curve } = fitterFor({ ...data, samples }, plainSettings, rows)();
    return { mean, scale, model, curve };
  });
  return { logs, isCovariate: normalizeName(by) === SIZE_COLUMNS[0] };
}

/** The same size with the other covariates held at these values. */
export const sliceSize = (size: SizeFit | undefined, by: string, held: Covariates): SizeFit | undefined =>
  size && { ...size, logs: size.logs.map((log) => ({ ...log, curve: sliceAlong(log.model, by, held) })) };

/** The centroid size at a value of the covariate, and an outline's area. They are null where sizes mean nothing. */
export function sizeAndArea(
  { dataset }: RegressionData,
  size: SizeFit | undefined,
  shape: Matrix,
  r: number,
) {
  const real = size && resized(shape, shape, logSizeAt(size, r));
  return {
    size: real ? norm(real) : null,
    ...(dataset.outline && dataset.dimensions === 2 && { area: real ? outlineArea(real) : null }),
  };
}

/** The fitted log size at a value of the covariate. */
export const logSizeAt = ({ logs, isCovariate }: SizeFit, r: number): number[] =>
  logs.map(({ mean, scale, curve }, k) => {
    if (k === 0 && isCovariate && r > 0) return Math.log(r);
    const [x, y] = curveAt(curve, r).data;
    return mean + scale * Math.atan(y / x);
  });
