import { useState } from 'react';
import { regressionData } from '../../../analysis/fitting/regression';
import { convergence } from '../../../analysis/studies/convergence';
import { runStudy } from '../../../analysis/studies/study';
import {
  geodesic,
  log,
  pointAt,
  reparametrize,
  stepGeodesic,
  type Geodesic,
} from '../../../geometry/geodesic';
import { sampleAt } from '../../../geometry/samples';
import { columns, copy, norm, scaled, type Matrix } from '../../../linalg/matrix';
import { geodesicCurve } from '../../../regression/curves/curve';
import { energyOf, normalizeCovariate } from '../../../regression/solvers/problem';
import { adjointGradient } from '../../../regression/solvers/shooting';
import { simulate } from '../../../simulation/builtin';
import { linspace } from '../../../support/numbers';
import { Slider } from '../../controls/fields';
import { curvesOf, iterateAt } from '../../scenes/curves';
import { Figure } from '../../scenes/Figure';
import type { Picture } from '../../scenes/picture';
import { useColouring } from '../../view/colouring';
import { useInks } from '../../view/theme';
import { requestFor, sampleMarks } from '../fitting';
import { Frame, InSpace, mark, seenAt, curveAlong, tex, useHandles } from '../kit';
import type { Lesson } from '../lesson';

const DATA = simulate('lines3d', { count: 6, length: 1.5, noise: 0.14 });
const { samples, r } = regressionData(requestFor(DATA));
const PROBLEM = { samples, t: normalizeCovariate(r).t, penalty: 0 };
const ENDS = { start: seenAt(-0.6, -0.1), end: seenAt(0.55, -0.05) };
const GUESS = geodesic(ENDS.start, log(ENDS.start, ENDS.end));
const curveOf = (path: Geodesic) => geodesicCurve(path, 0, 10);

function usePicture(path: Geodesic, summary: string): Picture {
  const colouring = useColouring(DATA, 'time');
  return {
    marks: sampleMarks(DATA, colouring, curveOf(path)),
    curves: curvesOf(curveOf(path), colouring).curves,
    bare: true,
    surface: true,
    summary,
  };
}

function Forward() {
  const { first, third } = useInks();
  const [ends, editing] = useHandles(ENDS);
  const path = geodesic(ends.start, log(ends.start, ends.end));
  const picture = usePicture(path, 'A guess at the geodesic, with its residuals.');
  const handles = [
    mark('start', ends.start, first, { symbol: 'X', handle: 'The start' }),
    mark('end', ends.end, third, { handle: 'Where it lands' }),
  ];
  return (
    <Frame
      formulas={[
        tex`E(\first{X}, \third{V}) = \textstyle\sum d^2\big(\exp_{\first{X}}(t_i \third{V}),\ Y_i\big) = ${energyOf(PROBLEM, path).toFixed(3)}`,
      ]}
    >
      <InSpace
        picture={{
          ...picture,
          marks: [...picture.marks, ...handles],
          arrows: [{ point: ends.start, tangent: scaled(path.v, 0.4), colour: third }],
        }}
        editing={editing}
      />
    </Frame>
  );
}

/** The adjoint λ₁ after each jump, recorded from the solver's backward pass. */
const JUMPS: { sample: number; lambda: Matrix }[] = [];
const GRADIENT = adjointGradient(PROBLEM, GUESS, (sample, lambda) =>
  JUMPS.push({ sample, lambda: copy(lambda) }),
);

function Backward() {
  const { second, third, soft } = useInks();
  const [count, setCount] = useState(3);
  const picture = usePicture(GUESS, 'The samples’ pulls, gathered from the last to the first.');
  const { sample, lambda } = JUMPS[count - 1];
  const time = PROBLEM.t[sample];
  const here = pointAt(GUESS, time);
  const residual = log(here, sampleAt(samples, sample));
  const arrows = [
    { point: here, tangent: scaled(lambda, 0.1), colour: second },
    { point: here, tangent: residual, colour: third },
  ];
  return (
    <Frame
      formulas={[
        tex`t = ${time.toFixed(2)}`,
        tex`\second{\lambda_1} \leftarrow \second{\lambda_1} + 2\,\third{\log Y_i}`,
        tex`\lVert \second{\lambda_1} \rVert = ${norm(lambda).toFixed(2)}`,
      ]}
      controls={
        <Slider
          label="Samples passed, going back"
          min={1}
          max={JUMPS.length}
          step={1}
          value={count}
          onChange={setCount}
        />
      }
    >
      <InSpace
        picture={{
          ...picture,
          arrows,
          curves: [curveAlong(GUESS, soft), curveAlong(reparametrize(GUESS, time, 1), second)],
        }}
      />
    </Frame>
  );
}

const afterStep = (size: number) =>
  stepGeodesic(GUESS, scaled(columns(GRADIENT, 0, 1), -size), scaled(columns(GRADIENT, 1, 1), -size));
const ENERGY_BY_STEP_SIZE = linspace(0, 0.16, 81).map((x) => ({ x, y: energyOf(PROBLEM, afterStep(x)) }));

