import { range } from 'd3-array';
import { shapesAlong, shapesOf, type Measure } from '../analysis/describe/shapes';
import type { FitResult } from '../analysis/fitting/fit';
import type { SizeFit } from '../analysis/fitting/size';
import type { Request } from '../analysis/settings/request';
import type { Measured } from '../analysis/studies/sequence';
import type { ValidationResult } from '../analysis/studies/validation';
import { principalAngles } from '../geometry/angles';
import { toRows } from '../linalg/matrix';
import { scoresIn, type Modes } from '../reduction/modes';
import {
  curveAt,
  curveAtFraction,
  levelsAlong,
  middleOf,
  placesAlong,
  rangeOf,
  travelledAt,
  type Curve,
} from '../regression/curves/curve';
import { evenIndices, inDegrees, linspace, type Numbers } from '../support/numbers';
import { percent, formatTrimmed } from '../support/words';
import type { Colouring } from './colouring';

// What each plot shows, apart from how it is drawn, so that the app and the exports show the same.

export interface Point {
  x: number;
  y: number;
}

export interface PlotSpec {
  x: { label: string; whole?: boolean; /** The names of 0, 1, 2… */ levels?: string[] | undefined };
  y: { label: string; zero?: boolean; /** The axis reaches at least this high. */ least?: number };
  /** Samples, which are linked to every other view by their IDs. */
  dots?: (Point & { id: string; colour: string; outlier?: boolean })[];
  /** Lines with a colour of their own are groups', and the samples' legend names them. */
  series?: { name: string; points: Point[]; colour?: string | undefined }[];
  /** Whether the series' points are levels of a category, which no line joins. */
  apart?: boolean;
  /** At whole values of x. */
  bars?: (Point & { pale: boolean })[];
  /** Draws y = x. */
  diagonal?: boolean;
}

/** A curve to draw: the fit, or one group's in its colour. */
export interface Drawn {
  curve: Curve;
  size?: SizeFit | undefined;
  colour?: string;
}

/** The lines that need a legend of their own. */
export const namedLines = ({ series = [] }: PlotSpec): string[] =>
  series.flatMap(({ name, colour }) => (colour ? [] : name));

/** The most samples that one picture draws: more only hide each other. */
export const MOST_MARKS = 1000;

const dotsOf = (
  ids: string[],
  colouring: Colouring,
  at: (index: number) => Point & { outlier?: boolean },
  most = MOST_MARKS,
) => evenIndices(ids.length, most).map((i) => ({ id: ids[i], colour: colouring.ofId(ids[i]), ...at(i) }));

/** The parts of a plot whose x is the covariate that runs. */
function against(curve: Curve, by: string): Pick<PlotSpec, 'x' | 'apart'> {
  const levels = levelsAlong(curve);
  return { x: { label: by, levels }, apart: levels !== undefined };
}

export function residualPlot(
  { ids, by, curve, r, residuals, outliers, p }: FitResult,
  colouring: Colouring,
): PlotSpec {
  const astray = new Set(outliers?.ids);
  const dots = dotsOf(ids, colouring, (i) => ({
    x: r[i],
    y: inDegrees(residuals[i]),
    outlier: astray.has(ids[i]),
  }));
  return {
    ...against(curve, by),
    y: { label: `degrees from the fit${p > 3 ? `, ${p} angles combined` : ''}`, zero: true, least: 0.01 },
    dots,
  };
}

export const predictedPlot = (
  { ids, by, r, predicted }: ValidationResult,
  colouring: Colouring,
): PlotSpec => ({
  x: { label: `true ${by}` },
  y: { label: 'predicted' },
  dots: dotsOf(ids, colouring, (i) => ({ x: r[i], y: predicted[i] })),
  diagonal: true,
});

/** As in the paper's Figures 3 and 4: predictions over the truth, by rank or, for windows, in time. */
export function orderedPlot(
  { ids, by, r, predicted }: ValidationResult,
  colouring: Colouring,
  inTime: boolean,
): PlotSpec {
  const order = inTime ? range(ids.length) : range(ids.length).toSorted((a, b) => r[a] - r[b]);
  return {
    x: { label: inTime ? 'window' : `clips, sorted by ${by}`, whole: true },
    y: { label: `${by}: true (line) and predicted` },
    series: [{ name: 'true', points: order.map((i, k) => ({ x: k + 1, y: r[i] })) }],
    dots: dotsOf(
      order.map((i) => ids[i]),
      colouring,
      (k) => ({ x: k + 1, y: predicted[order[k]] }),
    ),
  };
}

export const warpPlot = (curve: Curve, by: string): PlotSpec => ({
  x: { label: by },
  y: { label: '% of the path travelled' },
  series: [
    {
      name: 'warp',
      points: linspace(...rangeOf(curve), 121).map((x) => ({ x, y: 100 * travelledAt(curve, x) })),
    },
  ],
});

