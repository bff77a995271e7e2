import { pairs } from 'd3-array';
import { useMemo } from 'react';
import { plus } from '../../../linalg/matrix';
import { thinned } from '../../../support/numbers';
import { useInks } from '../../state/theme';
import { useFocus, useView } from '../../state/view';
import { across, axisOf, cross, facing, mix, normalized, stretch, type Vector } from '../axes';
import type { Mark, Picture, Strand } from '../picture';
import {
  Beads,
  circleAbout,
  Discs,
  Lines,
  segmentsThrough,
  Sheet,
  type Segment,
  type Triangle,
} from './parts';

const ORIGIN: Vector = [0, 0, 0];
const DISC = 0.72;
const opposite = (vector: Vector) => stretch(vector, -1);
const bothEnds = (segments: Segment[]): Segment[] => [
  ...segments,
  ...segments.map(({ from, to, colour }) => ({ from: opposite(from), to: opposite(to), colour })),
];
const diameter = (axis: Vector, colour: string, length = 1): Segment => ({
  from: stretch(axis, -length),
  to: stretch(axis, length),
  colour,
});

/** The axes along a path, each turned to follow the last. */
function followed(points: Strand[number]['point'][]): Vector[] {
  const axes: Vector[] = [];
  for (const point of points) axes.push(facing(axisOf(point), axes.at(-1) ?? axisOf(point)));
  return axes;
}

const axesOf = (strand: Strand) => followed(strand.map(({ point }) => point));
const residualOf = (mark: Mark, colour: string) =>
  bothEnds(segmentsThrough(followed(mark.residual ?? []), () => colour));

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

export function Samples({ marks }: { marks: Mark[] }) {
  const { ink, accent } = useInks();
  const drawn = useMemo(() => {
    const size = marks.length > 150 ? 0.013 : marks.length > 60 ? 0.019 : 0.027;
    const colourOf = ({ kind, colour }: Mark) => (kind === 'new' ? accent : colour);
    const planes = marks[0]?.point.cols === 2 ? thinned(marks.length, 24).map((i) => marks[i]) : [];
    const ends = (mark: Mark) => [axisOf(mark.point), opposite(axisOf(mark.point))];
    const [outliers, inliers] = [true, false].map((astray) =>
      marks.filter(({ kind }) => (kind === 'outlier') === astray),
    );
    return {
      rays: marks.map((mark) => diameter(axisOf(mark.point), colourOf(mark))),
      beads: inliers.flatMap((mark) => ends(mark).map((at) => ({ at, colour: colourOf(mark), size }))),
      crosses: outliers.flatMap((mark) =>
        ends(mark).flatMap((at) =>
          across(at).map((arm) => ({
            from: mix(at, 1, arm, -0.04),
            to: mix(at, 1, arm, 0.04),
            colour: mark.colour,
          })),
        ),
      ),
      residuals: inliers.flatMap((mark) => residualOf(mark, ink)),
      discs: planes.map((mark) => ({ at: axisOf(mark.point), colour: colourOf(mark), size: DISC })),
      rims: planes.flatMap((mark) =>
        segmentsThrough(circleAbout(axisOf(mark.point), Math.PI / 2, DISC), () => colourOf(mark)),
      ),
    };
  }, [marks, ink, accent]);
  const faint = Math.min(1, 6 / Math.sqrt(marks.length));
  return (
    <>
      <Lines
        segments={drawn.rays}
        width={drawn.discs.length > 0 ? 1 : 1.5}
        opacity={faint * (drawn.discs.length > 0 ? 0.35 : 0.6)}
      />
      <Discs items={drawn.discs} opacity={Math.min(0.12, 0.5 / drawn.discs.length)} />
      <Lines segments={drawn.rims} width={1.25} opacity={0.6} />
      <Lines segments={drawn.residuals} width={1.75} opacity={0.7 * faint} />
      <Lines segments={drawn.crosses} width={3} />
      <Beads items={drawn.beads} />
    </>
  );
}

/** The band's outline on the sphere: its two sides, and a half circle round each end. */
function bandOf(strand: Strand, colour: string): Triangle[] {
  if (strand[0].radius === undefined) return [];
  const axes = axesOf(strand);
  const rims = axes.map((axis, k) => {
    const ahead = mix(axes[Math.min(k + 1, axes.length - 1)], 1, axes[Math.max(k - 1, 0)], -1);
    const side = normalized(cross(axis, ahead));
    const radius = strand[k].radius ?? 0;
    return (turn: number) =>
      mix(
        axis,
        Math.cos(radius),
        mix(side, Math.cos(turn), cross(side, axis), Math.sin(turn)),
        Math.sin(radius),
      );
  });
  const sides = pairs(rims).flatMap(([a, b], k) =>
    [0, Math.PI].flatMap((turn): Triangle['corners'][] => [
      [axes[k], a(turn), b(turn)],
      [axes[k], b(turn), axes[k + 1]],
    ]),
  );
  const turns = Array.from({ length: 13 }, (_, k) => (k * Math.PI) / 12);
  const caps = pairs(turns).flatMap(([from, to]): Triangle['corners'][] => [
    [axes[0], rims[0](-from), rims[0](-to)],
    [axes[axes.length - 1], rims[axes.length - 1](from), rims[axes.length - 1](to)],
  ]);
  return [...sides, ...caps]
    .flatMap((corners) => [corners, corners.map(opposite) as Triangle['corners']])
    .map((corners) => ({ corners, colour }));
}

