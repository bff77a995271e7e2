import { pairs } from 'd3-array';
import { useMemo } from 'react';
import { evenIndices } from '../../../support/numbers';
import { useInks } from '../../view/theme';
import { useFocus, useView } from '../../view/view';
import {
  perpendicularBasis,
  axisOf,
  axisVelocity,
  cross,
  dot3,
  facing,
  combine3,
  normalized,
  scale3,
  type Vector,
} from '../axes';
import type { Mark, Picture, SampledCurve } from '../picture';
import {
  Markers,
  circleAbout,
  Discs,
  Lines,
  segmentsThrough,
  Surface,
  type Segment,
  type Triangle,
} from './parts';

const ORIGIN: Vector = [0, 0, 0];
/** The radius of the disc that shows a plane. */
const DISC_RADIUS = 0.72;
/** With more samples than this, a curve in the same colours is hard to see, so it is also drawn in the text colour. */
const MANY_SAMPLES = 150;
const opposite = (vector: Vector) => scale3(vector, -1);
const bothEnds = (segments: Segment[]): Segment[] => [
  ...segments,
  ...segments.map(({ from, to, colour }) => ({ from: opposite(from), to: opposite(to), colour })),
];
const diameter = (axis: Vector, colour: string, length = 1): Segment => ({
  from: scale3(axis, -length),
  to: scale3(axis, length),
  colour,
});

/** The axes along a path, each with the sign that is nearer the previous one, so that the path is continuous. */
function continuousAxes(points: SampledCurve[number]['point'][]): Vector[] {
  const axes: Vector[] = [];
  for (const point of points) axes.push(facing(axisOf(point), axes.at(-1) ?? axisOf(point)));
  return axes;
}

const axesOf = (curve: SampledCurve) => continuousAxes(curve.map(({ point }) => point));
const residualOf = (mark: Mark, colour: string) =>
  bothEnds(segmentsThrough(continuousAxes(mark.residual ?? []), () => colour));

export function Globe() {
  const { soft } = useInks();
  const segments = useMemo(() => {
    const parallels = [1, 2, 3, 4, 5].map((k) => circleAbout([0, 0, 1], (k * Math.PI) / 6));
    const meridians = [0, 1, 2, 3, 4, 5].map((k) =>
      circleAbout([Math.cos((k * Math.PI) / 6), Math.sin((k * Math.PI) / 6), 0]),
    );
    return [...parallels, ...meridians].flatMap((circle) => segmentsThrough(circle, () => soft));
  }, [soft]);
  return <Lines segments={segments} width={1} opacity={0.2} />;
}

export function Samples({ marks, withRays }: { marks: Mark[]; withRays: boolean }) {
  const { ink, accent } = useInks();
  const drawn = useMemo(() => {
    const size = marks.length > MANY_SAMPLES ? 0.013 : marks.length > 60 ? 0.019 : 0.027;
    const colourOf = ({ kind, colour }: Mark) => (kind === 'new' ? accent : colour);
    const planes = evenIndices(marks.length, 24)
      .map((i) => marks[i])
      .filter(({ point }) => point.cols === 2);
    const ends = (mark: Mark) => [axisOf(mark.point), opposite(axisOf(mark.point))];
    const [outliers, inliers] = [true, false].map((isOutlier) =>
      marks.filter(({ kind }) => (kind === 'outlier') === isOutlier),
    );
    return {
      rays: withRays ? marks.map((mark) => diameter(axisOf(mark.point), colourOf(mark))) : [],
      markers: inliers.flatMap((mark) => ends(mark).map((at) => ({ at, colour: colourOf(mark), size }))),
      crosses: outliers.flatMap((mark) =>
        ends(mark).flatMap((at) =>
          perpendicularBasis(at).map((arm) => ({
            from: combine3(at, 1, arm, -0.04),
            to: combine3(at, 1, arm, 0.04),
            colour: mark.colour,
          })),
        ),
      ),
      residuals: inliers.flatMap((mark) => residualOf(mark, ink)),
      discs: planes.map((mark) => ({ at: axisOf(mark.point), colour: colourOf(mark), size: DISC_RADIUS })),
      rims: planes.flatMap((mark) =>
        segmentsThrough(circleAbout(axisOf(mark.point), Math.PI / 2, DISC_RADIUS), () => colourOf(mark)),
      ),
    };
  }, [marks, withRays, ink, accent]);
  const opacity = Math.min(1, 6 / Math.sqrt(marks.length));
  return (
    <>
      <Lines
        segments={drawn.rays}
        width={marks.length < 5 ? 2.5 : drawn.discs.length > 0 ? 1 : 1.5}
        opacity={marks.length < 5 ? 1 : opacity * (drawn.discs.length > 0 ? 0.35 : 0.6)}
      />
      <Discs items={drawn.discs} opacity={Math.min(0.25, 0.5 / drawn.discs.length)} />
      <Lines segments={drawn.rims} width={1.25} opacity={0.6} />
      <Lines segments={drawn.residuals} width={1.75} opacity={0.7 * opacity} />
      <Lines segments={drawn.crosses} width={3} />
      <Markers items={drawn.markers} />
    </>
  );
}

