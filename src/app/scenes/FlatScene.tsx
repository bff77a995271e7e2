import { useMemo, type MouseEvent, type PointerEvent, type ReactNode } from 'react';
import { arrow, type Pixel } from '../../figures/viewport';
import { exp } from '../../geometry/geodesic';
import { scaled } from '../../linalg/matrix';
import { followPointer, placeIn, useSize } from '../controls/hooks';
import { hover, select, useView } from '../view/view';
import type { Chart, ChartMaker } from './charts';
import { Cursor, Curves, Highlight, Marks, withAntipode } from './flatLayers';
import { Handles } from './Handles';
import { draggable, nearestTo, hitRadius, type SceneProps } from './picture';

interface FlatSceneProps<ChartType extends Chart> extends SceneProps {
  makeChart: (...size: Parameters<ChartMaker>) => ChartType;
  /** Called during a drag that did not start on a sample. */
  onProbe?: (chart: ChartType, pixel: Pixel) => void;
  overlay?: (chart: ChartType) => ReactNode;
}

/** A picture on any flat chart. It needs no WebGL. */
export function FlatScene<ChartType extends Chart>({
  picture,
  editing,
  makeChart,
  onProbe,
  overlay,
}: FlatSceneProps<ChartType>) {
  const [ref, size] = useSize();
  const chart = useMemo(() => size && makeChart(size), [size, makeChart]);
  const targets = useMemo(
    () =>
      chart
        ? draggable(picture.marks).flatMap(({ id, point, time }) =>
            withAntipode(chart, chart.place(point, time, 0)).map((pixel) => ({ id, pixel })),
          )
        : [],
    [chart, picture.marks],
  );
  const overSample = useView((view) => view.hovered !== undefined);

  const sampleUnder = (event: MouseEvent<SVGSVGElement>) =>
    nearestTo(placeIn(event.currentTarget, event), targets, hitRadius(event))?.id;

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
    const position = sampleUnder(event) === undefined && chart?.read?.(placeIn(event.currentTarget, event));
    if (position) editing?.add?.(position.point, position.time);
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
