import { pairs } from 'd3-array';
import { memo } from 'react';
import { type Pixel } from '../../figures/viewport';
import { linspace } from '../../support/numbers';
import { useFocus, useView } from '../view/view';
import type { Chart } from './charts';
import { type Mark, type Picture, type ColouredPoint, type SampledCurve } from './picture';

const apart = (a: Pixel, b: Pixel) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const written = ([x, y]: Pixel) => `${x.toFixed(1)} ${y.toFixed(1)}`;

/** A pixel, and where the chart draws whole lines, its twin on the other half. */
export const withTwin = ({ rays }: Chart, [x, y]: Pixel): Pixel[] =>
  rays
    ? [
        [x, y],
        [2 * rays.centre[0] - x, 2 * rays.centre[1] - y],
      ]
    : [[x, y]];

function pathThrough(chart: Chart, pixels: Pixel[]): string {
  const copies = pixels.map((pixel) => withTwin(chart, pixel));
  const moves = pixels.map((pixel, k) => (k === 0 || apart(pixels[k - 1], pixel) > chart.jump ? 'M' : 'L'));
  return (copies[0] ?? [])
    .map((_, side) => copies.map((copy, k) => moves[k] + written(copy[side])).join(''))
    .join('');
}

function rayThrough({ rays }: Chart, { point: { data } }: ColouredPoint): string | undefined {
  return (
    rays &&
    `M${[1, -1].map((sign) => written([rays.centre[0] + sign * rays.length * data[0], rays.centre[1] - sign * rays.length * data[1]])).join('L')}`
  );
}

const pixelsOf = (chart: Chart, strand: SampledCurve) =>
  strand.map(({ point, time }) => chart.place(point, time, 1));

function residualOf(chart: Chart, mark: Mark): string {
  const { residual: points = [] } = mark;
  return pathThrough(
    chart,
    points.map((point, k) => chart.place(point, mark.time, k / (points.length - 1))),
  );
}

/** The band, as the region swept by moving each point of the curve its radius either way. */
function Band({ chart, strand }: { chart: Chart; strand: SampledCurve }) {
  const pixels = pixelsOf(chart, strand);
  return pairs(pixels).map((ends, k) => {
    const { radius = 0, time } = strand[k];
    if (!chart.ofAngles)
      return <path key={k} d={pathThrough(chart, ends)} strokeWidth={2 * radius * chart.scale(time)} />;
    // G(1,2) has one direction to be unsure in, and a chart may bend it.
    const turned = (spot: SampledCurve[number], share: number) => {
      const [cos, sin] = [Math.cos(share * (spot.radius ?? 0)), Math.sin(share * (spot.radius ?? 0))];
      const [x, y] = spot.point.data;
      return chart.place(
        { ...spot.point, data: Float64Array.of(cos * x - sin * y, sin * x + cos * y) },
        spot.time,
        1,
      );
    };
    // In slivers, so that only those that cross an edge are lost.
    const slivers = pairs(linspace(-1, 1, 2 + Math.ceil(radius / 0.02)))
      .map(([from, to]) => [
        turned(strand[k], from),
        turned(strand[k], to),
        turned(strand[k + 1], to),
        turned(strand[k + 1], from),
      ])
      .filter((corners) => corners.every((corner) => apart(corner, corners[0]) < chart.jump));
    return (
      <path key={k} className="filled" d={slivers.map((corners) => pathThrough(chart, corners)).join('')} />
    );
  });
}

export const Curves = memo(function Curves({
  chart,
  picture: { curves, truth },
}: {
  chart: Chart;
  picture: Picture;
}) {
  return (
    <>
      <g className="band">
        {curves.map(
          (strand, k) => strand[0].radius !== undefined && <Band key={k} chart={chart} strand={strand} />,
        )}
      </g>
      {truth?.map((strand, k) => (
        <path key={k} className="truth" d={pathThrough(chart, pixelsOf(chart, strand))} />
      ))}
      <g className="curve">
        {curves.map((strand, piece) =>
          pairs(pixelsOf(chart, strand)).map((ends, k) => (
            <path key={`${piece} ${k}`} d={pathThrough(chart, ends)} stroke={strand[k].colour} />
          )),
        )}
      </g>
    </>
  );
});

function Dot({ pixel: [x, y], mark, size }: { pixel: Pixel; mark: Mark; size: number }) {
  if (mark.kind === 'outlier')
    return (
      <path
        className="cross"
        stroke={mark.colour}
        d={`M${x - size} ${y - size}l${2 * size} ${2 * size}m0 ${-2 * size}l${-2 * size} ${2 * size}`}
      />
    );
  if (mark.kind === 'new') return <path className="newcomer" d={`M${x} ${y - 9}l9 9-9 9-9-9z`} />;
  return <circle className="dot" cx={x} cy={y} r={size} fill={mark.colour} />;
}

export const Marks = memo(function Marks({ chart, marks }: { chart: Chart; marks: Mark[] }) {
  const size = marks.length > 150 ? 3 : marks.length > 60 ? 4.5 : 6.5;
  const residuals = (outliers: boolean) =>
    marks
      .filter(({ kind }) => (kind === 'outlier') === outliers)
      .map((mark) => residualOf(chart, mark))
      .join('');
  return (
    <>
      {chart.rays && (
        <g
          className="rays"
          opacity={marks.length < 5 ? 1 : Math.min(0.55, 3 / Math.sqrt(marks.length))}
          strokeWidth={marks.length < 5 ? 2.5 : 1.25}
        >
          {marks.map((mark) => (
            <path key={mark.id} d={rayThrough(chart, mark)} stroke={mark.colour} />
          ))}
        </g>
      )}
      <path className="residuals" d={residuals(false)} opacity={Math.min(1, 7 / Math.sqrt(marks.length))} />
      <path className="residuals astray" d={residuals(true)} />
      {marks.map((mark) => (
        <g key={mark.id} data-sample={mark.id}>
          {withTwin(chart, chart.place(mark.point, mark.time, 0)).map((pixel, side) => (
            <Dot key={side} pixel={pixel} mark={mark} size={size} />
          ))}
        </g>
      ))}
    </>
  );
});

export function Highlight({ chart, marks }: { chart: Chart; marks: Mark[] }) {
  const focus = useFocus();
  const mark = marks.find(({ id }) => id === focus);
  if (!mark) return null;
  return (
    <g className="highlight">
      <path d={rayThrough(chart, mark)} stroke={mark.colour} />
      <path className="residual" d={residualOf(chart, mark)} />
      {withTwin(chart, chart.place(mark.point, mark.time, 0)).map(([x, y], side) => (
        <circle key={side} className="focus-ring" cx={x} cy={y} r={11} />
      ))}
    </g>
  );
}

export function Cursor({ chart, at }: { chart: Chart; at: (time: number) => ColouredPoint }) {
  const spot = at(useView((view) => view.time));
  return (
    <g className="cursor">
      <path d={rayThrough(chart, spot)} stroke={spot.colour} />
      {withTwin(chart, chart.place(spot.point, spot.time, 1)).map(([x, y], side) => (
        <circle key={side} cx={x} cy={y} r={8} fill={spot.colour} />
      ))}
    </g>
  );
}
