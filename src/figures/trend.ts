import { median, pairs } from 'd3-array';
import type { Matrix } from '../linalg/matrix';
import { levelsAlong, middleOf, type Curve } from '../regression/curves/curve';
import { exaggerated } from '../spaces/procrustes';
import { clamp, evenIndices, linspace } from '../support/numbers';
import type { Colouring, LegendSpec } from './colouring';
import { changeColour, deformationGrid, localChange } from './deformation';
import type { Inks } from './inks';
import { arrow, polyline, shapeStrokes, type Stroke, type Viewport } from './viewport';

export const TREND_STYLES = {
  fan: { label: 'Fan', title: 'The trend as a fan', about: 'The fitted shape, over its whole range.' },
  morph: {
    label: 'Morph',
    title: 'The fitted shape',
    about: 'The fitted shape, over the first one in grey.',
  },
  arrows: {
    label: 'Arrows',
    title: 'Displacement arrows',
    about: 'How far each landmark has moved from the first shape, at a common size.',
  },
  grid: {
    label: 'Grid',
    title: 'Deformation grid',
    about: 'A square grid on the first shape, bent by a thin-plate spline as the shape changes.',
  },
  change: {
    label: 'Change',
    title: 'Local change',
    about: 'How much each part has grown or shrunk beside the whole, since the first shape.',
  },
};

export type TrendStyle = keyof typeof TREND_STYLES;

/** How to read a style. Levels have no first, so each is compared with their average. */
export const aboutStyle = (style: TrendStyle, isCategory: boolean): string =>
  isCategory ? ABOUT_LEVELS[style] : TREND_STYLES[style].about;

const ABOUT_LEVELS: Record<TrendStyle, string> = {
  fan: 'The fitted shape of each level.',
  morph: 'The level’s fitted shape, over the average in grey.',
  arrows: 'How far each landmark lies from the average shape, at a common size.',
  grid: 'A square grid on the average shape, bent by a thin-plate spline to the level’s.',
  change: 'How much larger or smaller each part is beside the whole, than in the average shape.',
};

/** Whether a style can show size. The others show a change of shape alone, which growth would hide. */
export const showsSize = (style: TrendStyle): boolean => style === 'fan' || style === 'morph';

export interface TrendOptions {
  /** The fitted shape at a share of the covariate's range. */
  shapeAt: (time: number) => Matrix;
  /** Brings a shape to the size that is fitted at that share of the range. */
  resize?: ((shape: Matrix, time: number) => Matrix) | undefined;
  /** If the covariate is a category: its number of levels, and their average shape, which each is compared with. */
  category?: { count: number; average: Matrix } | undefined;
  style: TrendStyle;
  /** Multiplies every difference from the shape in the middle of the range. */
  exaggeration: number;
  outline: boolean;
  colouring: Colouring;
  inks: Inks;
}

/** A picture of a trend, for any viewport: the part that stands still, and the part that follows the time. */
export interface TrendDrawing {
  shapeAt: (time: number) => Matrix;
  /** The shapes to make room for. */
  extent: Matrix[];
  backdrop(viewport: Viewport): Stroke[];
  at(viewport: Viewport, time: number): Stroke[];
  /** What its colours mean, where that is not the covariate. */
  key?: LegendSpec;
}

/** Outlines one over another; or for loose landmarks, the path that each one takes. */
export function fanStrokes(
  viewport: Viewport,
  ghosts: { shape: Matrix; colour: string }[],
  weight = 1.5,
): Stroke[] {
  if (viewport.outline)
    return ghosts.flatMap(({ shape, colour }) =>
      shapeStrokes(viewport, shape, colour, weight, { opacity: 0.85 }),
    );
  const strokeWidth = 5 / Math.max(1, Math.sqrt(ghosts[0].shape.rows / 40));
  return pairs(ghosts.map(({ shape }) => viewport.pixelsOf(shape))).map(([from, to], k) => ({
    d: from.map((pixel, i) => polyline([pixel, to[i]])).join(''),
    stroke: ghosts[k].colour,
    strokeWidth,
  }));
}

export function arrowsBetween(viewport: Viewport, first: Matrix, last: Matrix, stroke: string): Stroke {
  const [from, to] = [viewport.pixelsOf(first), viewport.pixelsOf(last)];
  const arrows = evenIndices(from.length, 300).map((i) => arrow(from[i], to[i]));
  return { d: arrows.join(''), stroke, strokeWidth: 2.25 };
}

