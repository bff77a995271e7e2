import { useMemo, useState } from 'react';
import type { Dataset } from '../../../datasets/dataset';
import { withSpecimenMoved } from '../../../datasets/edit';
import { distance } from '../../../geometry/angles';
import { geodesic, log } from '../../../geometry/geodesic';
import { curveAt, geodesicCurve } from '../../../regression/curves/curve';
import { simulate } from '../../../simulation/builtin';
import { inRadians, total } from '../../../support/numbers';
import { Segmented, Slider, Toggle } from '../../controls/fields';
import { lineAt } from '../../scenes/axes';
import { angleChart } from '../../scenes/charts';
import { curvesOf, sampleCurve } from '../../scenes/curves';
import { FlatScene } from '../../scenes/FlatScene';
import type { Editing } from '../../scenes/picture';
import { useColouring } from '../../view/colouring';
import { useInks } from '../../view/theme';
import { sampleMarks, useFit } from '../fitting';
import { deg, Frame, InSpace, mark, seenAt, tex, useHandles } from '../kit';
import type { Lesson } from '../lesson';

const ANGLES = angleChart('time', [0, 10]);
const [LINES_2D, LINES_3D] = [
  simulate('lines2d', { count: 10, length: 0.9, noise: 0.13 }),
  simulate('lines3d', { count: 9, length: 1.1, noise: 0.2 }),
];

function ByHand({ dataset, challenge = false }: { dataset: Dataset; challenge?: boolean }) {
  const { ink, third } = useInks();
  const flat = dataset.rows === 2;
  const [ends, editing] = useHandles(
    flat
      ? { start: lineAt(inRadians(80)), end: lineAt(inRadians(60)) }
      : { start: seenAt(-0.4, 0.3), end: seenAt(0.4, 0.35) },
  );
  const [revealed, setRevealed] = useState(false);
  const colouring = useColouring(dataset, 'time');
  const best = useFit(dataset);
  const curve = geodesicCurve(geodesic(ends.start, log(ends.start, ends.end)), 0, 10);
  const samples = sampleMarks(dataset, colouring, curve);
  const sse = total(samples.map(({ point }, i) => distance(point, curveAt(curve, best.r[i])) ** 2));
  const picture = {
    marks: [
      ...samples,
      mark('start', ends.start, third, { time: 0, handle: 'The start of your geodesic' }),
      mark('end', ends.end, third, { handle: 'Its end' }),
    ],
    curves: curvesOf(curve, colouring).curves,
    truth: revealed ? sampleCurve(best.curve, [0, 10], { at: () => ink }) : undefined,
    summary: 'Simulated lines, and a geodesic to place among them.',
  };
  return (
    <Frame
      formulas={[
        tex`\third{\text{your}}\ \mathrm{SSE} = ${sse.toFixed(3)}`,
        ...(revealed || challenge ? [tex`\text{the solver's} = ${best.sse.toFixed(3)}`] : []),
      ]}
      controls={
        !challenge && <Toggle label="Show the solver’s fit, dashed" value={revealed} onChange={setRevealed} />
      }
      goal={
        challenge
          ? {
              gap: sse / best.sse - 1.1,
              explanation: `The solver needed ${best.iterations} steps. How many did you?`,
            }
          : undefined
      }
    >
      {flat ? (
        <FlatScene picture={picture} editing={editing} makeChart={ANGLES} />
      ) : (
        <InSpace picture={picture} editing={editing} />
      )}
    </Frame>
  );
}

function DragSamples() {
  const [dataset, setDataset] = useState(LINES_3D);
  const colouring = useColouring(dataset, 'time');
  const { curve, sse, r2 } = useFit(dataset);
  const editing: Editing = { move: (id, point) => setDataset((now) => withSpecimenMoved(now, id, point)) };
  const marks = sampleMarks(dataset, colouring, curve).map((sample, i) =>
    i === 1 || i === 4 ? { ...sample, handle: i === 1 ? 'The last sample' : 'A middle sample' } : sample,
  );
  return (
    <Frame
      formulas={[
        tex`\mathrm{SSE} = ${sse.toFixed(3)}`,
        tex`R^2 = 1 - \frac{\mathrm{SSE}}{\sum d^2(\text{mean}, Y_i)} = ${(r2 ?? 0).toFixed(2)}`,
      ]}
    >
      <InSpace
        picture={{
          marks,
          curves: curvesOf(curve, colouring).curves,
          summary: 'Simulated lines in space, and the geodesic fitted to them.',
        }}
        editing={editing}
      />
    </Frame>
  );
}

