import { range } from 'd3-array';
import type { Dataset } from '../datasets/dataset';
import type { Matrix } from '../linalg/matrix';
import { bounds } from '../support/numbers';

export type Pixel = [number, number];

export interface Size {
  width: number;
  height: number;
}

/** How landmarks are to be drawn. */
export interface ShapeStyle {
  outline: boolean;
  yDown: boolean;
  links: [number, number][];
}

export const styleOf = ({ outline = false, yDown = false, links = [] }: Dataset): ShapeStyle => ({
  outline,
  yDown,
  links,
});

/** Puts shapes on the page, all at one scale. */
export interface Viewport extends ShapeStyle {
  pixelsOf: (shape: Matrix) => Pixel[];
  /** Pixels for each unit of the coordinates. */
  scale: number;
}

/** The turn and tilt from which 3D landmarks are first seen. */
export const FIRST_ANGLES: [number, number] = [0.5, 0.35];

/** A viewport that fits every one of `shapes` into `size`. */
export function viewportFor(
  shapes: Matrix[],
  size: Size,
  style: ShapeStyle,
  [turn, tilt] = FIRST_ANGLES,
): Viewport {
  const flat = ({ rows, cols, data }: Matrix): Pixel[] =>
    range(rows).map((i) => {
      const [x, y] = [data[i], style.yDown ? data[rows + i] : -data[rows + i]];
      if (cols < 3) return [x, y];
      const z = data[2 * rows + i];
      return [
        x * Math.cos(turn) + z * Math.sin(turn),
        y * Math.cos(tilt) + (z * Math.cos(turn) - x * Math.sin(turn)) * Math.sin(tilt),
      ];
    });
  // A 3D shape gets room for its bounding sphere, so that turning it does not change its scale.
  const reach = bounds(
    shapes.flatMap(({ rows, data }) =>
      range(rows).map((i) => Math.hypot(data[i], data[rows + i], data[2 * rows + i] ?? 0)),
    ),
  )[1];
  const corners =
    shapes[0].cols < 3 ? shapes.flatMap(flat) : [-0.92, 0.92].map((side) => [side * reach, side * reach]);
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => bounds(corners.map((corner) => corner[axis])));
  const scale = 0.88 * Math.min(size.width / (right - left), size.height / (bottom - top));
  const [x0, y0] = [(size.width - scale * (left + right)) / 2, (size.height - scale * (top + bottom)) / 2];
  return {
    ...style,
    scale,
    pixelsOf: (shape) => flat(shape).map(([x, y]) => [x0 + scale * x, y0 + scale * y]),
  };
}

export const polyline = (pixels: Pixel[]): string =>
  `M${pixels.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join('L')}`;

/** A dot at each pixel: a path of no length, with round ends. */
export const dots = (pixels: Pixel[]): string => pixels.map((pixel) => `${polyline([pixel])}h0`).join('');

/** An arrow from one pixel towards another, `stretch` times as far. */
export function arrow([x0, y0]: Pixel, [x1, y1]: Pixel, stretch = 1): string {
  const [x, y] = [x0 + stretch * (x1 - x0), y0 + stretch * (y1 - y0)];
  const length = Math.hypot(x - x0, y - y0);
  if (length < 1) return '';
  const [dx, dy] = [x - x0, y - y0].map((step) => (step * Math.min(8, 0.5 * length)) / length);
  return (
    polyline([
      [x0, y0],
      [x, y],
    ]) +
    polyline([
      [x - dx - dy / 2, y - dy + dx / 2],
      [x, y],
      [x - dx + dy / 2, y - dy - dx / 2],
    ])
  );
}

/** One path of a drawing, in terms that SVG and React both take. */
export interface Stroke {
  d: string;
  stroke?: string | undefined;
  strokeWidth?: number;
  strokeDasharray?: string | undefined;
  fill?: string | undefined;
  fillOpacity?: number;
  opacity?: number;
  /** A path that it is cut to. */
  clip?: string | undefined;
  className?: string | undefined;
}

/** A closed outline; or loose landmarks as dots, joined only where their file says so. `weight` is an outline's width. */
export function shapeStrokes(
  viewport: Viewport,
  shape: Matrix,
  stroke: string,
  weight: number,
  rest: Partial<Stroke> = {},
): Stroke[] {
  const pixels = viewport.pixelsOf(shape);
  if (viewport.outline)
    return [{ d: `${polyline(pixels)}Z`, stroke, strokeWidth: weight, fillOpacity: 0.16, ...rest }];
  const { opacity = 1, strokeDasharray, className } = rest;
  const wires = viewport.links.map(([a, b]) => polyline([pixels[a], pixels[b]])).join('');
  const size = (weight * 3.4) / Math.max(1, Math.sqrt(shape.rows / 40));
  return [
    ...(wires
      ? [{ d: wires, stroke, strokeWidth: weight / 2, opacity: 0.7 * opacity, strokeDasharray }]
      : []),
    { d: dots(pixels), stroke, strokeWidth: Math.max(2, size), opacity, className },
  ];
}