/** The band's outline on the sphere: its two sides, and a half circle round each end. */
function bandOf(curve: SampledCurve, colour: string): Triangle[] {
  if (curve[0].radius === undefined) return [];
  const axes = axesOf(curve);
  const rims = axes.map((axis, k) => {
    const direction = combine3(axes[Math.min(k + 1, axes.length - 1)], 1, axes[Math.max(k - 1, 0)], -1);
    const side = normalized(cross(axis, direction));
    const radius = curve[k].radius ?? 0;
    return (angle: number) =>
      combine3(
        axis,
        Math.cos(radius),
        combine3(side, Math.cos(angle), cross(side, axis), Math.sin(angle)),
        Math.sin(radius),
      );
  });
  const sides = pairs(rims).flatMap(([a, b], k) =>
    [0, Math.PI].flatMap((angle): Triangle['corners'][] => [
      [axes[k], a(angle), b(angle)],
      [axes[k], b(angle), axes[k + 1]],
    ]),
  );
  const angles = Array.from({ length: 13 }, (_, k) => (k * Math.PI) / 12);
  const caps = pairs(angles).flatMap(([from, to]): Triangle['corners'][] => [
    [axes[0], rims[0](-from), rims[0](-to)],
    [axes[axes.length - 1], rims[axes.length - 1](from), rims[axes.length - 1](to)],
  ]);
  return [...sides, ...caps]
    .flatMap((corners) => [corners, corners.map(opposite) as Triangle['corners']])
    .map((corners) => ({ corners, colour }));
}

export function Curves({ picture: { curves, truth, bare, marks } }: { picture: Picture }) {
  const { ink, soft } = useInks();
  const drawn = useMemo(() => {
    const segments = bothEnds(
      curves.flatMap((curve) => segmentsThrough(axesOf(curve), (k) => curve[k].colour)),
    );
    const lines = curves[0]?.[0].point.cols === 1;
    return {
      segments,
      fan:
        lines && !bare
          ? segments.map(({ from, to, colour }): Triangle => ({ corners: [ORIGIN, from, to], colour }))
          : [],
      band: curves.flatMap((curve) => bandOf(curve, soft)),
    };
  }, [curves, soft, bare]);
  const dashes = useMemo(
    () =>
      bothEnds(
        (truth ?? []).flatMap((curve) =>
          segmentsThrough(axesOf(curve), () => ink).filter((_, k) => k % 2 === 0),
        ),
      ),
    [truth, ink],
  );
  return (
    <>
      <Surface triangles={drawn.fan} opacity={0.24} />
      <Surface triangles={drawn.band} opacity={0.28} />
      <Lines segments={drawn.segments} width={5} />
      {marks.length > MANY_SAMPLES && (
        <Lines segments={drawn.segments.map((segment) => ({ ...segment, colour: ink }))} width={3} onTop />
      )}
      <Lines segments={dashes} width={2.5} />
    </>
  );
}