/** The principal angles from the curve's start to each later point, or from the average to each level: the widest four. */
export function anglesPlot(curve: Curve, by: string): PlotSpec {
  const levels = levelsAlong(curve);
  const start = levels ? middleOf(curve) : curveAtFraction(curve, 0);
  const values = placesAlong(curve, start.data.length > 5000 ? 31 : 101);
  const angles = values.map((r) => principalAngles(start, curveAt(curve, r)).toReversed());
  return {
    ...against(curve, by),
    y: {
      label: `degrees from the ${levels ? 'average' : `subspace at ${formatTrimmed(values[0], 4)}`}`,
      zero: true,
      least: 0.01,
    },
    series: range(Math.min(4, angles[0].length)).map((k) => ({
      name: ['widest', 'second', 'third', `fourth${angles[0].length > 4 ? ` of ${angles[0].length}` : ''}`][
        k
      ],
      points: values.map((x, i) => ({ x, y: inDegrees(angles[i][k]) })),
    })),
  };
}

/** A measure of the fitted shape along the covariate, among the specimens' own values. */
export function measurePlot(
  request: Request,
  result: FitResult,
  measure: Measure,
  colouring: Colouring,
  curves: Drawn[] = [result],
): PlotSpec {
  const { measuredOf } = shapesOf(request, result.pose);
  return {
    ...against(result.curve, result.by),
    y: {
      label: request.dataset.sizeless
        ? `${measure.name}, at a common size`
        : `${measure.name}, in the file’s units`,
    },
    series: curves.map(({ curve, size, colour }) => ({
      name: 'fit',
      colour,
      points: shapesAlong(request, { pose: result.pose, curve, size }, 81).map(({ r, shape }) => ({
        x: r,
        y: measure.of(shape),
      })),
    })),
    dots: dotsOf(
      result.ids,
      colouring,
      (i) => ({ x: result.r[i], y: measure.of(measuredOf(result.ids[i])) }),
      Math.min(MOST_MARKS, Math.ceil(60_000 / result.n)),
    ),
  };
}

export const directionTitle = ({ shares, noun = 'direction' }: Modes, k: number): string =>
  k < shares.length ? `${noun} ${k + 1}: ${percent(shares[k])} of the variance` : 'no second direction';

export type Axes = [number, number];

/** The two directions to plot: the chosen ones while the reduction keeps both, and otherwise the first two. */
export const axesIn = ({ shares }: Modes, chosen: Axes): Axes =>
  chosen[0] !== chosen[1] && Math.max(...chosen) < shares.length ? chosen : [0, 1];

/** Each component's share of the variance. Those past the first `kept` are pale. */
export const screePlot = (shares: number[], kept: number): PlotSpec => ({
  x: { label: 'principal component', whole: true },
  y: { label: '% of the variance', zero: true },
  bars: shares.map((share, k) => ({ x: k + 1, y: 100 * share, pale: k >= kept })),
});

export function directionsPlot(
  modes: Modes,
  ids: string[],
  colouring: Colouring,
  { curves = [], axes = [0, 1] }: { curves?: Drawn[]; axes?: Axes },
): PlotSpec {
  const [across, up] = axesIn(modes, axes);
  const pointOf = (scores: Numbers) => ({ x: scores[across] ?? 0, y: scores[up] ?? 0 });
  const scores = toRows(modes.scores);
  return {
    x: { label: directionTitle(modes, across) },
    y: { label: directionTitle(modes, up) },
    dots: dotsOf(ids, colouring, (i) => pointOf(scores[i])),
    apart: curves.some(({ curve }) => levelsAlong(curve)),
    series: curves.map(({ curve, colour }) => ({
      name: 'fit',
      colour,
      points: placesAlong(curve, 61).map((r) => pointOf(scoresIn(modes, curveAt(curve, r)))),
    })),
  };
}

export const VARIANCE_MEASURES = { r2: 'R²', varianceRatio: 'Variance ratio' };

export type VarianceMeasure = keyof typeof VARIANCE_MEASURES;

/** A line for each method, in percent. */
export function variancePlot<Row extends Measured>(
  rows: Row[],
  measure: VarianceMeasure,
  x: PlotSpec['x'],
  xOf: (row: Row) => number,
): PlotSpec {
  const series = [...new Set(rows.map(({ method }) => method))].map((name) => ({
    name,
    points: rows
      .filter(({ method }) => method === name)
      .map((row) => ({ x: xOf(row), y: 100 * (row[measure] ?? NaN) })),
  }));
  return { x, y: { label: measure === 'r2' ? 'R², %' : 'variance ratio, %', zero: true }, series };
}
