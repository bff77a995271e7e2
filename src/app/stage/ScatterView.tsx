import { useMemo, useState, type KeyboardEvent } from 'react';
import { sampleAt } from '../../geometry/samples';
import type { Matrix } from '../../linalg/matrix';
import { reconstruct } from '../../reduction/methods';
import { degrees, figure } from '../../support/words';
import { FlatScene } from '../scenes/FlatScene';
import { Shape, ShapeScene } from '../scenes/ShapeScene';
import type { ReduceAnswer } from '../state/analysis';
import { select, useFocus } from '../state/view';
import { fromScores, useReducedPicture } from './pictures';
import { useShapes } from './shapes';
import { useModesChart } from './subspaceViews';

const NO_POINTS: Matrix[] = [];

/** The shape at the probe; or for a specimen in focus, it and its reconstruction. */
function Reconstruction({ answer, probe }: { answer: ReduceAnswer; probe: number[] }) {
  const { ids, reduction, reduced, residuals } = answer.result;
  const { shapeOf, specimenOf, style } = useShapes(answer);
  const extent = useMemo(() => [shapeOf(fromScores(answer, []))], [answer, shapeOf]);
  const focus = useFocus();
  const index = ids.indexOf(focus ?? '');
  const specimen = index < 0 ? undefined : specimenOf(focus);
  const shape = shapeOf(
    specimen ? reconstruct(reduction, sampleAt(reduced, index)) : fromScores(answer, probe),
  );
  const caption = specimen
    ? `${focus}, dashed, is ${degrees(residuals[index])} from its reconstruction`
    : 'The shape at the ring';
  return (
    <figure className="below">
      <ShapeScene extent={extent} style={style} summary={caption}>
        {(lens) => (
          <>
            <Shape className="cloud" lens={lens} shape={extent[0]} />
            <Shape className="synthesized reconstructed" lens={lens} shape={shape} />
            {specimen && <Shape className="specimen" lens={lens} shape={specimen} />}
          </>
        )}
      </ShapeScene>
      <figcaption>{caption}</figcaption>
    </figure>
  );
}

export function ScatterView({ answer }: { answer: ReduceAnswer }) {
  const { modes, pose } = answer.result;
  const picture = useReducedPicture(answer);
  const makeChart = useModesChart(modes, NO_POINTS);
  // In standard deviations, so that it keeps its place among the samples when the reduction changes.
  const [place, setPlace] = useState([0, 0]);
  const deviationOf = (k: number) => modes.deviations[k] || 1;
  const probe = place.map((value, k) => value * deviationOf(k));
  if (!pose) return <FlatScene picture={picture} makeChart={makeChart} />;

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowRight: [1, 0], ArrowLeft: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
    if (!step) return;
    event.preventDefault();
    select(undefined);
    setPlace(place.map((value, k) => value + 0.2 * step[k]));
  }

  return (
    <div className="stacked">
      <FlatScene
        picture={picture}
        makeChart={makeChart}
        onProbe={(chart, pixel) => setPlace(chart.scoresAt(pixel).map((score, k) => score / deviationOf(k)))}
        overlay={(chart) => (
          <g
            className="handle probe"
            transform={`translate(${chart.pixelOf(probe).join()})`}
            role="slider"
            tabIndex={0}
            aria-label="The point to reconstruct"
            aria-valuenow={probe[0]}
            aria-valuetext={probe.map((score) => figure(score, 2)).join(', ')}
            onKeyDown={onKeyDown}
          >
            <circle className="grip" r={11} />
            <path d="M-4 0h8M0 -4v8" />
          </g>
        )}
      />
      <Reconstruction answer={answer} probe={probe} />
    </div>
  );
}
