import { useMemo, useState } from 'react';
import { reduce } from '../../../analysis/fitting/reduce';
import { sequence } from '../../../analysis/studies/sequence';
import { runStudy } from '../../../analysis/studies/study';
import { variancePlot } from '../../../figures/specs';
import { projectionDistance } from '../../../geometry/angles';
import { scaled, toRows, wrap, type Matrix } from '../../../linalg/matrix';
import { nested, type Nested } from '../../../reduction/nested';
import { simulate } from '../../../simulation/builtin';
import { average, inRadians, linspace } from '../../../support/numbers';
import { degrees } from '../../../support/words';
import { Slider } from '../../controls/fields';
import { axisOf, lineAt } from '../../scenes/axes';
import { Figure } from '../../scenes/Figure';
import { pathBetween, type SampledCurve } from '../../scenes/picture';
import { useColouring } from '../../view/colouring';
import { useInks } from '../../view/theme';
import { requestFor, sampleMarks } from '../fitting';
import { Frame, InPlane, InSpace, mark, matrix, seenAt, tex, useHandles } from '../kit';
import type { Lesson } from '../lesson';

const normalOf = (plane: Matrix): Matrix => wrap(3, 1, Float64Array.from(axisOf(plane)));

const imageOf = (reducer: Nested, colour: string): SampledCurve =>
  linspace(-1.56, 1.56, 61).map((angle) => ({
    point: nested.reconstruct(reducer, lineAt(angle)),
    time: 1,
    colour,
  }));

function Embedding({ withOffset = false }) {
  const { first, second, third } = useInks();
  const [{ z, a }, editing] = useHandles({ z: lineAt(inRadians(25)), a: seenAt(0.15, 0.8, 2) });
  const [offsetNorm, setOffsetNorm] = useState(withOffset ? 0.6 : 0);
  const reducer = { a, offset: { b: scaled(normalOf(a), offsetNorm), reference: lineAt(0) } };
  const line = nested.reconstruct(reducer, z);
  const marks = [mark('a', a, third, { symbol: 'A', handle: 'The plane A' }), mark('line', line, second)];
  return (
    <Frame
      formulas={[
        tex`\third{A}\,\first{z}${withOffset ? ' + B' : ''} \text{ spans } \second{${matrix(toRows(line))}}`,
        ...(withOffset
          ? [tex`\lVert B \rVert = ${offsetNorm.toFixed(2)}`]
          : [tex`\third{A} = ${matrix(toRows(a))}`]),
      ]}
      controls={
        withOffset && (
          <Slider
            label="Offset B"
            min={0}
            max={2}
            step={0.05}
            value={offsetNorm}
            text={offsetNorm.toFixed(2)}
            onChange={setOffsetNorm}
          />
        )
      }
    >
      <InPlane
        picture={{
          marks: [mark('z', z, first, { symbol: 'z', handle: 'The line z' })],
          curves: [],
          summary: 'A line of G(1,2).',
        }}
        editing={editing}
      />
      <InSpace
        picture={{
          marks,
          curves: [imageOf(reducer, third)],
          summary: 'That line and all of G(1,2), placed in space.',
        }}
        editing={editing}
      />
    </Frame>
  );
}

const CLOUD = simulate('lines3d', { count: 9, length: 2.2, noise: 0.14 });
const BEST = reduce(requestFor(CLOUD, { to: 2 }));

function ChoosePlane() {
  const { third } = useInks();
  const [{ a }, editing] = useHandles({ a: seenAt(0.45, -0.6, 2) });
  const samples = sampleMarks(CLOUD, useColouring(CLOUD, 'time')).map((sample) => ({
    sample,
    image: nested.reconstruct({ a }, nested.project({ a }, sample.point)),
  }));
  const loss = average(samples.map(({ sample, image }) => projectionDistance(sample.point, image) ** 2));
  const marks = [
    ...samples.map(({ sample, image }) => ({ ...sample, residual: pathBetween(sample.point, image) })),
    mark('a', a, third, { symbol: 'A', handle: 'The plane A' }),
  ];
  return (
    <Frame
      formulas={[
        tex`\third{\text{your loss}} = ${loss.toFixed(4)}`,
        tex`\text{the best} = ${BEST.loss.toFixed(4)}`,
      ]}
      goal={{
        gap: loss / BEST.loss - 1.15,
        explanation:
          'Your plane is now close to the span of the top two eigenvectors, which the workspace finds with no search at all.',
      }}
    >
      <InSpace
        picture={{
          marks,
          curves: [imageOf({ a }, third)],
          bare: true,
          summary: 'Simulated lines, and their projections onto a plane.',
        }}
        editing={editing}
      />
    </Frame>
  );
}

