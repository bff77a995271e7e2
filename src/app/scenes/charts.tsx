import { ticks } from 'd3-array';
import type { ReactNode } from 'react';
import type { Pixel, Size } from '../../figures/viewport';
import type { Matrix } from '../../linalg/matrix';
import { bounds, clamp } from '../../support/numbers';
import { degrees, tick } from '../../support/words';
import {
  perpendicularBasis,
  angleOf,
  axisOf,
  dot3,
  facing,
  lineAt,
  combine3,
  pointWithAxis,
  type Vector,
} from './axes';

/** A flat map of a Grassmannian, in pixels. */
export interface Chart {
  backdrop: ReactNode;
  /**
   * `onCurve` runs from 0 at a sample to 1 on the curve, for a chart that draws samples and curve on separate
   * rings.
   */
  place(point: Matrix, time: number, onCurve: number): Pixel;
  /** The subspace under the pointer, and the time there if the chart shows one. */
  read?(pixel: Pixel): { point: Matrix; time?: number };
  /** Consecutive pixels farther apart than this have wrapped round an edge, and are not joined. */
  wrapDistance: number;
  /** For a chart that draws each point of G(1,2) as a line: the centre of the lines, and half their length. */
  rays?: { centre: Pixel; length: number };
  /** Whether it maps G(1,2), where a point is one angle. */
  ofAngles?: boolean;
  /** Pixels for each radian, near a time. */
  scale(time: number): number;
}

export type ChartMaker = (size: Size) => Chart;

function polarFrame({ width, height }: Size) {
  const centre: Pixel = [width / 2, height / 2];
  const radius = Math.max(20, Math.min(width, height) / 2 - Math.min(44, width / 11));
  return {
    centre,
    radius,
    polar: (angle: number, share: number): Pixel => [
      centre[0] + share * radius * Math.cos(angle),
      centre[1] - share * radius * Math.sin(angle),
    ],
    angleAt: ([x, y]: Pixel) => Math.atan2(centre[1] - y, x - centre[0]),
    shareAt: ([x, y]: Pixel) => Math.hypot(x - centre[0], y - centre[1]) / radius,
    ring: (share: number, className: string) => (
      <circle key={share} className={className} cx={centre[0]} cy={centre[1]} r={share * radius} />
    ),
  };
}

const label = (text: string, [x, y]: Pixel) => (
  <text key={text} className="tick" x={x} y={y} dy="0.35em">
    {text}
  </text>
);

/**
 * Lines through the origin. With `spiral`, a dot's distance from the centre grows with its time, so the fit is a
 * spiral.
 */
export const linesChart =
  (spiral: boolean): ChartMaker =>
  (size) => {
    const { centre, radius, polar, angleAt, shareAt, ring } = polarFrame(size);
    const shareOf = (time: number) => (spiral ? 0.34 + 0.6 * clamp(time, -0.1, 1.1) : 1);
    return {
      backdrop: (
        <>
          {ring(1, 'rim')}
          <path
            className="grid"
            d={`M${polar(0, 1).join()}L${polar(Math.PI, 1).join()}M${polar(Math.PI / 2, 1).join()}L${polar(-Math.PI / 2, 1).join()}`}
          />
        </>
      ),
      place: (point, time) => polar(angleOf(point), shareOf(time)),
      read: (pixel) => ({
        point: lineAt(angleAt(pixel)),
        time: spiral ? clamp((shareAt(pixel) - 0.34) / 0.6, 0, 1) : undefined,
      }),
      wrapDistance: Infinity,
      ofAngles: true,
      rays: { centre, length: radius },
      scale: (time) => radius * shareOf(time),
    };
  };

/** G(1,2) itself: doubling the angle makes a line and its opposite one point of a circle. */
export const circleChart: ChartMaker = (size) => {
  const { radius, polar, angleAt, ring } = polarFrame(size);
  // The curve winds inwards, so that a second lap does not hide the first.
  const curveShare = (time: number) => 0.88 - 0.22 * time;
  return {
    backdrop: (
      <>
        {ring(1, 'rim')}
        {[0, 30, 60, 90, 120, 150].map((angle) =>
          label(`${angle}°`, polar((angle * Math.PI) / 90, 1 + 24 / radius)),
        )}
      </>
    ),
    place: (point, time, onCurve) => polar(2 * angleOf(point), 1 + onCurve * (curveShare(time) - 1)),
    read: (pixel) => ({ point: lineAt(angleAt(pixel) / 2) }),
    wrapDistance: Infinity,
    ofAngles: true,
    scale: (time) => 2 * radius * curveShare(time),
  };
};

interface Axis {
  title: string;
  marks: { text: string; at: number }[];
}