/** A straight arrow in the sphere's tangent plane. */
function arrowAt(axis: Vector, step: Vector, colour: string): Segment[] {
  const [tip, direction] = [combine3(axis, 1, step, 1), normalized(step)];
  const barb = (side: number) =>
    combine3(
      tip,
      1,
      combine3(direction, -1, cross(axis, direction), 0.55 * side),
      Math.min(0.07, Math.hypot(...step) / 2),
    );
  return [axis, barb(1), barb(-1)].map((from) => ({ from, to: tip, colour }));
}

/** Each tangent, at the end of its axis that faces the viewer. */
export function Arrows({ arrows, eye }: { arrows: NonNullable<Picture['arrows']>; eye: Vector }) {
  const segments = useMemo(
    () =>
      arrows.flatMap(({ point, tangent, colour }) => {
        const end = dot3(axisOf(point), eye) < 0 ? -1 : 1;
        return arrowAt(scale3(axisOf(point), 1.005 * end), scale3(axisVelocity(point, tangent), end), colour);
      }),
    [arrows, eye],
  );
  return <Lines segments={segments} width={3.25} />;
}

export function Highlight({ marks }: { marks: Mark[] }) {
  const { ink } = useInks();
  const focus = useFocus();
  const segments = useMemo(() => {
    const mark = marks.find(({ id }) => id === focus);
    if (!mark) return [];
    const axis = axisOf(mark.point);
    const rim =
      mark.point.cols === 2
        ? segmentsThrough(circleAbout(axis, Math.PI / 2, DISC_RADIUS), () => mark.colour)
        : [];
    return [
      diameter(axis, mark.colour),
      ...rim,
      ...residualOf(mark, ink),
      ...bothEnds(segmentsThrough(circleAbout(axis, 0.05, 1, 24), () => ink)),
    ];
  }, [marks, focus, ink]);
  return <Lines segments={segments} width={2.75} />;
}

/**
 * The fitted subspace at the current time: a line with its tangent plane and velocity, or a plane with its axis of
 * rotation.
 */
export function Cursor({ at, end }: { at: NonNullable<Picture['cursorAt']>; end: 1 | -1 }) {
  const { ink, accent } = useInks();
  const time = useView((view) => view.time);
  const drawn = useMemo(() => {
    const { point, velocity, colour } = at(time);
    const axis = scale3(axisOf(point), end);
    const axisRate = scale3(axisVelocity(point, velocity), end);
    const direction = normalized(axisRate);
    const rotationAxis = cross(axis, direction);
    const corners = [
      [1, 1],
      [1, -1],
      [-1, -1],
      [-1, 1],
      [1, 1],
    ].map(([a, b]) => combine3(axis, 1, combine3(direction, 0.42 * a, rotationAxis, 0.26 * b), 1));
    const isPlane = point.cols === 2;
    return {
      bold: [
        diameter(axis, colour),
        ...(isPlane ? segmentsThrough(circleAbout(axis, Math.PI / 2, DISC_RADIUS + 0.1), () => colour) : []),
      ],
      markers: [axis, opposite(axis)].map((end) => ({ at: end, colour, size: 0.04 })),
      guides: [
        ...arrowAt(axis, scale3(direction, Math.min(0.4, Math.hypot(...axisRate) / 4)), ink),
        ...(isPlane ? [diameter(rotationAxis, accent, 1.12)] : []),
      ],
      edge: isPlane ? [] : segmentsThrough(corners, () => ink),
      tangent: isPlane
        ? []
        : [1, 2].map((k): Triangle => ({ corners: [corners[0], corners[k], corners[k + 1]], colour: ink })),
      discs: isPlane ? [{ at: axis, colour, size: DISC_RADIUS + 0.1 }] : [],
    };
  }, [at, time, end, ink, accent]);
  return (
    <>
      <Discs items={drawn.discs} opacity={0.35} />
      <Surface triangles={drawn.tangent} opacity={0.05} />
      <Lines segments={drawn.edge} width={1} opacity={0.35} />
      <Lines segments={drawn.bold} width={4} />
      <Lines segments={drawn.guides} width={2.75} />
      <Markers items={drawn.markers} />
    </>
  );
}