function NestedVersusPga() {
  const [noise, setNoise] = useState(0.3);
  const rows = useMemo(
    () => runStudy(sequence, requestFor(simulate('embedded', { count: 40, noise }))),
    [noise],
  );
  const plots = useMemo(
    () =>
      (['r2', 'varianceRatio'] as const).map((measure) =>
        variancePlot(rows, measure, { label: 'dimension', whole: true }, ({ dimension }) => dimension),
      ),
    [rows],
  );
  const atTwo = rows.filter(({ dimension }) => dimension === 2);
  return (
    <Frame
      formulas={atTwo.map(
        ({ method, r2 }) => tex`\text{${method}, in 2 dimensions: } R^2 = ${(r2 ?? 0).toFixed(2)}`,
      )}
      controls={
        <Slider
          label="Noise"
          min={0}
          max={1.2}
          step={0.05}
          value={noise}
          text={degrees(noise, 0)}
          onChange={setNoise}
        />
      }
    >
      {plots.map((plot) => (
        <Figure
          key={plot.y.label}
          plot={plot}
          summary={`${plot.y.label} against dimension, for both methods.`}
          fill
        />
      ))}
    </Frame>
  );
}

export const nesting: Lesson = {
  slug: 'nesting',
  title: 'Nesting',
  blurb: 'Small Grassmannians inside large ones, and how to choose one.',
  workspace: { data: 'cone', mode: 'reduce', settings: { offset: true } },
  parts: [
    'Principal component analysis replaces points in a large flat space by points in a small flat one. We would like the same for subspaces: to replace points of a large Grassmannian by points of a *small Grassmannian*, where everything that we have learnt still applies. First we need to know how one fits inside another.',
    '# A recipe',
    'Think of a globe. Rotations can take any point of it to any other, so the whole sphere is just the places where one point can be sent. A space like that is called *homogeneous*. Now keep only the rotations about the polar axis. They are a copy of the rotations of a plane, sitting among the rotations of space, and they send a point of the equator round the equator. A set of motions that can be combined and undone is called a *group*, and the small group inside the large one has traced a circle inside the sphere.',
    tex`That is Yang and Vemuri’s recipe: *put one group of motions inside another, and the spaces that they sweep out nest too.* Grassmannians are homogeneous as well, since rotations can take any subspace to any other. So put the rotations of $m$ dimensions inside those of $n$. This means choosing where the $m$ dimensions lie, by an $n \times m$ basis $\third{A}$. Then a subspace $\first{z}$ of the small space becomes $\third{A}\first{z}$ in the large one.`,
    {
      Draw: Embedding,
      caption:
        'Turn the {first|line} in its own small world, and see its {second|copy} in space. Tilt the {third|plane} by its normal to nest it another way.',
    },
    tex`The copy is a [nested Grassmannian], and it is faithful: every angle and every geodesic is kept. To go the other way, take the shadow $\third{A}^{\mathsf T}X$ of a large subspace $X$. Going down and back up gives the *reconstruction* of $X$, the nearest that the small space can come to it.`,
    '# Off the equator',
    tex`The rotations about the pole sweep out more than the equator. Start from another point, and they trace a circle of latitude. For subspaces this is the [offset] $B$, which lifts every line out of the plane by the same amount.`,
    {
      Draw: () => <Embedding withOffset />,
      caption:
        'Raise the offset, and the plane of lines closes into a cone. Turn the {first|line} right round to find its seam.',
    },
    tex`A cone can follow data that bends. The seam is the price. As $\first{z}$ and $-\first{z}$ are one line, they must not be lifted to two different ones, so we always use the sign that is nearer the middle of the data.`,
    '# Choosing the best one',
    tex`The best $\third{A}$ has the least [loss]: the mean squared distance from each sample to its reconstruction. With the projection distance and no offset, there is nothing to search for. The answer is the top $m$ eigenvectors of $\sum X_i X_i^{\mathsf T}$, just as in principal component analysis.`,
    'The older rival is principal geodesic analysis, or [PGA]. It takes the log of every sample at the Fréchet mean, which flattens the space, and finds principal components there. Its result is a list of scores, not a subspace.',
    {
      Draw: NestedVersusPga,
      caption:
        'Simulated lines near a copy of $G(1,3)$ inside $G(1,10)$, reduced by both methods. Add noise, and compare the two plots.',
    },
    'The first plot is $R^2$, which asks how near the reconstructions come. The second is the [variance ratio], which asks only how spread out the reduced samples are. Taking shadows can spread samples apart without bringing them any nearer the truth, so the second measure flatters nesting as the noise grows. When two methods are compared, check that they are measured alike.',
    {
      Draw: ChoosePlane,
      challenge: true,
      caption: 'Tilt the {third|plane} by its normal until your loss is within 15% of the best.',
    },
  ],
};
