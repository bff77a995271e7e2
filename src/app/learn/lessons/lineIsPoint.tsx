import { distance } from '../../../geometry/angles';
import { toRows } from '../../../linalg/matrix';
import { timesTranspose } from '../../../linalg/products';
import { inRadians } from '../../../support/numbers';
import { angleOf, lineAt } from '../../scenes/axes';
import { useInks } from '../../view/theme';
import { deg, Frame, InPlane, mark, matrix, OnCircle, tex, useHandles } from '../kit';
import type { Lesson } from '../lesson';

function Vector({ withProjector = false }) {
  const { first } = useInks();
  const [{ v }, editing] = useHandles({ v: lineAt(inRadians(30)) });
  const marks = [mark('v', v, first, { symbol: 'v', handle: 'The vector v' })];
  const vector = tex`\first{v} = ${matrix(toRows(v))}`;
  const other = withProjector
    ? tex`P = \first{v}\first{v}^{\mathsf T} = ${matrix(toRows(timesTranspose(v, v)))}`
    : tex`-\first{v} = ${matrix(toRows(v).map(([value]) => [-value]))}`;
  return (
    <Frame formulas={[vector, other]}>
      <InPlane
        picture={{
          marks,
          curves: [],
          summary: 'A line through the origin, with a unit vector at each end.',
        }}
        editing={editing}
      />
    </Frame>
  );
}

const FIXED = lineAt(inRadians(20));

function TwoViews({ challenge = false }) {
  const { first, soft } = useInks();
  const [{ v }, editing] = useHandles({ v: lineAt(inRadians(50)) });
  const angle = (angleOf(v) + 2 * Math.PI) % Math.PI;
  const picture = (handle: string, summary: string) => ({
    marks: [...(challenge ? [mark('fixed', FIXED, soft)] : []), mark('v', v, first, { handle })],
    curves: [],
    summary,
  });
  const separation = distance(v, FIXED);
  return (
    <Frame
      formulas={
        challenge
          ? [
              tex`\text{the lines are } \first{${deg(separation)}} \text{ apart}`,
              tex`\text{the points are } \first{${deg(2 * separation)}} \text{ apart}`,
            ]
          : [
              tex`\text{the line is at } \first{\varphi} = ${deg(angle)}`,
              tex`\text{its point is } 2\first{\varphi} = ${deg(2 * angle)} \text{ round}`,
            ]
      }
      goal={
        challenge
          ? {
              gap: inRadians(88) - separation,
              explanation:
                'Opposite points are perpendicular lines. No two lines can be farther apart than that.',
            }
          : undefined
      }
    >
      <InPlane picture={picture('The line', 'A line in the plane.')} editing={editing} />
      <OnCircle picture={picture('Its point', 'The same line, as a point of a circle.')} editing={editing} />
    </Frame>
  );
}

export const lineIsPoint: Lesson = {
  slug: 'a-line-is-a-point',
  title: 'A line is a point',
  blurb: 'All the lines through the origin make a circle.',
  workspace: { data: 'lines2d', view: 'circle' },
  parts: [
    'Some measurements have a direction but no arrowhead. The grain of a plank runs along it, and it makes no sense to ask towards which end. The same goes for a nerve fibre, a crack in a rock, or the first principal component of a cloud of data. Each is a *line*.',
    'We would like to do with lines what we do with numbers: say how far apart two are, average several, and fit a trend through many. For that we need to know what kind of space lines live in. Start with the simplest: lines in a plane that pass through the origin.',
    '# Two names for one line',
    'To write a line down, give a unit vector {first|v} that lies along it.',
    {
      Draw: Vector,
      caption: 'Drag the ringed end of the line, or focus it and use the arrow keys. Take it half way round.',
    },
    tex`After half a turn the line lies exactly where it began, yet every number in $\first{v}$ has changed sign. The vectors $\first{v}$ and $-\first{v}$ are two names for one line, and nothing in the line prefers either.`,
    tex`That is more than a nuisance. Suppose two people measure the same line, and one writes $\first{v}$ while the other writes $-\first{v}$. Subtract their vectors and they seem to disagree as much as possible. Average them and you get the zero vector, which is no line at all. *Any sound calculation on lines must give the same answer whichever name it is handed.*`,
    '# One name',
    tex`There is a way to name a line that has no such choice in it. Use the matrix $P = \first{v}\first{v}^{\mathsf T}$, which takes any vector to its shadow on the line. Changing the sign of $\first{v}$ changes the sign twice, so $P$ stays as it is.`,
    {
      Draw: () => <Vector withProjector />,
      caption:
        'Take the line half way round again. The vector comes back negated; the matrix comes back the same.',
    },
    tex`If the line is at an angle $\first{\varphi}$, a little trigonometry shows that the entries of $P$ depend only on $\cos 2\first{\varphi}$ and $\sin 2\first{\varphi}$. Those are the coordinates of a point on a circle, at *twice* the line’s angle.`,
    '# The circle of lines',
    {
      Draw: TwoViews,
      caption: 'A line, and its point, with the line’s angle written round the circle. Drag either one.',
    },
    'Half a turn of the line takes its point once round the circle. Every line has exactly one point, every point has exactly one line, and lines that are close have points that are close. For every purpose that we have, the set of all lines in the plane *is* this circle.',
    'This is the step that the whole course rests on: a whole subspace is treated as a single point of a new space. The space of all $p$-dimensional subspaces of $n$-dimensional space is called the [Grassmannian] $G(p,n)$. You have just met $G(1,2)$.',
    'Notice that the circle is not the number line. It has no least line and no greatest, and if you keep going one way you come back. Any method that treats the angle as an ordinary number has a seam where 179° meets 0°, and gets wrong whatever crosses it.',
    {
      Draw: () => <TwoViews challenge />,
      challenge: true,
      caption:
        'Put the {first|blue point} directly opposite the grey one on the circle. Before you do, guess how the two lines will lie.',
    },
  ],
};
