import { distance, principalAngles, projectionDistance } from '../../../geometry/angles';
import { fromRows, type Matrix } from '../../../linalg/matrix';
import { times, transposeTimes } from '../../../linalg/products';
import { inRadians } from '../../../support/numbers';
import { axisOf, cross, lineAt, normalized, pointWithAxis } from '../../scenes/axes';
import { useInks } from '../../view/theme';
import { arcBetween, deg, Frame, InPlane, InSpace, mark, num, seenAt, tex, useHandles } from '../kit';
import type { Lesson } from '../lesson';

function Pair({ p }: { p: 1 | 2 }) {
  const { first, second, third, ink } = useInks();
  const [{ x, y }, editing] = useHandles({
    x: seenAt(p === 1 ? -0.45 : -0.2, p === 1 ? 0.25 : 0.9, p),
    y: seenAt(p === 1 ? 0.4 : 0.7, 0.45, p),
  });
  const marks = [
    mark('x', x, first, { symbol: p === 1 ? 'x' : 'X', handle: 'The first' }),
    mark('y', y, second, { symbol: p === 1 ? 'y' : 'Y', handle: 'The second' }),
    ...(p === 2 && distance(x, y) > 1e-3
      ? [mark('shared', pointWithAxis(normalized(cross(axisOf(x), axisOf(y))), 1), ink)]
      : []),
  ];
  const angles = principalAngles(x, y);
  const formulas =
    p === 1
      ? [
          tex`\first{x} \cdot \second{y} = ${num(transposeTimes(x, y).data[0])}`,
          tex`\third{\theta} = \arccos \lvert \first{x} \cdot \second{y} \rvert = ${deg(angles[0])}`,
        ]
      : [tex`\theta_1 = ${deg(angles[0])}`, tex`\third{\theta_2} = ${deg(angles[1])}`];
  return (
    <Frame formulas={formulas}>
      <InSpace
        picture={{
          marks,
          curves: [arcBetween(x, y, third)],
          summary: `Two ${p === 1 ? 'lines' : 'planes'} and the angle between them.`,
        }}
        editing={editing}
      />
    </Frame>
  );
}

const X_AXIS = lineAt(0);
const XY_PLANE = fromRows([
  [1, 0],
  [0, 1],
  [0, 0],
  [0, 0],
]);

/** The plane of R⁴ spanned by a line in axes 1 and 3 and a line in axes 2 and 4, in a rotated basis. */
const planeOf = ({ data: a }: Matrix, { data: b }: Matrix) =>
  times(
    fromRows([
      [a[0], 0],
      [0, b[0]],
      [a[1], 0],
      [0, b[1]],
    ]),
    fromRows([
      [0.6, -0.8],
      [0.8, 0.6],
    ]),
  );

function FourDimensions({ challenge = false }) {
  const { first, second, third } = useInks();
  const [lines, editing] = useHandles({
    a: lineAt(inRadians(challenge ? 10 : 20)),
    b: lineAt(inRadians(challenge ? 24 : 55)),
  });
  const plane = planeOf(lines.a, lines.b);
  const [least, greatest] = principalAngles(XY_PLANE, plane);
  const chordalDistance = projectionDistance(XY_PLANE, plane);
  return (
    <Frame
      formulas={[
        tex`\third{\theta} = (${deg(least)},\ ${deg(greatest)})`,
        tex`d = \lVert \third{\theta} \rVert = ${deg(distance(XY_PLANE, plane))} = ${distance(XY_PLANE, plane).toFixed(2)} \text{ radians}`,
        tex`d_{\text{proj}} = \lVert \sin\third{\theta} \rVert = ${chordalDistance.toFixed(2)}`,
      ]}
      goal={
        challenge
          ? {
              gap: Math.abs(chordalDistance - 1) + Math.max(0, inRadians(20) - least) - 0.02,
              explanation: tex`The two angles add up to a right angle, since $\sin^2\theta + \cos^2\theta = 1$. Every such pair has the same projection distance, though not the same geodesic distance.`,
            }
          : undefined
      }
    >
      {(['a', 'b'] as const).map((name, k) => {
        const marks = [
          mark('x', X_AXIS, first, { symbol: 'X' }),
          mark(name, lines[name], second, {
            symbol: 'Y',
            handle: `Y’s ${k === 0 ? 'first' : 'second'} direction`,
          }),
        ];
        return (
          <InPlane
            key={name}
            picture={{
              marks,
              curves: [arcBetween(X_AXIS, lines[name], third)],
              summary: `Dimensions ${k + 1} and ${k + 3}, with one direction of each plane.`,
            }}
            editing={editing}
          />
        );
      })}
    </Frame>
  );
}

export const distances: Lesson = {
  slug: 'how-far-apart',
  title: 'How far apart?',
  blurb: 'Principal angles, and two distances made from them.',
  workspace: { data: 'planes10d', view: 'angles' },
  parts: [
    'Statistics begins with distance. An average is the point nearest to all the samples, and a good fit is a curve that passes near them. So how far is one subspace from another? For two lines there is an obvious answer: the angle between them.',
    {
      Draw: () => <Pair p={1} />,
      caption: 'Drag the lines apart, and keep going. Watch the {third|arc} when the angle reaches 90°.',
    },
    tex`The dot product of two unit vectors is the cosine of their angle. But $\second{y}$ and $-\second{y}$ name the same line, so the sign of that product means nothing, and we take its absolute value. The angle therefore never exceeds $90^\circ$. Push past that and the other end of the line is nearer.`,
    '# Planes need more than one angle',
    'Between two planes, pick a line in each so that the angle between those lines is as small as it can be. That is the first angle. Then pick again, at right angles to the first choices. That gives the second. Subspaces of $p$ dimensions have $p$ of these [principal angles].',
    {
      Draw: () => <Pair p={2} />,
      caption:
        'Tilt the planes by their normals, and watch the line that they share. Try to make the first angle anything but zero.',
    },
    'You cannot. Two planes through the origin of space always share a line, like the pages of a book sharing its spine, and along that line the angle is zero. The second angle is how far the book is open.',
    tex`To compute the angles, form the small matrix $\first{X}^{\mathsf T}\second{Y}$ of all the dot products between the two bases. Its singular values are their cosines. Spinning either basis multiplies this matrix by a rotation, which leaves singular values alone. So the angles belong to the subspaces, and not to our names for them.`,
    '# Room for two angles',
    tex`In four dimensions two planes need not share a line. We cannot draw that whole, but we can draw it in two halves. Let $\first{X}$ be the plane of the first two axes. Lean its first direction towards the third axis, and separately lean its second towards the fourth. The result is $\second{Y}$. Seen along the right axes, *every* pair of planes looks like this.`,
    {
      Draw: FourDimensions,
      caption:
        'Two independent halves of four-dimensional space. Each holds one direction of {first|X} and one of {second|Y}.',
    },
    tex`There are two usual ways to make one distance from the list of angles. The [geodesic distance] $d$ combines the angles themselves, in radians, as Pythagoras would. It is the least total turning that takes one subspace to the other, and it is the one that we mean by “distance” from here on.`,
    tex`The [projection distance] combines their sines instead. It measures how far the basis of one subspace sticks out of the other: a chord where $d$ is an arc. For small angles the two agree. For large ones the sines level off, so it forgives a far-away sample more. It is also much easier to minimize, which the last lesson will use.`,
    {
      Draw: () => <FourDimensions challenge />,
      challenge: true,
      caption: 'Make the projection distance exactly 1, with both angles at least 20°.',
    },
  ],
};