function cartesianFrame({ width, height }: Size) {
  const [left, right, top, bottom] = [64, width - 28, 34, height - 52];
  const axes = (x: Axis, y: Axis) => (
    <>
      {y.marks.map(({ text, at }) => (
        <g key={text}>
          <path className="grid" d={`M${left} ${at}H${right}`} />
          <text className="tick end" x={left - 10} y={at} dy="0.35em">
            {text}
          </text>
        </g>
      ))}
      {x.marks.map(({ text, at }) => (
        <g key={text}>
          <path className="grid" d={`M${at} ${top}V${bottom}`} />
          {label(text, [at, bottom + 16])}
        </g>
      ))}
      <text className="axis-title end" x={right} y={bottom + 42}>
        {x.title} →
      </text>
      <text className="axis-title" x={left - 40} y={top - 16}>
        ↑ {y.title}
      </text>
    </>
  );
  return { left, right, top, bottom, axes };
}

/** Angle against the covariate, where a geodesic is a straight line that wraps from 180° to 0°. */
export const angleChart =
  (title: string, [low, high]: [number, number]): ChartMaker =>
  (size) => {
    const { left, right, top, bottom, axes } = cartesianFrame(size);
    const xOf = (time: number) => left + ((time + 0.04) / 1.08) * (right - left);
    const scale = (bottom - top) / Math.PI;
    const angles = [0, 1, 2, 3, 4].map((k) => (k * Math.PI) / 4);
    return {
      backdrop: axes(
        {
          title,
          marks: ticks(low, high, size.width / 110).map((value) => ({
            text: tick(value),
            at: xOf((value - low) / (high - low)),
          })),
        },
        {
          title: 'angle of the line (180° is 0° again)',
          marks: angles.map((angle) => ({ text: degrees(angle, 0), at: bottom - scale * angle })),
        },
      ),
      place: (point, time) => [xOf(time), bottom - scale * ((angleOf(point) + 2 * Math.PI) % Math.PI)],
      read: ([x, y]) => ({
        point: lineAt((bottom - y) / scale),
        time: clamp(((x - left) / (right - left)) * 1.08 - 0.04, 0, 1),
      }),
      wrapDistance: (bottom - top) / 2,
      ofAngles: true,
      scale: () => scale,
    };
  };

/** The azimuthal equidistant projection of the hemisphere about `pole`. Opposite points of the rim are one subspace. */
export const discChart =
  (pole: Vector, p: number): ChartMaker =>
  (size) => {
    const { radius, polar, angleAt, shareAt, ring } = polarFrame(size);
    const [east, north] = perpendicularBasis(pole);
    return {
      backdrop: (
        <>
          {[1 / 3, 2 / 3].map((share) => ring(share, 'grid'))}
          {ring(1, 'rim')}
          {[30, 60, 90].map((angle) => label(`${angle}°`, polar(-Math.PI / 2, angle / 90 + 12 / radius)))}
        </>
      ),
      place(point) {
        const axis = facing(axisOf(point), pole);
        return polar(
          Math.atan2(dot3(axis, north), dot3(axis, east)),
          Math.acos(Math.min(1, dot3(axis, pole))) / (Math.PI / 2),
        );
      },
      read(pixel) {
        const [angle, tilt] = [angleAt(pixel), (shareAt(pixel) * Math.PI) / 2];
        return {
          point: pointWithAxis(
            combine3(
              pole,
              Math.cos(tilt),
              combine3(east, Math.cos(angle), north, Math.sin(angle)),
              Math.sin(tilt),
            ),
            p,
          ),
        };
      },
      wrapDistance: radius,
      scale: () => radius / (Math.PI / 2),
    };
  };

export interface ScoreChart extends Chart {
  pixelOf(scores: ArrayLike<number>): Pixel;
  scoresAt(pixel: Pixel): [number, number];
}

/** Two scores on equal scales, so that distances are not distorted. `extent` lists the scores that must fit. */
export function scoreChart(size: Size, titles: [string, string], extent: ArrayLike<number>[]): ScoreChart {
  const { left, right, top, bottom, axes } = cartesianFrame(size);
  const [[xLow, xHigh], [yLow, yHigh]] = [0, 1].map((k) => bounds(extent.map((scores) => scores[k] ?? 0)));
  const scale =
    0.88 * Math.min((right - left) / (xHigh - xLow || 1e-9), (bottom - top) / (yHigh - yLow || 1e-9));
  const origin = [(left + right - scale * (xLow + xHigh)) / 2, (top + bottom + scale * (yLow + yHigh)) / 2];
  const pixelOf = (scores: ArrayLike<number>): Pixel => [
    origin[0] + scale * (scores[0] ?? 0),
    origin[1] - scale * (scores[1] ?? 0),
  ];
  const scoresAt = ([x, y]: Pixel): [number, number] => [
    (clamp(x, left, right) - origin[0]) / scale,
    (origin[1] - clamp(y, top, bottom)) / scale,
  ];
  const [lower, upper] = [scoresAt([left, bottom]), scoresAt([right, top])];
  const axis = (k: number, pixels: number) => ({
    title: titles[k],
    marks: ticks(lower[k], upper[k], pixels / 90).map((value) => ({
      text: tick(value),
      at: pixelOf([value, value])[k],
    })),
  });
  return {
    backdrop: axes(axis(0, right - left), axis(1, bottom - top)),
    place: ({ data }) => pixelOf(data),
    pixelOf,
    scoresAt,
    wrapDistance: Infinity,
    scale: () => scale,
  };
}
