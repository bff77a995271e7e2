import { pairs } from 'd3-array';
import { memo } from 'react';
import { type Pixel } from '../../figures/viewport';
import { linspace } from '../../support/numbers';
import { useFocus, useView } from '../view/view';
import type { Chart } from './charts';
import { type Mark, type Picture, type ColouredPoint, type SampledCurve } from './picture';

const pixelDistance = (a: Pixel, b: Pixel) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const formatPixel = ([x, y]: Pixel) => `${x.toFixed(1)} ${y.toFixed(1)}`;

/** A pixel and, if the chart draws whole lines, its reflection through the centre. */
export const withAntipode = ({ rays }: Chart, [x, y]: Pixel): Pixel[] =>
  rays
    ? [
        [x, y],
        [2 * rays.centre[0] - x, 2 * rays.centre[1] - y],
      ]
    : [[x, y]];

function pathThrough(chart: Chart, pixels: Pixel[]): string {
  const copies = pixels.map((pixel) => withAntipode(chart, pixel));
  const moves = pixels.map((pixel, k) =>
    k === 0 || pixelDistance(pixels[k - 1], pixel) > chart.wrapDistance ? 'M' : 'L',
  );
  return (copies[0] ?? [])
    .map((_, side) => copies.map((copy, k) => moves[k] + formatPixel(copy[side])).join(''))
    .join('');
}

function rayThrough({ rays }: Chart, { point: { data } }: ColouredPoint): string | undefined {
  return (
    rays &&
    `M${[1, -1].map((sign) => formatPixel([rays.centre[0] + sign * rays.length * data[0], rays.centre[1] - sign * rays.length * data[1]])).join('L')}`
  );
}

const pixelsOf = (chart: Chart, curve: SampledCurve) =>
  curve.map(({ point, time }) => chart.place(point, time, 1));

function residualOf(chart: Chart, mark: Mark): string {
  const { residual: points = [] } = mark;
  return pathThrough(
    chart,
    points.map((point, k) => chart.place(point, mark.time, k / (points.length - 1))),
  );
}

/** The bootstrap band: the region within the band's radius of each point of the curve. */
function Band({ chart, curve }: { chart: Chart; curve: SampledCurve }) {
  const pixels = pixelsOf(chart, curve);
  return pairs(pixels).map((ends, k) => {
    const { radius = 0, time } = curve[k];
    if (!chart.ofAngles)
      return <path key={k} d={pathThrough(chart, ends)} strokeWidth={2 * radius * chart.scale(time)} />;
    // G(1,2) is one-dimensional, so the band is an interval of angles at each time, which a chart may draw as an
    // arc.
    const bandPixel = (sample: SampledCurve[number], share: number) => {
      const [cos, sin] = [Math.cos(share * (sample.radius ?? 0)), Math.sin(share * (sample.radius ?? 0))];
      const [x, y] = sample.point.data;
      return chart.place(
        { ...sample.point, data: Float64Array.of(cos * x - sin * y, sin * x + cos * y) },
        sample.time,
        1,
      );
    };
    // The band is cut into thin quadrilaterals, so that only those that wrap round an edge have to be dropped.
    const quads = pairs(linspace(-1, 1, 2 + Math.ceil(radius / 0.02)))
      .map(([from, to]) => [
        bandPixel(curve[k], from),
        bandPixel(curve[k], to),
        bandPixel(curve[k + 1], to),
        bandPixel(curve[k + 1], from),
      ])
      .filter((corners) => corners.every((corner) => pixelDistance(corner, corners[0]) < chart.wrapDistance));
    return (
      <path key={k} className="filled" d={quads.map((corners) => pathThrough(chart, corners)).join('')} />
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
          (curve, k) => curve[0].radius !== undefined && <Band key={k} chart={chart} curve={curve} />,
        )}
      </g>
      {truth?.map((curve, k) => (
        <path key={k} className="truth" d={pathThrough(chart, pixelsOf(chart, curve))} />
      ))}
      <g className="curve">
        {curves.map((curve, piece) =>
          pairs(pixelsOf(chart, curve)).map((ends, k) => (
            <path key={`${piece} ${k}`} d={pathThrough(chart, ends)} stroke={curve[k].colour} />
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
          {withAntipode(chart, chart.place(mark.point, mark.time, 0)).map((pixel, side) => (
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
      {withAntipode(chart, chart.place(mark.point, mark.time, 0)).map(([x, y], side) => (
        <circle key={side} className="focus-ring" cx={x} cy={y} r={11} />
      ))}
    </g>
  );
}

export function Cursor({ chart, at }: { chart: Chart; at: (time: number) => ColouredPoint }) {
  const sample = at(useView((view) => view.time));
  return (
    <g className="cursor">
      <path d={rayThrough(chart, sample)} stroke={sample.colour} />
      {withAntipode(chart, chart.place(sample.point, sample.time, 1)).map(([x, y], side) => (
        <circle key={side} cx={x} cy={y} r={8} fill={sample.colour} />
      ))}
    </g>
  );
}
