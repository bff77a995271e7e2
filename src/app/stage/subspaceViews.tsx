import { useMemo } from 'react';
import { embedOne } from '../../analysis/samples/embedding';
import { requestOf } from '../../analysis/settings/request';
import { MOST_MARKS } from '../../figures/specs';
import { frechetMean } from '../../geometry/mean';
import { samplesOf } from '../../geometry/samples';
import type { Matrix } from '../../linalg/matrix';
import { rangeOf } from '../../regression/curves/curve';
import { attempt } from '../../support/errors';
import { evenIndices } from '../../support/numbers';
import { axisOf, facing } from '../scenes/axes';
import { angleChart, circleChart, discChart, linesChart } from '../scenes/charts';
import { FlatScene } from '../scenes/FlatScene';
import type { SceneProps } from '../scenes/picture';
import { hasWebGL, Sphere } from '../scenes/Sphere';
import type { FitAnalysis, ReduceAnalysis } from '../state/analysis';
import type { WorkRequest } from '../state/request';
import { editingOf } from './editing';
import { useFitPicture, useNestedPicture, useReducedPicture } from './pictures';

/** A flat map about the mean of some points. */
function Disc({ about, ...props }: SceneProps & { about: Matrix[] }) {
  const makeChart = useMemo(() => {
    const mean = frechetMean(samplesOf(about));
    return discChart(facing(axisOf(mean), [0.1, 0, 1]), mean.cols);
  }, [about]);
  return <FlatScene {...props} makeChart={makeChart} />;
}

/** It is centred on the samples before any edits: a map that followed their mean would slide under a drag. */
function DataDisc({ request, ...props }: SceneProps & { request: WorkRequest }) {
  const { unedited } = request;
  const about = useMemo(() => {
    const plain = requestOf(unedited, 'fit', { space: 'subspace' });
    return evenIndices(unedited.count, MOST_MARKS).flatMap((i) => attempt(() => embedOne(plain, i)) ?? []);
  }, [unedited]);
  return <Disc {...props} about={about} />;
}

const [spiralChart, plainLinesChart] = [linesChart(true), linesChart(false)];

const useFitScene = (analysis: FitAnalysis): SceneProps => ({
  picture: useFitPicture(analysis),
  editing: editingOf(analysis),
});

export const LinesView = ({ analysis }: { analysis: FitAnalysis }) => (
  <FlatScene {...useFitScene(analysis)} makeChart={spiralChart} />
);
export const CircleView = ({ analysis }: { analysis: FitAnalysis }) => (
  <FlatScene {...useFitScene(analysis)} makeChart={circleChart} />
);
export const SphereView = ({ analysis }: { analysis: FitAnalysis }) => <Sphere {...useFitScene(analysis)} />;
export const DiscView = ({ analysis }: { analysis: FitAnalysis }) => (
  <DataDisc {...useFitScene(analysis)} request={analysis.request} />
);

export function AngleView({ analysis }: { analysis: FitAnalysis }) {
  const { by } = analysis.result;
  const [low, high] = rangeOf(analysis.result.curve);
  const makeChart = useMemo(() => angleChart(by, [low, high]), [by, low, high]);
  return <FlatScene {...useFitScene(analysis)} makeChart={makeChart} />;
}

/** Reduced samples, drawn as the lines or planes that they are. */
export function ReducedView({ analysis }: { analysis: ReduceAnalysis }) {
  const picture = useReducedPicture(analysis);
  const points = useMemo(() => picture.marks.map(({ point }) => point), [picture]);
  if (analysis.result.m === 2) return <FlatScene picture={picture} makeChart={plainLinesChart} />;
  return hasWebGL() ? <Sphere picture={picture} /> : <Disc picture={picture} about={points} />;
}

const nestedView = (Scene: typeof DataDisc) =>
  function NestedView({ analysis }: { analysis: ReduceAnalysis }) {
    return (
      <div className="pair">
        <Scene
          picture={useNestedPicture(analysis)}
          editing={editingOf(analysis)}
          request={analysis.request}
        />
        {analysis.request.settings.method === 'nested' && (
          <figure className="aside">
            <ReducedView analysis={analysis} />
            <figcaption>The same lines in G(1,2)</figcaption>
          </figure>
        )}
      </div>
    );
  };

export const NestedSphereView = nestedView(Sphere);
export const NestedDiscView = nestedView(DataDisc);
