import { useState } from 'react';
import { distance } from '../../../geometry/angles';
import { transportTo, geodesic, log, pointAt, transportAlong } from '../../../geometry/geodesic';
import { frechetMean, sumSquaredDistances } from '../../../geometry/mean';
import { samplesOf } from '../../../geometry/samples';
import { inner, norm, plus, scaled } from '../../../linalg/matrix';
import { polar } from '../../../linalg/svd';
import { clamp, inRadians } from '../../../support/numbers';
import { Slider } from '../../controls/fields';
import { angleOf, lineAt } from '../../scenes/axes';
import { pathBetween } from '../../scenes/picture';
import { useInks } from '../../view/theme';
import { arcBetween, deg, Frame, InPlane, InSpace, mark, seenAt, tex, useHandles } from '../kit';
import type { Lesson } from '../lesson';

function Loop({ challenge = false }) {
  const { first, second, third, soft } = useInks();
  const [corners, editing] = useHandles(
    challenge
      ? { a: seenAt(-0.45, -0.3), b: seenAt(0.2, -0.3), c: seenAt(-0.1, 0.55) }
      : { a: seenAt(-0.55, -0.3), b: seenAt(0.55, -0.3), c: seenAt(0, 0.65) },
  );
  const [progress, setProgress] = useState(challenge ? 3 : 0.6);
  const vertices = [corners.a, corners.b, corners.c, corners.a];
  // The arrow points out of the triangle, so that the side along which it travels never hides it.
  const heading = plus(log(vertices[0], vertices[1]), log(vertices[0], vertices[2]), -0.9);
  const transported = [scaled(heading, 0.38 / (norm(heading) || 1))];
  for (let k = 0; k < 3; k++) transported.push(transportTo(vertices[k], vertices[k + 1], transported[k]));
  const side = Math.min(2, Math.floor(progress));
  const path = geodesic(vertices[side], log(vertices[side], vertices[side + 1]));
  const holonomy = Math.acos(clamp(inner(transported[0], transported[3]) / 0.38 ** 2, -1, 1));
  const picture = {
    marks: (['a', 'b', 'c'] as const).map((name) =>
      mark(name, corners[name], first, { handle: `Corner ${name}` }),
    ),
    curves: [0, 1, 2].map((k) => arcBetween(vertices[k], vertices[k + 1], soft)),
    arrows: [
      { point: vertices[0], tangent: transported[0], colour: third },
      {
        point: pointAt(path, progress - side),
        tangent: transportAlong(path, progress - side, transported[side]),
        colour: second,
      },
    ],
    bare: true,
    surface: true,
    summary: 'An arrow carried round a triangle on the sphere.',
  };
  return (
    <Frame
      formulas={[
        tex`\text{angle from } \third{\text{before}} \text{ to } \second{\text{after the loop}} = ${deg(holonomy)}`,
      ]}
      controls={
        !challenge && (
          <Slider
            label="Carry the arrow"
            min={0}
            max={3}
            step={0.03}
            value={progress}
            text={`${Math.round((100 * progress) / 3)}%`}
            onChange={setProgress}
          />
        )
      }
      goal={
        challenge
          ? {
              gap: Math.abs(holonomy - inRadians(45)) - inRadians(1.5),
              explanation:
                'Your triangle encloses a sixteenth of the sphere. Any loop of that area would do the same, whatever its shape.',
            }
          : undefined
      }
    >
      <InSpace picture={picture} editing={editing} />
    </Frame>
  );
}

function Averages() {
  const { first, second, third } = useInks();
  const [{ a, b }, editing] = useHandles({ a: lineAt(inRadians(10)), b: lineAt(inRadians(150)) });
  const samples = samplesOf([a, b]);
  const [naive, mean] = [polar(plus(a, b)), frechetMean(samples)];
  const angle = (line: typeof a) => deg((angleOf(line) + 2 * Math.PI) % Math.PI);
  const marks = [
    mark('naive', naive, second),
    mark('mean', mean, third),
    mark('a', a, first, { symbol: 'a', handle: 'Vector a' }),
    mark('b', b, first, { symbol: 'b', handle: 'Vector b' }),
  ];
  return (
    <Frame
      formulas={[
        tex`\second{\tfrac12(a + b)} \text{ at } ${angle(naive)}:\ \textstyle\sum d^2 = ${sumSquaredDistances(samples, naive).toFixed(2)}`,
        tex`\third{\text{Fréchet mean}} \text{ at } ${angle(mean)}:\ \textstyle\sum d^2 = ${sumSquaredDistances(samples, mean).toFixed(2)}`,
      ]}
    >
      <InPlane
        picture={{
          marks,
          curves: [],
          summary: 'Two lines, the average of their vectors, and their Fréchet mean.',
        }}
        editing={editing}
      />
    </Frame>
  );
}

