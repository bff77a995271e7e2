import { measuresOf, shapesOf } from '../analysis/describe/shapes';
import { heldPhrase, placeName } from '../analysis/describe/statistics';
import type { FitResult } from '../analysis/fitting/fit';
import type { Request } from '../analysis/settings/request';
import type { GroupMeans } from '../analysis/studies/means';
import { findColumn } from '../datasets/columns';
import type { Drawing } from '../document/document';
import { alongLevels, colouringOf, inGroupColours, type Colouring } from '../figures/colouring';
import { INKS } from '../figures/inks';
import { drawPlot } from '../figures/plot';
import { sheetSvg, strokesSvg } from '../figures/sheet';
import {
  anglesPlot,
  directionsPlot,
  measurePlot,
  namedLines,
  orderedPlot,
  predictedPlot,
  residualPlot,
  screePlot,
  variancePlot,
  warpPlot,
  type Drawn,
  type PlotSpec,
} from '../figures/specs';
import {
  arrowsBetween,
  categoryOf,
  changingStrokes,
  showsSize,
  TREND_STYLES,
  trendDrawing,
  type TrendStyle,
} from '../figures/trend';
import { shapeStrokes, styleOf, viewportFor } from '../figures/viewport';
import { curveAtFraction, levelsAlong, middleOf, rangeOf, warpOf } from '../regression/curves/curve';
import { exaggerated } from '../spaces/procrustes';
import { capitalized } from '../support/words';
import { provenanceOf, type Results } from './results';

// Exports are always light: they are for paper.
const inks = INKS.light;
const WIDTH = 900;

export interface Figure {
  /** For its file. */
  name: string;
  title: string;
  svg: () => string;
}

const colouringFor = ({ dataset }: Request, name: string | undefined, classes = false): Colouring =>
  colouringOf(dataset, name === undefined ? undefined : findColumn(dataset, name), 'light', classes);

function colouringAlong(request: Request, { by, curve }: FitResult): Colouring {
  const levels = levelsAlong(curve);
  return alongLevels(colouringFor(request, by, levels !== undefined), levels);
}

const noteOf = (exaggeration: number): string =>
  exaggeration === 1 ? '' : ` (change exaggerated ×${exaggeration})`;

/** The figure of a trend in shape, at any time. With no time it shows only the part that stands still. */
export function trendFrames(
  request: Request,
  fit: FitResult,
  { trendStyle: style, exaggeration, commonSize }: Drawing,
  changing: number[] = [],
): (time?: number) => string {
  const { by } = fit;
  const shape = styleOf(request.dataset);
  const { shapeOf, atFittedSize } = shapesOf(request, fit.pose);
  const fittedSize = showsSize(style) && !commonSize ? fit.size : undefined;
  const [low, high] = rangeOf(fit.curve);
  const colouring = colouringAlong(request, fit);
  const category = categoryOf(fit.curve, shapeOf);
  const drawing = trendDrawing({
    category,
    shapeAt: (time) => shapeOf(curveAtFraction(fit.curve, time)),
    resize: (common, time) => atFittedSize(common, fittedSize, low + time * (high - low)),
    style,
    exaggeration,
    outline: shape.outline,
    colouring,
    inks,
  });
  const size = { width: WIDTH, height: 480 };
  const viewport = viewportFor(drawing.extent, size, shape);
  const backdrop = drawing.backdrop(viewport);
  const valueAt = (time: number) => placeName(fit.curve, low + time * (high - low), high - low);
  const notes = [
    ...(fit.others.length > 0 ? [`At ${heldPhrase(fit)}.`] : []),
    ...(changing.length > 0
      ? [`A ring marks each landmark that differs with ${by} (family-wise p ≤ 0.05).`]
      : []),
  ];
  function titleAt(time: number | undefined): string {
    const { title } = TREND_STYLES[style];
    if (time === undefined) return `The fitted shape of each ${by}`;
    if (!category) return `${title}, ${by} ${valueAt(0)} to ${valueAt(time)}`;
    return `${style === 'fan' ? 'The fitted shapes' : `${title}, against the average`}: ${by} ${valueAt(time)}`;
  }
  return (time) =>
    sheetSvg({
      ...size,
      title: `${titleAt(time)}, at ${fittedSize ? 'the fitted' : 'a common'} size${noteOf(exaggeration)}`,
      note: [...notes, provenanceOf(request.dataset)].join(' '),
      body: strokesSvg([
        ...backdrop,
        ...(time === undefined
          ? []
          : [
              ...drawing.at(viewport, time),
              ...changingStrokes(viewport, drawing.shapeAt(time), changing, inks),
            ]),
      ]),
      key: style === 'fan' ? colouring : drawing.key,
      inks,
    });
}

/** Each group's shape at the start of its own range, with arrows to where it ends. */
function groupsSvg(
  request: Request,
  fit: FitResult,
  groups: (Drawn & { colour: string })[],
  key: Colouring,
  exaggeration: number,
): string {
  const shape = styleOf(request.dataset);
  const { shapeOf } = shapesOf(request, fit.pose);
  const middle = shapeOf(middleOf(fit.curve));
  const ends = groups.map(({ curve }) =>
    [0, 1].map((time) => exaggerated(shapeOf(curveAtFraction(curve, time)), middle, exaggeration)),
  );
  const size = { width: WIDTH, height: 480 };
  const viewport = viewportFor(ends.flat(), size, shape);
  const strokes = groups.flatMap(({ colour }, k) => [
    ...shapeStrokes(viewport, ends[k][0], colour, 1.5),
    arrowsBetween(viewport, ends[k][0], ends[k][1], colour),
  ]);
  return sheetSvg({
    ...size,
    title: `Each group’s fitted shape, from its least ${fit.by} to its greatest${noteOf(exaggeration)}`,
    note: provenanceOf(request.dataset),
    body: strokesSvg(strokes),
    key,
    inks,
  });
}

