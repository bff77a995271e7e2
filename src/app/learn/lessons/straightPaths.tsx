import { useState } from 'react';
import { distance } from '../../../geometry/angles';
import { geodesic, log, pointAt } from '../../../geometry/geodesic';
import { norm, scaled } from '../../../linalg/matrix';
import { inRadians } from '../../../support/numbers';
import { degrees } from '../../../support/words';
import { Slider } from '../../controls/fields';
import { useInks } from '../../view/theme';
import { arcBetween, deg, Frame, InSpace, mark, seenAt, curveAlong, tex, useHandles } from '../kit';
import type { Lesson } from '../lesson';

function ExpMap() {
  const { first, second, third } = useInks();
  const [{ x }, editing] = useHandles({ x: seenAt(-0.6, 0.3) });
  const [length, setLength] = useState(inRadians(50));
  const towards = log(x, seenAt(0.1, 0.5));
  const path = geodesic(x, scaled(towards, length / (norm(towards) || 1)));
  const end = pointAt(path, 1);
  const marks = [
    mark('x', x, first, { symbol: 'X', handle: 'The start' }),
    mark('end', end, second, { symbol: 'exp' }),
  ];
  return (
    <Frame
      formulas={[
        tex`\lVert \third{V} \rVert = ${deg(length)}`,
        tex`d(\first{X},\ \second{\exp_X V}) = ${deg(distance(x, end))}`,
      ]}
      controls={
        <Slider
          label="Length of V"
          min={0}
          max={Math.PI}
          step={Math.PI / 90}
          value={length}
          text={degrees(length, 0)}
          onChange={setLength}
        />
      }
    >
      <InSpace
        picture={{
          marks,
          curves: [curveAlong(path, second)],
          arrows: [{ point: x, tangent: path.v, colour: third }],
          summary: 'A line shot along a geodesic.',
        }}
        editing={editing}
      />
    </Frame>
  );
}

function LogMap({ challenge = false }) {
  const { first, second, third, soft, ink } = useInks();
  const [{ x, y }, editing] = useHandles({ x: seenAt(-0.55, 0.2), y: seenAt(challenge ? 0.1 : 0.3, 0.45) });
  const [t, setT] = useState(0.5);
  const v = log(x, y);
  const angle = norm(v);
  const longWay = geodesic(x, scaled(v, (angle - Math.PI) / (angle || 1)));
  const marks = [
    mark('x', x, first, { symbol: 'X', handle: challenge ? undefined : 'The start' }),
    mark('y', y, second, { symbol: 'Y', handle: 'The end' }),
    ...(challenge ? [] : [mark('between', pointAt(geodesic(x, v), t), ink)]),
  ];
  const picture = {
    marks,
    curves: [arcBetween(x, y, soft)],
    truth: challenge ? [curveAlong(longWay, soft)] : undefined,
    arrows: [{ point: x, tangent: v, colour: third }],
    summary: 'The shortest path between two lines, and its velocity.',
  };
  return (
    <Frame
      formulas={
        challenge
          ? [tex`\text{this way: } ${deg(angle)}`, tex`\text{the dashed way: } ${deg(Math.PI - angle)}`]
          : [
              tex`\third{V} = \log_{\first{X}} \second{Y}`,
              tex`\lVert \third{V} \rVert = ${deg(angle)}`,
              tex`\exp_{\first{X}}(${t.toFixed(2)}\,\third{V}) \text{ is } ${deg(t * angle)} \text{ along}`,
            ]
      }
      controls={
        !challenge && (
          <Slider label="Time t" min={0} max={1} step={0.02} value={t} text={t.toFixed(2)} onChange={setT} />
        )
      }
      goal={
        challenge
          ? {
              gap: inRadians(88) - angle,
              explanation:
                'At 90° the two ways tie, and the slightest move makes the log leap to the opposite direction.',
            }
          : undefined
      }
    >
      <InSpace picture={picture} editing={editing} />
    </Frame>
  );
}

export const straightPaths: Lesson = {
  slug: 'straight-paths',
  title: 'Straight paths',
  blurb: 'Exp and log, and what goes wrong at 90°.',
  workspace: { data: 'lines3d' },
  parts: [
    'In flat space the simplest motion is $x + tv$: start at $x$ and keep a steady velocity $v$. That formula is no use for subspaces. Add a vector to a unit vector and you leave the sphere. We need a replacement for “plus”, and one for “minus”.',
    '# Velocity',
    tex`When a line turns, the end of its unit vector moves across the sphere. At any instant that motion is perpendicular to the vector, because motion *along* the line would not change the line. Such a velocity is a [tangent vector]. For a basis $\first{X}$ it is a matrix $\third{V}$ of the same size, with $\first{X}^{\mathsf T}\third{V} = 0$: every column points straight out of the subspace.`,
    tex`Now set off with that velocity and never steer. The line turns at a steady rate within one plane, sweeping out a flat fan, and its end follows a great circle. A path like this is a [geodesic]: the straight line of a curved space. The place that it reaches after one unit of time is called [exp], written $\second{\exp_X V}$.`,
    {
      Draw: ExpMap,
      caption:
        'The {third|arrow} is the velocity, and the {second|arc} is that arrow wrapped onto the sphere. Lengthen it all the way.',
    },
    tex`For a line, with speed $s = \lVert \third{V} \rVert$ and direction $u = \third{V}/s$, the geodesic is $\first{x}\cos st + u \sin st$. A larger subspace does the same in several separate planes at once, each at its own steady rate. The singular value decomposition of $\third{V}$ finds those planes and rates.`,
    tex`Up to $90^\circ$, the distance from the start equals the length of the arrow. After that the line is getting *nearer* to where it began, and at $180^\circ$ it is home. A geodesic is always straight, but only a short one is the shortest way.`,
    '# Aiming',
    tex`The opposite question is just as useful. Given $\first{X}$ and a target $\second{Y}$, which velocity gets there in one unit of time, by the shortest way? The answer is the [log], written $\log_{\first{X}} \second{Y}$. It points at the target, and its length is the distance.`,
    {
      Draw: LogMap,
      caption: 'Move either end, and the {third|log} follows. The slider walks a third line along the path.',
    },
    tex`These two are our plus and minus. Where flat space has $x + v$ we write $\exp_X V$, and where it has $y - x$ we write $\log_X Y$. The point half way between two subspaces, for instance, is $\exp_X\big(\tfrac12 \log_X Y\big)$. Much of statistics on a Grassmannian is ordinary statistics with these two substitutions.`,
    '# Where it breaks',
    'Exp always works. Log needs there to be one shortest way, and there are always two ways to turn one line onto another: one through each of its ends. Usually one is shorter. When a fit in the workspace has a sample close to the exception, it warns that the answer may not be unique. Find the exception.',
    {
      Draw: () => <LogMap challenge />,
      challenge: true,
      caption: 'Put the {second|second line} where the shortest path to it is not unique.',
    },
  ],
};
