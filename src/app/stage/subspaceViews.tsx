import { useMemo, useState } from 'react';
import { frechetMean } from '../../geometry/mean';
import { samplesOf } from '../../geometry/samples';
import { rangeOf } from '../../regression/curve';
import { axisOf, facing } from '../scenes/axes';
import { angleChart, circleChart, discChart, linesChart } from '../scenes/charts';
import { FlatScene } from '../scenes/FlatScene';
import type { SceneProps } from '../scenes/picture';
import { hasWebGL, Sphere } from '../scenes/Sphere';
import type { FitAnswer, ReduceAnswer } from '../state/analysis';
import { editingOf } from './editing';
import { useFitPicture, useNestedPicture, useReducedPicture } from './pictures';

/** Centred on the samples as they first appear: a map that followed their mean would slide under a drag. */
function Disc(props: SceneProps) {
  const [makeChart] = useState(() => {
    const mean = frechetMean(samplesOf(props.picture.marks.map(({ point }) => point)));
    return discChart(facing(axisOf(mean), [0.1, 0, 1]), mean.cols);
  });
  return <FlatScene {...props} makeChart={makeChart} />;
}

const [spiralChart, plainLinesChart] = [linesChart(true), linesChart(false)];

const useFitScene = (answer: FitAnswer): SceneProps => ({
  picture: useFitPicture(answer),
  editing: editingOf(answer),
});

export const LinesView = ({ answer }: { answer: FitAnswer }) => (
  <FlatScene {...useFitScene(answer)} makeChart={spiralChart} />
);
export const CircleView = ({ answer }: { answer: FitAnswer }) => (
  <FlatScene {...useFitScene(answer)} makeChart={circleChart} />
);
export const SphereView = ({ answer }: { answer: FitAnswer }) => <Sphere {...useFitScene(answer)} />;
export const DiscView = ({ answer }: { answer: FitAnswer }) => <Disc {...useFitScene(answer)} />;

export function AngleView({ answer }: { answer: FitAnswer }) {
  const { by = '' } = answer.request.settings;
  const [low, high] = rangeOf(answer.result.curve);
  const makeChart = useMemo(() => angleChart(by, [low, high]), [by, low, high]);
  return <FlatScene {...useFitScene(answer)} makeChart={makeChart} />;
}

/** Reduced samples, drawn as the lines or planes that they are. */
export function ReducedView({ answer }: { answer: ReduceAnswer }) {
  const picture = useReducedPicture(answer);
  if (answer.result.m === 2) return <FlatScene picture={picture} makeChart={plainLinesChart} />;
  return hasWebGL() ? <Sphere picture={picture} /> : <Disc picture={picture} />;
}

const nestedView = (Scene: typeof Sphere) =>
  function NestedView({ answer }: { answer: ReduceAnswer }) {
    return (
      <div className="pair">
        <Scene picture={useNestedPicture(answer)} editing={editingOf(answer)} />
        {answer.request.settings.method === 'nested' && (
          <figure className="aside">
            <ReducedView answer={answer} />
            <figcaption>The same lines in G(1,2)</figcaption>
          </figure>
        )}
      </div>
    );
  };

export const NestedSphereView = nestedView(Sphere);
export const NestedDiscView = nestedView(Disc);
