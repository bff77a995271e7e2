import * as Plot from '@observablehq/plot';
import { useMemo, type PointerEvent } from 'react';
import { bounds } from '../../support/numbers';
import { placeIn, type Size } from '../controls/hooks';
import { nearestTo } from '../scenes/picture';
import { hover, select, useFocus } from '../state/view';
import { lineStyle, type PlotSpec, type Point } from './Figure';

function draw({ x, y, dots = [], series = [], diagonal }: PlotSpec, size: Size) {
  const large = size.height > 300;
  const span = diagonal ? bounds(dots.map((dot) => dot.x)) : [];
  const svg = Plot.plot({
    ...size,
    marginLeft: large ? 60 : 40,
    marginRight: large ? 30 : 10,
    marginTop: large ? 40 : 26,
    marginBottom: large ? 52 : 36,
    style: { fontSize: large ? '13px' : '11px', fontFamily: 'inherit', overflow: 'visible' },
    x: {
      label: x.label,
      ticks: size.width / 70,
      tickSize: 3,
      inset: 6,
      tickFormat: x.whole ? (value: number) => (Number.isInteger(value) ? value : '') : undefined,
    },
    y: {
      label: y.label,
      ticks: size.height / 45,
      tickSize: 0,
      grid: true,
      nice: true,
      zero: y.zero,
      ...(y.log && { type: 'log', tickFormat: '.0e' }),
    },
    marks: [
      Plot.line(
        span.map((value) => [value, value]),
        { strokeOpacity: 0.6, strokeWidth: 1, strokeDasharray: '3 3' },
      ),
      series.map(({ points }, k) =>
        Plot.line(points, { x: 'x', y: 'y', strokeWidth: large ? 3 : 2, ...lineStyle(k) }),
      ),
      Plot.dot(dots, {
        x: 'x',
        y: 'y',
        fill: { value: 'colour', scale: null },
        r: dots.length > 200 ? 1.6 : 3.2,
      }),
    ],
  });
  // The figure is described as a whole, and Plot's labels on groups that have no role are not valid ARIA.
  for (const part of svg.querySelectorAll('[aria-label]')) part.removeAttribute('aria-label');
  const [xScale, yScale] = [svg.scale('x'), svg.scale('y')];
  const pixelOf = (point: Point): [number, number] => [xScale?.apply(point.x), yScale?.apply(point.y)];
  const mount = (holder: HTMLElement | null) => holder?.replaceChildren(svg);
  return { mount, pixelOf, targets: dots.map((dot) => ({ id: dot.id, pixel: pixelOf(dot) })) };
}

/** A figure drawn by Observable Plot, which loads with this module. */
export default function Drawing({
  plot,
  size,
  marker,
}: {
  plot: PlotSpec;
  size: Size;
  marker: Point | undefined;
}) {
  const { mount, pixelOf, targets } = useMemo(() => draw(plot, size), [plot, size]);
  const focus = useFocus();
  const ring = marker ? pixelOf(marker) : targets.find(({ id }) => id === focus)?.pixel;
  const sampleUnder = (event: PointerEvent) =>
    nearestTo(placeIn(event.currentTarget, event), targets, 16)?.id;
  return (
    <div
      onPointerMove={(event) => hover(sampleUnder(event))}
      onPointerLeave={() => hover(undefined)}
      onPointerDown={(event) => targets.length > 0 && select(sampleUnder(event))}
    >
      <div ref={mount} />
      {ring && <i className="ring" style={{ left: ring[0], top: ring[1] }} />}
    </div>
  );
}