function Step() {
  const [size, setSize] = useState(0);
  const energy = energyOf(PROBLEM, afterStep(size));
  return (
    <Frame
      formulas={[tex`E = ${energy.toFixed(3)}`]}
      controls={
        <Slider
          label="Step size"
          min={0}
          max={0.16}
          step={0.002}
          value={size}
          text={size.toFixed(3)}
          onChange={setSize}
        />
      }
      goal={{
        gap: energy / Math.min(...ENERGY_BY_STEP_SIZE.map(({ y }) => y)) - 1.05,
        explanation:
          'You have done a line search. Even the best step leaves the fit short, because straight downhill is not straight towards the bottom.',
      }}
    >
      <InSpace picture={usePicture(afterStep(size), 'The guess after one step downhill.')} />
    </Frame>
  );
}

const [NEWTON, SHOOTING] = runStudy(convergence, requestFor(DATA));
const ENERGIES = {
  x: { label: 'step', whole: true },
  y: { label: 'energy', zero: true },
  series: [SHOOTING, NEWTON].map(({ steps }, k) => ({
    name: k === 0 ? 'Shooting' : 'Gauss–Newton',
    points: steps.map(({ energy }, x) => ({ x, y: energy })),
  })),
};

function Repeat() {
  const [step, setStep] = useState(0);
  const path = iterateAt(SHOOTING, step);
  const energy = energyOf(PROBLEM, path);
  return (
    <Frame
      formulas={[tex`E = ${energy.toFixed(4)}`]}
      controls={
        <Slider
          label="Steps taken"
          min={0}
          max={SHOOTING.steps.length - 1}
          step={0.25}
          value={step}
          text={String(Math.floor(step))}
          onChange={setStep}
        />
      }
    >
      <InSpace picture={usePicture(path, 'The geodesic after some steps of shooting.')} />
      <Figure
        plot={ENERGIES}
        marker={{ x: step, y: energy }}
        summary="The energy after each step of the two solvers."
        fill
      />
    </Frame>
  );
}

export const shooting: Lesson = {
  slug: 'shooting',
  title: 'Shooting',
  blurb: 'Forward, backward, and the jumps: how the fit is found.',
  workspace: { data: 'lines3d', settings: { solver: 'shooting' } },
  parts: [
    'When you fitted a geodesic by hand, you looked at the residuals and moved the ends the way that they seemed to pull. The paper behind this app, *Geodesic regression on the Grassmannian* by Hong and colleagues (2014), turns that into its Algorithm 1. It works like a gunner: fire, see how the shot missed, correct the aim, and fire again.',
    '# Forward',
    tex`The whole geodesic is fixed by how it begins: a start $\first{X}$ and a velocity $\third{V}$. The forward pass follows it from time 0 to time 1 in small steps. Its score is the [energy] $E$, which here is just the sum of squared residuals.`,
    {
      Draw: Forward,
      caption:
        'Six simulated lines and a poor guess. Move its {first|start}, or {third|where it lands}, and notice that every residual changes at once.',
    },
    tex`We want the gradient of $E$ in $\first{X}$ and $\third{V}$, since a step against it lowers $E$ fastest. We could nudge each coordinate in turn and shoot again, but a video’s subspace has hundreds of thousands of coordinates. There is a way to get all of them from one more pass.`,
    '# Backward, with jumps',
    tex`Each sample pulls on the geodesic like a spring, along the log from the curve to that sample. But it pulls at its own time, and we can only act at time 0. So we walk *back* from the end, gathering the pulls as we go, and carrying the running total along the curve. That total is the [adjoint] $\second{\lambda_1}$.`,
    {
      Draw: Backward,
      caption:
        'Walk back from the last sample to the first. At each one, its {third|pull} is added to the {second|running total}, which is drawn at a smaller scale.',
    },
    tex`Between samples the adjoint changes smoothly, as the curvature turns it. At each sample it *jumps* by twice that sample’s pull, twice because the slope of $d^2$ is $2d$.`,
    tex`A second total, $\lambda_2$, adds up $\second{\lambda_1}$ over the time that it has been carried. Think of the geodesic as a rod held at its start. Then $\second{\lambda_1}$ is the net force on the rod, and $\lambda_2$ is the torque: a late sample has a long lever. On arriving at time 0, the force says how to move $\first{X}$ and the torque says how to change $\third{V}$.`,
    '# Step, and repeat',
    tex`Moving downhill takes one more piece of care, the paper’s Algorithm 2. The start moves by exp. But then the velocity is attached to a point that we have left, so it is brought along by parallel transport. If the energy has not fallen, the step was too long, and we try a shorter one. Then we shoot again.`,
    {
      Draw: Repeat,
      caption: 'The real solver, from a geodesic that stands still at the mean. Drag through its steps.',
    },
    `On these samples shooting takes ${SHOOTING.steps.length - 1} steps. The workspace’s usual solver, [Gauss–Newton], takes ${NEWTON.steps.length - 1}. It uses the curvature of the Grassmannian to work out how far to go as well as which way. Both arrive at the same geodesic.`,
    {
      Draw: Step,
      challenge: true,
      caption:
        'The gradient has been found for the poor guess. Choose the step size that lowers the energy most.',
    },
  ],
};