/** The mean shape of each level of a category, one over another. */
function meansSvg(
  request: Request,
  fit: FitResult,
  { column, means }: GroupMeans,
  exaggeration: number,
): string {
  const { shapeOf } = shapesOf(request, fit.pose);
  const key = colouringFor(request, column, true);
  const shapes = means.map(({ point }) => exaggerated(shapeOf(point), shapeOf(fit.mean), exaggeration));
  const size = { width: WIDTH, height: 480 };
  const viewport = viewportFor(shapes, size, styleOf(request.dataset));
  return sheetSvg({
    ...size,
    title: `The mean shape of each ${column}${noteOf(exaggeration)}`,
    note: provenanceOf(request.dataset),
    body: strokesSvg(
      inGroupColours(means, key).flatMap(({ colour }, k) => shapeStrokes(viewport, shapes[k], colour, 2)),
    ),
    key,
    inks,
  });
}

/** Every figure of some results. Plots are drawn in `page`, which outside a browser is a stand-in. */
export function figuresOf(results: Results, drawing: Drawing, page: Document): Figure[] {
  const { request, fit, reduce, validation, overview, sequence, groupTrends } = results;
  const { dataset, settings } = request;
  const by = fit?.by ?? '';
  const colouring = groupTrends
    ? colouringFor(request, settings.groups, true)
    : fit
      ? colouringAlong(request, fit)
      : colouringFor(
          request,
          settings.labels ?? settings.by,
          settings.labels !== undefined && !settings.bins,
        );
  const groups = groupTrends && inGroupColours(groupTrends.groups, colouring);

  const plot = (name: string, title: string, specOf: () => PlotSpec): Figure => ({
    name,
    title,
    svg() {
      const [spec, size] = [specOf(), { width: WIDTH, height: 440 }];
      const body = drawPlot(spec, size, inks, page).svg.outerHTML.replaceAll('&nbsp;', '&#160;');
      return sheetSvg({
        ...size,
        title,
        note: provenanceOf(dataset),
        body,
        key: spec.dots && colouring,
        lines: namedLines(spec),
        inks,
      });
    },
  });
  const trend = (style: TrendStyle) =>
    fit?.pose && {
      name: `trend-${style}`,
      title: TREND_STYLES[style].title,
      svg: () =>
        trendFrames(request, fit, { ...drawing, trendStyle: style }, results.landmarkTest?.changing)(1),
    };
  const levels = fit && levelsAlong(fit.curve);
  const ofLevels = (shapes: FitResult, names: string[]): Figure[] => [
    {
      name: 'levels',
      title: `The fitted shape of each ${by}`,
      svg: () => trendFrames(request, shapes, { ...drawing, trendStyle: 'fan' })(),
    },
    ...names.map((name, k) => ({
      name: `grid-${k + 1}`,
      title: `Deformation grid, from the average to ${name}`,
      svg: () =>
        trendFrames(
          request,
          shapes,
          { ...drawing, trendStyle: 'grid' },
          results.landmarkTest?.changing,
        )(k / (names.length - 1)),
    })),
  ];
  const measures = fit?.pose
    ? measuresOf(request).filter((measure) => settings.between ?? measure.kind !== 'distance')
    : [];

  const scree = reduce?.reduction.scree;

  const figures = [
    ...(levels && fit.pose
      ? ofLevels(fit, levels)
      : (['fan', 'arrows', 'grid', 'change'] as const).map(trend)),
    fit?.pose &&
      !levels &&
      groups && {
        name: 'groups',
        title: 'Each group’s trend',
        svg: () => groupsSvg(request, fit, groups, colouring, drawing.exaggeration),
      },
    ...(results.groupMeans ?? []).map(
      (means, k) =>
        fit?.pose && {
          name: `means-${k + 1}`,
          title: `The mean shape of each ${means.column}`,
          svg: () => meansSvg(request, fit, means, drawing.exaggeration),
        },
    ),
    fit &&
      overview &&
      plot('directions', 'The samples and the fit in their principal directions', () =>
        directionsPlot(overview, overview.ids, colouring, { curves: groups ?? [fit] }),
      ),
    fit && plot('residuals', 'Residuals', () => residualPlot(fit, colouring)),
    fit &&
      !fit.pose &&
      plot('angles', levels ? 'Principal angles from the average' : 'Principal angles along the curve', () =>
        anglesPlot(fit.curve, by),
      ),
    fit && warpOf(fit.curve) && plot('warp', 'The time warp', () => warpPlot(fit.curve, by)),
    ...measures.map(
      (measure) =>
        fit &&
        plot(measure.kind, `${capitalized(measure.name)} ${levels ? 'by' : 'along'} ${by}`, () =>
          measurePlot(request, fit, measure, colouring, groups),
        ),
    ),
    validation &&
      plot('predicted', `Held-out predictions of ${by}`, () => predictedPlot(validation, colouring)),
    validation &&
      dataset.clips &&
      plot('predicted-in-order', 'Held-out predictions over the truth', () =>
        orderedPlot(validation, colouring, dataset.clips?.windowed ?? false),
      ),
    reduce &&
      plot('reduced', 'The reduced samples in their principal directions', () =>
        directionsPlot(reduce.modes, reduce.ids, colouring, { axes: drawing.axes }),
      ),
    scree &&
      plot('scree', 'Each principal component’s share of the variance', () => screePlot(scree, reduce.m)),
    sequence &&
      plot('variance', 'Variance against dimension', () =>
        variancePlot(sequence, 'r2', { label: 'dimension', whole: true }, ({ dimension }) => dimension),
      ),
  ];
  return figures.filter((figure) => typeof figure === 'object');
}
