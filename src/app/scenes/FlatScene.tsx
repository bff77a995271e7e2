import { useMemo, type MouseEvent, type PointerEvent, type ReactNode } from 'react';
import { arrow, type Pixel } from '../../figures/viewport';
import { exp } from '../../geometry/geodesic';
import { scaled } from '../../linalg/matrix';
import { followPointer, placeIn, useSize } from '../controls/hooks';
import { hover, select, useView } from '../view/view';
import type { Chart, ChartMaker } from './charts';
import { Cursor, Curves, Highlight, Marks, withTwin } from './flatLayers';
import { Handles } from './Handles';
import { grabbable, nearestTo, reachOf, type SceneProps } from './picture';

interface FlatSceneProps<Made extends Chart> extends SceneProps {
  makeChart: (...size: Parameters<ChartMaker>) => Made;
  /** Hears of drags that start on no sample. */
  onProbe?: (chart: Made, pixel: Pixel) => void;
  overlay?: (chart: Made) => ReactNode;
}

/** A picture on any flat chart. It needs no WebGL. */
export function FlatScene<Made extends Chart>({
  picture,
  editing,
  makeChart,
  onProbe,
  overlay,
}: FlatSceneProps<Made>) {
  const [ref, size] = useSize();
  const chart = useMemo(() => size && makeChart(size), [size, makeChart]);
  const targets = useMemo(
    () =>
      chart
        ? grabbable(picture.marks).flatMap(({ id, point, time }) =>
            withTwin(chart, chart.place(point, time, 0)).map((pixel) => ({ id, pixel })),
          )
        : [],
    [chart, picture.marks],
  );
  const overSample = useView((view) => view.hovered !== undefined);

  const sampleUnder = (event: MouseEvent<SVGSVGElement>) =>
    nearestTo(placeIn(event.currentTarget, event), targets, reachOf(event))?.id;

  function press(event: PointerEvent<SVGSVGElement>) {
    const svg = event.currentTarget;
    const id = sampleUnder(event);
    if (!picture.marks.some(({ handle }) => handle)) select(id);
    if (!chart) return;
    if (id === undefined) onProbe?.(chart, placeIn(svg, event));
    followPointer(event, (move) => {
      const pixel = placeIn(svg, move);
      if (id !== undefined && editing && chart.read) editing.move(id, chart.read(pixel).point, event);
      else onProbe?.(chart, pixel);
    });
  }

  function addHere(event: MouseEvent<SVGSVGElement>) {
    const spot = sampleUnder(event) === undefined && chart?.read?.(placeIn(event.currentTarget, event));
    if (spot) editing?.add?.(spot.point, spot.time);
  }

  return (
    <div ref={ref} className="scene">
      {size && chart && (
        <svg
          {...size}
          role={overlay ? 'group' : 'img'}
          aria-label={picture.summary}
          className={editing || onProbe ? 'handled' : undefined}
          cursor={overSample ? (editing ? 'grab' : 'pointer') : onProbe && 'crosshair'}
          onPointerDown={press}
          onPointerMove={(event) => event.buttons === 0 && hover(sampleUnder(event))}
          onPointerLeave={() => hover(undefined)}
          onDoubleClick={addHere}
        >
          {chart.backdrop}
          <Curves chart={chart} picture={picture} />
          <Marks chart={chart} marks={picture.marks} />
          {picture.arrows?.map(({ point, tangent, colour }, k) => (
            <path
              key={k}
              className="tangent"
              stroke={colour}
              d={arrow(chart.place(point, 1, 0), chart.place(exp(point, scaled(tangent, 0.01)), 1, 0), 100)}
            />
          ))}
          <Highlight chart={chart} marks={picture.marks} />
          {picture.cursorAt && <Cursor chart={chart} at={picture.cursorAt} />}
          {overlay?.(chart)}
        </svg>
      )}
      {size && chart && (
        <Handles
          size={size}
          marks={picture.marks}
          editing={editing}
          pixelOf={({ point, time }) => chart.place(point, time, 0)}
        />
      )}
    </div>
  );
}