function Outliers() {
  const { ink } = useInks();
  const [share, setShare] = useState(0.25);
  const [model, setModel] = useState<'geodesic' | 'ransac'>('geodesic');
  const dataset = useMemo(
    () => simulate('lines3d', { count: 24, length: 1.2, noise: 0.06, outliers: share }),
    [share],
  );
  const colouring = useColouring(dataset, 'time');
  const { curve, outliers } = useFit(dataset, model);
  const { truth = curve } = dataset;
  const marks = sampleMarks(dataset, colouring).map((sample) =>
    outliers?.ids.includes(sample.id) ? { ...sample, kind: 'outlier' as const } : sample,
  );
  const maxError = Math.max(...[0, 5, 10].map((r) => distance(curveAt(curve, r), curveAt(truth, r))));
  return (
    <Frame
      formulas={[tex`\text{the fit misses the dashed truth by up to } ${deg(maxError, 1)}`]}
      controls={
        <>
          <Slider
            label="Outliers"
            min={0}
            max={0.4}
            step={0.05}
            value={share}
            text={`${Math.round(100 * share)}%`}
            onChange={setShare}
          />
          <Segmented
            label="Method"
            value={model}
            options={[
              { value: 'geodesic', label: 'Least squares' },
              { value: 'ransac', label: 'RANSAC' },
            ]}
            onChange={setModel}
          />
        </>
      }
    >
      <InSpace
        picture={{
          marks,
          curves: curvesOf(curve, colouring).curves,
          truth: sampleCurve(truth, [0, 10], { at: () => ink }),
          bare: true,
          summary: 'Simulated lines with outliers, the fit, and the true geodesic.',
        }}
      />
    </Frame>
  );
}

export const regression: Lesson = {
  slug: 'regression',
  title: 'Regression',
  blurb: 'Fit a geodesic by hand, then watch the solver beat you.',
  workspace: { data: 'lines3d', settings: { model: 'ransac' } },
  parts: [
    'Here is the problem that this whole app exists for. Each sample is a subspace $Y_i$, and comes with a number $t_i$: an age, a speed, a time. That number is the [covariate]. Does the subspace change with it, and how?',
    'For ordinary numbers you would fit a straight line, choosing its intercept and slope so that the squared errors add up to as little as possible. We now have every part needed to say the same for subspaces. The intercept is a starting subspace $X$. The slope is a tangent vector $V$. The straight line is the geodesic $\\exp_X(tV)$.',
    'Each sample’s [residual] is its distance from the point that the geodesic has reached *at that sample’s own time*. That is not always the nearest point of the curve. Adding up their squares gives the sum of squared errors, or [SSE].',
    {
      Draw: () => <ByHand dataset={LINES_2D} />,
      caption:
        'Simulated lines in the plane, by angle and time. Drag the two {third|ends} to make the SSE as small as you can. Then show the solver’s fit.',
    },
    'In $G(1,2)$ this is just ordinary regression on the angle, apart from the seam: a fit may leave at the top of the chart and come back in at the bottom. In any larger Grassmannian there is no such chart, and no formula. The solver starts from a guess and improves it, so quickly that it can keep up with your hand.',
    {
      Draw: DragSamples,
      caption:
        'Lines in space, coloured by time. Drag a ringed sample. Compare how far the last one moves the fit with how far the middle one does.',
    },
    'As in ordinary regression, a sample at the end moves the fit more than one in the middle. And as there, [R²] says how much the trend explains. It compares the SSE with what you would get by ignoring the covariate and always answering with the Fréchet mean.',
    'A large $R^2$ is not yet evidence. With few samples, some geodesic will fit well by luck. The workspace checks this by flipping each sample to the other side of the mean at random, many times over: if flipped data often shows as strong a trend, there is no evidence of one.',
    '# Outliers',
    'Squaring a residual makes a distant sample count for a great deal. A few mistakes in the data can drag the whole fit towards themselves. Random sample consensus, or [RANSAC], resists them by a vote. It draws geodesics through many pairs of samples, keeps the one that most of the others lie close to, and refits on those alone.',
    {
      Draw: Outliers,
      caption:
        'The dashed curve is the truth that these lines were simulated from. Switch to RANSAC; crosses mark the samples that it sets aside.',
    },
    'That resistance has a price. RANSAC assumes that most samples are right, and a sample that disagrees may be the most interesting one that you have. Look at what it sets aside before you believe the rest.',
    {
      Draw: () => <ByHand dataset={LINES_3D} challenge />,
      challenge: true,
      caption:
        'Fit these lines in space by hand, to within 10% of the solver’s SSE. The darkest samples come first.',
    },
  ],
};