export function Curves({ picture: { strands, truth = [] } }: { picture: Picture }) {
  const { ink, soft } = useInks();
  const drawn = useMemo(() => {
    const curve = bothEnds(
      strands.flatMap((strand) => segmentsThrough(axesOf(strand), (k) => strand[k].colour)),
    );
    const lines = strands[0]?.[0].point.cols === 1;
    return {
      curve,
      fan: lines
        ? curve.map(({ from, to, colour }): Triangle => ({ corners: [ORIGIN, from, to], colour }))
        : [],
      band: strands.flatMap((strand) => bandOf(strand, soft)),
    };
  }, [strands, soft]);
  const dashes = useMemo(
    () =>
      bothEnds(
        truth.flatMap((strand) => segmentsThrough(axesOf(strand), () => ink).filter((_, k) => k % 2 === 0)),
      ),
    [truth, ink],
  );
  return (
    <>
      <Sheet triangles={drawn.fan} opacity={0.24} />
      <Sheet triangles={drawn.band} opacity={0.28} />
      <Lines segments={drawn.curve} width={5} />
      <Lines segments={dashes} width={2.5} />
    </>
  );
}

export function Highlight({ marks }: { marks: Mark[] }) {
  const { ink } = useInks();
  const focus = useFocus();
  const segments = useMemo(() => {
    const mark = marks.find(({ id }) => id === focus);
    if (!mark) return [];
    const axis = axisOf(mark.point);
    const rim =
      mark.point.cols === 2 ? segmentsThrough(circleAbout(axis, Math.PI / 2, DISC), () => mark.colour) : [];
    return [
      diameter(axis, mark.colour),
      ...rim,
      ...residualOf(mark, ink),
      ...bothEnds(segmentsThrough(circleAbout(axis, 0.05, 1, 24), () => ink)),
    ];
  }, [marks, focus, ink]);
  return <Lines segments={segments} width={2.75} />;
}

/** The fitted subspace at the timeline's place: a line with its tangent plane and velocity, or a plane with its hinge. */
export function Cursor({ at, end }: { at: NonNullable<Picture['cursorAt']>; end: 1 | -1 }) {
  const { ink, accent } = useInks();
  const time = useView((view) => view.time);
  const drawn = useMemo(() => {
    const { point, velocity, colour } = at(time);
    const own = axisOf(point);
    const axis = stretch(own, end);
    // Over a short step the axis moves by its velocity.
    const moving = stretch(mix(axisOf(plus(point, velocity, 1e-6)), 1e6, own, -1e6), end);
    const [speed, ahead] = [Math.hypot(...moving), normalized(moving)];
    const hinge = cross(axis, ahead);
    const tip = mix(axis, 1, ahead, Math.min(0.4, speed / 4));
    const barb = (sign: number): Segment => ({
      from: tip,
      to: mix(tip, 1, mix(ahead, -1, hinge, 0.55 * sign), Math.min(0.06, speed / 8)),
      colour: ink,
    });
    const corners = [
      [1, 1],
      [1, -1],
      [-1, -1],
      [-1, 1],
      [1, 1],
    ].map(([a, b]) => mix(axis, 1, mix(ahead, 0.42 * a, hinge, 0.26 * b), 1));
    const isPlane = point.cols === 2;
    return {
      bold: [
        diameter(axis, colour),
        ...(isPlane ? segmentsThrough(circleAbout(axis, Math.PI / 2, DISC + 0.1), () => colour) : []),
      ],
      beads: [axis, opposite(axis)].map((end) => ({ at: end, colour, size: 0.04 })),
      guides: [
        { from: axis, to: tip, colour: ink },
        barb(1),
        barb(-1),
        ...(isPlane ? [diameter(hinge, accent, 1.12)] : []),
      ],
      edge: isPlane ? [] : segmentsThrough(corners, () => ink),
      tangent: isPlane
        ? []
        : [1, 2].map((k): Triangle => ({ corners: [corners[0], corners[k], corners[k + 1]], colour: ink })),
      discs: isPlane ? [{ at: axis, colour, size: DISC + 0.1 }] : [],
    };
  }, [at, time, end, ink, accent]);
  return (
    <>
      <Discs items={drawn.discs} opacity={0.35} />
      <Sheet triangles={drawn.tangent} opacity={0.05} />
      <Lines segments={drawn.edge} width={1} opacity={0.35} />
      <Lines segments={drawn.bold} width={4} />
      <Lines segments={drawn.guides} width={2.75} />
      <Beads items={drawn.beads} />
    </>
  );
}