const CLOUD = [
  seenAt(-0.5, 0.5),
  seenAt(0.1, 0.7),
  seenAt(0.55, 0.2),
  seenAt(-0.2, -0.25),
  seenAt(0.3, -0.1),
];
const CLOUD_MEAN = frechetMean(samplesOf(CLOUD));

function Balance() {
  const { first, third } = useInks();
  const [{ m }, editing] = useHandles({ m: seenAt(-0.55, -0.05) });
  const meanLog = scaled(
    CLOUD.map((sample) => log(m, sample)).reduce((sum, tangent) => plus(sum, tangent)),
    1 / CLOUD.length,
  );
  const marks = [
    ...CLOUD.map((sample, k) => mark(`sample ${k}`, sample, first, { residual: pathBetween(sample, m) })),
    mark('m', m, third, { symbol: 'M', handle: 'The guess' }),
  ];
  return (
    <Frame
      formulas={[
        tex`\textstyle\sum d^2(\third{M}, \first{Y_i}) = ${sumSquaredDistances(samplesOf(CLOUD), m).toFixed(2)}`,
        tex`\lVert \text{mean of } \log_{\third{M}} \first{Y_i} \rVert = ${deg(norm(meanLog))}`,
      ]}
      goal={{
        gap: distance(m, CLOUD_MEAN) - inRadians(2.5),
        explanation:
          'The pulls cancel, and the sum of squares is as small as it gets. Following the arrow again and again is exactly how the computer finds it.',
      }}
    >
      <InSpace
        picture={{
          marks,
          curves: [],
          surface: true,
          arrows: [{ point: m, tangent: meanLog, colour: third }],
          summary: 'Five lines pulling on a guess at their mean.',
        }}
        editing={editing}
      />
    </Frame>
  );
}

export const curvature: Lesson = {
  slug: 'curvature',
  title: 'Curvature',
  blurb: 'Carry an arrow round a loop, and average what cannot be added.',
  workspace: { data: 'lines3d', view: 'flat-map' },
  parts: [
    'Suppose that two groups of samples each change with age, and we want to know whether they change in the same way. We would compare their velocities. But one velocity is tangent to the space here, and the other is tangent to it over there. Before comparing them, we have to bring one to the other.',
    'The fair way is [parallel transport]: carry the arrow along a geodesic, keeping its length and its angle to the path, and never twisting it. In flat space an arrow carried like that round a loop comes back as it left. Try it here, where only the near end of each line is drawn.',
    {
      Draw: Loop,
      caption:
        'Carry the {second|arrow} once round the triangle, and compare it with {third|how it started}. Then make the triangle smaller.',
    },
    'It comes back turned, although at no moment did we turn it. This is what *curvature* means, and you could detect it without ever leaving the surface. The angle, in radians, equals the area inside the loop. A small loop hardly turns the arrow at all, which is why a curved space looks flat from close up.',
    'So there is no single meaning for “the same direction” at two different places: it depends on the route between them. When the workspace gives the angle between two trends, it carries both velocities by the shortest route to one common point.',
    '# Averaging goes wrong',
    'The same lack of a common frame spoils the ordinary average. It is tempting to add up the samples’ vectors and divide. But each line has two vectors, and the sum depends on which ones happened to be written down.',
    {
      Draw: Averages,
      caption:
        'Two {first|lines}, the {second|average of their vectors}, and a {third|better mean}. Take vector b half way round, to its own negative.',
    },
    'The two lines start close together, both nearly level, and yet the average of their vectors is nearly upright: as far from them as it could be. Swap one vector for its negative, which changes neither line, and that average leaps by a right angle.',
    '# The mean, by what it does',
    'An ordinary average has another description: it is the point with the least summed squared distance to the samples. That needs no adding, only distance, so it carries over unchanged. The result is the [Fréchet mean].',
    tex`There is no formula for it, but there is a simple picture. Tie a guess $\third{M}$ to each sample with a spring. The pull of each spring is $\log_{\third{M}} \first{Y_i}$. These are all tangent at the same point, so they *can* be averaged, and the mean is where they balance.`,
    {
      Draw: Balance,
      challenge: true,
      caption:
        'Move the {third|guess} to the Fréchet mean of the five {first|lines}. The arrow is their average pull.',
    },
    {
      Draw: () => <Loop challenge />,
      challenge: true,
      caption: 'Shape the triangle so that one trip round it turns the arrow by 45°.',
    },
  ],
};