export function trendDrawing({
  shapeAt: fitted,
  resize = (shape) => shape,
  category,
  style,
  exaggeration,
  outline,
  colouring,
  inks,
}: TrendOptions): TrendDrawing {
  const middle = category?.average ?? fitted(0.5);
  const shapeAt = (time: number) => resize(exaggerated(fitted(time), middle, exaggeration), time);
  const start = category?.average ?? shapeAt(0);
  const extent = linspace(0, 1, category?.count ?? 5).map(shapeAt);
  const current = (viewport: Viewport, time: number, weight: number, filled: boolean) =>
    shapeStrokes(viewport, shapeAt(time), inks.ink, weight, {
      className: 'synthesized',
      fill: filled ? colouring.at(time) : undefined,
      strokeDasharray: !category && (time < 0 || time > 1) ? '9 7' : undefined,
    });
  const first = (viewport: Viewport) => shapeStrokes(viewport, start, inks.soft, 1.5, { opacity: 0.7 });
  const shared = { shapeAt, extent, backdrop: first };

  if (style === 'morph') return { ...shared, at: (viewport, time) => current(viewport, time, 3, true) };
  if (style === 'fan') {
    const ghosts = linspace(0, 1, category?.count ?? (outline ? 15 : 33)).map((time) => ({
      shape: shapeAt(time),
      colour: colouring.at(time),
    }));
    return {
      ...shared,
      backdrop: (viewport) =>
        category
          ? ghosts.flatMap(({ shape, colour }) => shapeStrokes(viewport, shape, colour, 2))
          : fanStrokes(viewport, ghosts),
      at: (viewport, time) => current(viewport, time, 3, true),
    };
  }
  if (style === 'arrows') {
    const at = (viewport: Viewport, time: number) => [
      ...(outline ? current(viewport, time, 1, false) : []),
      arrowsBetween(viewport, start, shapeAt(time), inks.accent),
    ];
    return { ...shared, at };
  }
  if (style === 'grid') {
    const grid = deformationGrid(start);
    const at = (viewport: Viewport, time: number) => [
      { d: grid.path(viewport, shapeAt(time)), stroke: inks.soft, strokeWidth: 1, opacity: 0.7 },
      ...current(viewport, time, 2.5, true),
    ];
    return { shapeAt, extent: [...extent, grid.extent], backdrop: () => [], at };
  }
  // One colour scale serves every level, so it is the widest that any needs.
  const [change] = (category ? extent : [shapeAt(1)])
    .map((end) => localChange(start, end, outline))
    .toSorted((a, b) => b.limit - a.limit);
  return {
    shapeAt,
    extent,
    backdrop: () => [],
    at: (viewport, time) => [
      ...change.strokes(viewport, shapeAt(time)),
      ...current(viewport, time, 2, false),
    ],
    key: {
      title: `local ${start.cols === 3 ? 'volume' : 'area'} ratio`,
      range: [Number((1 / change.limit).toFixed(2)), Number(change.limit.toFixed(2))],
      at: (share) => changeColour(2 * share - 1),
    },
  };
}

/** A ring at each landmark that changes. On an outline they are filled, and small enough to stay apart. */
export function changingStrokes(viewport: Viewport, shape: Matrix, changing: number[], inks: Inks): Stroke[] {
  if (changing.length === 0) return [];
  const pixels = viewport.pixelsOf(shape);
  const gap = median(pairs(pixels), ([a, b]) => Math.hypot(a[0] - b[0], a[1] - b[1])) ?? 0;
  const r = viewport.outline ? clamp(0.3 * gap, 2.5, 6) : 3 + 7 / Math.max(1, Math.sqrt(shape.rows / 40));
  const d = changing
    .map(
      (row) =>
        `${polyline([[pixels[row][0] - r, pixels[row][1]]])}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`,
    )
    .join('');
  const strokeWidth = r < 4 ? 1.25 : 2;
  return [
    { d, stroke: inks.ground, strokeWidth: strokeWidth + 2 },
    {
      d,
      stroke: inks.ink,
      strokeWidth,
      fill: viewport.outline ? inks.ground : undefined,
      className: 'changing',
    },
  ];
}

/** The `category` of a curve's drawing, if it runs along one. */
export function categoryOf(curve: Curve, shapeOf: (point: Matrix) => Matrix): TrendOptions['category'] {
  const levels = levelsAlong(curve);
  return levels && { count: levels.length, average: shapeOf(middleOf(curve)) };
}
