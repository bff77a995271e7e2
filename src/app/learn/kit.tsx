import { useState, type ReactNode } from 'react';
import { geodesic, log, type Geodesic } from '../../geometry/geodesic';
import type { Matrix } from '../../linalg/matrix';
import { geodesicCurve } from '../../regression/curves/curve';
import { inDegrees } from '../../support/numbers';
import {
  perpendicularBasis,
  directionOf,
  FIRST_VIEW,
  combine3,
  normalized,
  pointWithAxis,
} from '../scenes/axes';
import { circleChart, discChart, linesChart } from '../scenes/charts';
import { sampleCurve } from '../scenes/curves';
import { FlatScene } from '../scenes/FlatScene';
import type { Editing, Mark, SampledCurve, SceneProps } from '../scenes/picture';
import { hasWebGL, Sphere } from '../scenes/Sphere';
import { Formula, Text } from './Text';

// The building blocks of the lessons' figures. They use the same scenes and mathematics as the workspace.

export const tex = String.raw;

/** An angle in TeX. */
export const deg = (angle: number, decimals = 0): string => `${inDegrees(angle).toFixed(decimals)}^\\circ`;

/** A number in TeX, as wide when positive as when negative, so that formulas do not jump. */
export const num = (value: number, decimals = 2): string => {
  const text = Math.abs(value).toFixed(decimals);
  return value < 0 && Number(text) > 0 ? `-${text}` : `\\phantom{-}${text}`;
};

export const matrix = (rows: number[][]): string =>
  tex`\begin{pmatrix}${rows.map((row) => row.map((value) => num(value)).join('&')).join('\\\\')}\end{pmatrix}`;

export const EYE = directionOf(...FIRST_VIEW);

/**
 * The line (or, with p = 2, the plane) whose axis appears at (x, y) in the initial view, in units of the sphere's
 * radius.
 */
export function seenAt(x: number, y: number, p = 1): Matrix {
  const [right, up] = perpendicularBasis(EYE);
  return pointWithAxis(
    normalized(combine3(combine3(right, x, up, y), 1, EYE, Math.sqrt(Math.max(0, 1 - x * x - y * y)))),
    p,
  );
}

/** Subspaces that the reader can move, by name. */
export function useHandles<Name extends string>(
  first: Record<Name, Matrix>,
): [Record<Name, Matrix>, Editing] {
  const [points, setPoints] = useState(first);
  return [points, { move: (id, point) => setPoints((now) => (id in now ? { ...now, [id]: point } : now)) }];
}

export const mark = (id: string, point: Matrix, colour: string, rest: Partial<Mark> = {}): Mark => ({
  id,
  point,
  colour,
  time: 1,
  ...rest,
});

export const curveAlong = (path: Geodesic, colour: string): SampledCurve =>
  sampleCurve(geodesicCurve(path, 0, 1), [0, 1], { at: () => colour })[0];

export const arcBetween = (x: Matrix, y: Matrix, colour: string): SampledCurve =>
  curveAlong(geodesic(x, log(x, y)), colour).map((sample) => ({ ...sample, time: 1 }));

const [LINES, DISCS] = [linesChart(false), [discChart(EYE, 1), discChart(EYE, 2)]];

export const InPlane = (props: SceneProps) => <FlatScene {...props} makeChart={LINES} />;

export const OnCircle = (props: SceneProps) => <FlatScene {...props} makeChart={circleChart} />;

export const OnDisc = (props: SceneProps) => (
  <FlatScene
    {...props}
    makeChart={DISCS[(props.picture.marks.find(({ handle }) => handle)?.point.cols ?? 1) - 1]}
  />
);

export const InSpace = (props: SceneProps) => (hasWebGL() ? <Sphere {...props} /> : <OnDisc {...props} />);

export interface Goal {
  /** How far the figure is from solved; it is solved at 0 or less. */
  gap: number;
  /** The explanation that is shown once it is solved. */
  explanation: string;
}

function GoalStatus({ gap, explanation }: Goal) {
  const [solved, setSolved] = useState(false);
  if (gap <= 0 && !solved) setSolved(true);
  return (
    <p className="goal" role="status" data-solved={solved} data-gap={gap}>
      {solved ? (
        <>
          <b>Solved.</b> <Text>{explanation}</Text>
        </>
      ) : (
        'Not solved yet.'
      )}
    </p>
  );
}

interface FrameProps {
  /** One scene, or several side by side. */
  children: ReactNode;
  /** Formulas in TeX, with the figure's current numbers. */
  formulas: string[];
  controls?: ReactNode;
  goal?: Goal;
}

/** The picture first, then its controls, then the formulas. */
export function Frame({ children, formulas, controls, goal }: FrameProps) {
  return (
    <>
      <div className="scenes">{children}</div>
      {controls && <div className="knobs">{controls}</div>}
      <div className="formulas">
        {formulas.map((formula, k) => (
          <Formula key={k} tex={formula} display />
        ))}
      </div>
      {goal && <GoalStatus {...goal} />}
    </>
  );
}
