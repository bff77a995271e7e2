import { useState } from 'react';
import { columns, fromRows, toRows } from '../../../linalg/matrix';
import { times } from '../../../linalg/products';
import { inRadians } from '../../../support/numbers';
import { degrees } from '../../../support/words';
import { Slider } from '../../controls/fields';
import { axisOf, dot3 } from '../../scenes/axes';
import { useInks } from '../../view/theme';
import { deg, EYE, Frame, InSpace, mark, matrix, OnDisc, seenAt, tex, useHandles } from '../kit';
import type { Lesson } from '../lesson';

function Line({ withDisc = false }) {
  const { first } = useInks();
  const [{ v }, editing] = useHandles({ v: seenAt(0.55, 0.4) });
  const picture = (handle: string, summary: string) => ({
    marks: [mark('v', v, first, { symbol: 'v', handle })],
    curves: [],
    summary,
  });
  const tilt = Math.acos(Math.min(1, Math.abs(dot3(axisOf(v), EYE))));
  return (
    <Frame
      formulas={[
        tex`\first{v} = \pm${matrix(toRows(v))}`,
        ...(withDisc ? [tex`${deg(tilt)} \text{ from the centre of the map}`] : []),
      ]}
    >
      <InSpace picture={picture('The line', 'A line through a sphere.')} editing={editing} />
      {withDisc && (
        <OnDisc
          picture={picture('Its point on the map', 'The same line, as a point of a disc.')}
          editing={editing}
        />
      )}
    </Frame>
  );
}

function Plane() {
  const { first, second } = useInks();
  const [{ plane }, editing] = useHandles({ plane: seenAt(0.3, 0.75, 2) });
  const [spin, setSpin] = useState(0);
  const basis = times(
    plane,
    fromRows([
      [Math.cos(spin), -Math.sin(spin)],
      [Math.sin(spin), Math.cos(spin)],
    ]),
  );
  const marks = [
    mark('plane', plane, first, { symbol: 'n', handle: 'The plane’s normal' }),
    ...[0, 1].map((j) => mark(`column ${j}`, columns(basis, j, 1), second)),
  ];
  return (
    <Frame
      formulas={[
        tex`\second{X} = ${matrix(toRows(basis))}`,
        tex`\first{n} = \pm${matrix(axisOf(basis).map((value) => [value]))}`,
      ]}
      controls={
        <Slider
          label="Spin the basis"
          min={0}
          max={6.28}
          step={0.04}
          value={spin}
          text={degrees(spin, 0)}
          onChange={setSpin}
        />
      }
    >
      <InSpace
        picture={{ marks, curves: [], summary: 'A plane, its normal, and two perpendicular lines in it.' }}
        editing={editing}
      />
    </Frame>
  );
}

const TO_HOLD = [seenAt(-0.92, 0.3), seenAt(0.2, -0.75)];

function HoldBoth() {
  const { first, second } = useInks();
  const [{ plane }, editing] = useHandles({ plane: seenAt(-0.3, -0.2, 2) });
  const outside = TO_HOLD.map((line) => Math.asin(Math.min(1, Math.abs(dot3(axisOf(line), axisOf(plane))))));
  const marks = [
    mark('plane', plane, first, { symbol: 'n', handle: 'The plane’s normal' }),
    ...TO_HOLD.map((line, k) => mark(`line ${k}`, line, second, { symbol: 'ab'[k] })),
  ];
  return (
    <Frame
      formulas={outside.map(
        (angle, k) => tex`\second{${'ab'[k]}} \text{ is } ${deg(angle)} \text{ out of the plane}`,
      )}
      goal={{
        gap: Math.hypot(...outside) - inRadians(4),
        explanation: 'The normal is now perpendicular to both lines: it lies along their cross product.',
      }}
    >
      <InSpace
        picture={{ marks, curves: [], summary: 'A plane to move, and two fixed lines.' }}
        editing={editing}
      />
    </Frame>
  );
}

export const linesAndPlanes: Lesson = {
  slug: 'lines-and-planes',
  title: 'Lines and planes in space',
  blurb: 'Walk off one edge, and come back in at the other.',
  workspace: { data: 'planes3d' },
  parts: [
    'Lines in the plane made a circle. Now give them a third dimension to move in. The lines through the origin of space make the Grassmannian $G(1,3)$, and to see it we put a glass sphere of radius 1 round the origin.',
    { Draw: Line, caption: 'Drag the ringed end of the line. Drag anywhere else to turn the sphere.' },
    'Each line pierces the sphere twice, at {first|v} and at its negative. So $G(1,3)$ is the sphere with every two opposite points counted as one. It takes two numbers to say where you are, like latitude and longitude: this Grassmannian is a surface.',
    '# A map with a strange edge',
    'Since one end of each line is enough, we can throw away the far half of the sphere and press the near half flat. That gives a disc in which each line is a single point. The exception is the rim. A line that lies across our view has *both* ends on the rim, so two opposite points of the rim are the same line.',
    {
      Draw: () => <Line withDisc />,
      caption: 'Drag the point on the flat map out past the rim, slowly, and watch the line in the sphere.',
    },
    'On the map the point seems to jump to the other side. The line itself does nothing sudden: one end sinks behind the sphere just as the other rises in front. The edge belongs to our map, not to the space. $G(1,3)$ has no edge, and no point of it is different from any other.',
    'Every flat map of it has a seam somewhere. This is why the lessons to come work with the subspaces themselves, and never with coordinates on a map.',
    '# Planes',
    tex`A plane through the origin needs two vectors to span it. Choose them perpendicular and of unit length, and set them side by side as the columns of a $3 \times 2$ matrix $\second{X}$. We call such a matrix a [basis].`,
    {
      Draw: Plane,
      caption:
        'The {second|orange lines} are the columns of the basis. Spin them, and then tilt the plane by the {first|line at right angles to it}, its normal.',
    },
    tex`A line had two names. A plane has infinitely many, because its basis can spin or flip within it. In general, if $Q$ is any rotation or reflection of $p$ dimensions, then $\second{X}$ and $\second{X}Q$ are the same point of $G(p,n)$. The choice between $v$ and $-v$ was just the case $p = 1$.`,
    tex`While you spun the basis, the [normal] $\first{n}$ stood still. Each plane in space has one line at right angles to it, and each line has one such plane. So the planes, $G(2,3)$, make the very same surface as the lines, $G(1,3)$.`,
    tex`Beyond three dimensions the pictures run out, but the counting goes on. Each of the $p$ basis vectors can lean out of the subspace in $n - p$ directions, so $G(p,n)$ has $p(n-p)$ dimensions. For lines in space that is $1 \cdot 2$, and for planes $2 \cdot 1$.`,
    {
      Draw: HoldBoth,
      challenge: true,
      caption: 'Move the {first|plane} until it holds both {second|orange lines}.',
    },
  ],
};
