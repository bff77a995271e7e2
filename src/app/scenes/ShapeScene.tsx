import { range } from 'd3-array';
import { useMemo, useState, type PointerEvent, type ReactNode } from 'react';
import type { Matrix } from '../../linalg/matrix';
import { bounds, clamp } from '../../support/numbers';
import { followPointer, useSize, type Size } from '../controls/hooks';
import type { Pixel } from './charts';

/** How landmarks are to be drawn. */
export interface ShapeStyle {
  outline: boolean;
  yDown: boolean;
}

/** Puts shapes on the page, all at one scale. */
export interface Lens {
  pixelsOf(shape: Matrix): Pixel[];
  /** Pixels for each unit of the coordinates. */
  scale: number;
  outline: boolean;
}

/** A lens that fits every one of `shapes` into `size`. 3D landmarks are seen from the given angles. */
export function lensFor(shapes: Matrix[], size: Size, style: ShapeStyle, [turn, tilt] = [0.5, 0.35]): Lens {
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
    shapes[0].cols < 3
      ? shapes.flatMap(flat)
      : [
          [-reach, -reach],
          [reach, reach],
        ];
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => bounds(corners.map((corner) => corner[axis])));
  const scale = 0.88 * Math.min(size.width / (right - left), size.height / (bottom - top));
  const [x0, y0] = [(size.width - scale * (left + right)) / 2, (size.height - scale * (top + bottom)) / 2];
  return {
    scale,
    outline: style.outline,
    pixelsOf: (shape) => flat(shape).map(([x, y]) => [x0 + scale * x, y0 + scale * y]),
  };
}

export const polyline = (pixels: Pixel[]): string =>
  `M${pixels.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join('L')}`;

interface ShapeProps {
  lens: Lens;
  shape: Matrix;
  colour?: string | undefined;
  className: string;
}

/** A closed outline, or for loose landmarks a dot at each: a path of no length, with round ends. */
export function Shape({ lens, shape, colour, className }: ShapeProps) {
  const pixels = lens.pixelsOf(shape);
  const d = lens.outline ? `${polyline(pixels)}Z` : pixels.map((pixel) => `${polyline([pixel])}h0`).join('');
  return (
    <path
      className={`shape ${lens.outline ? 'outline' : 'loose'} ${className}`}
      d={d}
      style={{ color: colour }}
    />
  );
}

interface ShapeSceneProps {
  /** The shapes to make room for. */
  extent: Matrix[];
  style: ShapeStyle;
  summary: string;
  children: (lens: Lens) => ReactNode;
}

/** A frame for drawing shapes in. 3D landmarks turn as it is dragged. */
export function ShapeScene({ extent, style, summary, children }: ShapeSceneProps) {
  const [ref, size] = useSize();
  const [angles, setAngles] = useState<[number, number]>([0.5, 0.35]);
  const lens = useMemo(() => size && lensFor(extent, size, style, angles), [extent, size, style, angles]);
  const solid = extent[0].cols === 3;
  const turn = (event: PointerEvent) =>
    followPointer(event, (move) =>
      setAngles([
        angles[0] + (move.clientX - event.clientX) / 150,
        clamp(angles[1] + (move.clientY - event.clientY) / 150, -1.57, 1.57),
      ]),
    );
  return (
    <div ref={ref} className="scene">
      {size && lens && (
        <svg
          {...size}
          role="img"
          aria-label={summary}
          {...(solid && { className: 'handled', cursor: 'move', onPointerDown: turn })}
        >
          {children(lens)}
        </svg>
      )}
    </div>
  );
}
