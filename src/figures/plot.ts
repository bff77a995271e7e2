import * as Plot from '@observablehq/plot';
import { bounds } from '../support/numbers';
import { tick } from '../support/words';
import { lineStyle, type Inks } from './inks';
import type { PlotSpec, Point } from './specs';
import type { Pixel, Size } from './viewport';

/** Draws a plot with Observable Plot, in the page's document or a stand-in for one. */
export function drawPlot(
  { x, y, dots = [], series = [], bars = [], diagonal, apart }: PlotSpec,
  size: Size,
  inks: Inks,
  document: Document,
) {
  const large = size.height > 300;
  const span = diagonal ? bounds(dots.map((dot) => dot.x)) : [];
  const dotsAs = (outliers: boolean, options: Plot.DotOptions) =>
    Plot.dot(
      dots.filter(({ outlier = false }) => outlier === outliers),
      { x: 'x', y: 'y', ...options },
    );
  const colour = { value: 'colour', scale: null };
  const { levels } = x;
  // Names that would run into each other are slanted. A letter is about 6.5 pixels wide.
  const longest = 6.5 * Math.max(0, ...(levels ?? []).map((name) => name.length));
  const slanted = longest * (levels?.length ?? 0) > size.width - 60;
  const svg = Plot.plot({
    ...size,
    document,
    marginLeft: large ? 60 : 44,
    marginRight: large ? 30 : 10,
    marginTop: large ? 40 : 26,
    marginBottom: (large ? 52 : 36) + (slanted ? Math.min(longest / 2, size.height / 4) : 0),
    x: {
      label: x.label,
      ticks: size.width / 80,
      tickSize: 3,
      inset: 6,
      tickFormat: (value: number) => (x.whole && !Number.isInteger(value) ? '' : tick(value)),
      ...(levels && {
        domain: [-0.5, levels.length - 0.5],
        ticks: levels.map((_, k) => k),
        tickFormat: (k: number) => levels[k],
        tickRotate: slanted ? -35 : 0,
        labelArrow: false,
      }),
    },
    y: {
      label: y.label,
      ticks: size.height / (large ? 70 : 45),
      tickSize: 0,
      grid: true,
      nice: true,
      zero: y.zero,
      tickFormat: tick,
    },
    marks: [
      y.least === undefined ? null : Plot.ruleY([y.least], { stroke: 'none' }),
      Plot.line(
        span.map((value) => [value, value]),
        { strokeOpacity: 0.6, strokeWidth: 1, strokeDasharray: '3 3' },
      ),
      Plot.rectY(bars, {
        x1: (bar: Point) => bar.x - 0.4,
        x2: (bar: Point) => bar.x + 0.4,
        y: 'y',
        fill: inks.accent,
        fillOpacity: { value: ({ pale }: { pale: boolean }) => (pale ? 0.3 : 1), scale: null },
      }),
      dotsAs(false, { fill: colour, r: (dots.length > 200 ? 1.6 : 3.2) * (large ? 1.4 : 1) }),
      dotsAs(true, { stroke: colour, symbol: 'times', r: 4, strokeWidth: 2 }),
      series.map(({ points, colour: stroke }, k) =>
        apart
          ? Plot.dot(points, {
              x: 'x',
              y: 'y',
              symbol: 'diamond2',
              r: large ? 8 : 5,
              strokeWidth: 2,
              stroke: inks.ink,
              fill: stroke ?? lineStyle(inks, k).stroke,
            })
          : Plot.line(points, {
              x: 'x',
              y: 'y',
              strokeWidth: large ? 3 : 2,
              ...(stroke ? { stroke } : lineStyle(inks, k)),
            }),
      ),
    ],
  });
  const look = { 'font-size': large ? 13 : 11, color: inks.soft, overflow: 'visible' };
  for (const [name, value] of Object.entries(look)) svg.setAttribute(name, String(value));
  svg.removeAttribute('font-family');
  // The figure is described as a whole, and Plot's labels on groups that have no role are not valid ARIA.
  for (const part of svg.querySelectorAll('[aria-label]')) part.removeAttribute('aria-label');
  // Its style element says nothing that is needed, and would reach beyond the figure in a report.
  svg.querySelector('style')?.remove();
  const [xScale, yScale] = [svg.scale('x'), svg.scale('y')];
  return { svg, pixelOf: (point: Point): Pixel => [xScale?.apply(point.x), yScale?.apply(point.y)] };
}
