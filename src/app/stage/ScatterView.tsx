import { useMemo, useState, type KeyboardEvent } from 'react';
import { placesOf } from '../../datasets/dataset';
import { shapeStrokes } from '../../figures/lens';
import { sampleAt } from '../../geometry/samples';
import { reconstruct } from '../../reduction/methods';
import { degrees, figure } from '../../support/words';
import { ARROWS } from '../controls/hooks';
import { FlatScene } from '../scenes/FlatScene';
import { ShapeScene, Strokes } from '../scenes/ShapeScene';
import type { ReduceAnswer } from '../state/analysis';
import { useInks } from '../state/theme';
import { select } from '../state/view';
import { scoresOfSample, useModesChart } from './DirectionsView';
import { fromScores, useReducedPicture } from './pictures';
import { useFocusedIndex, useShapes } from './shapes';

/** The shape at the probe; or for a specimen in focus, it and its reconstruction. */
function Reconstruction({ answer, probe }: { answer: ReduceAnswer; probe: number[] }) {
  const { ids, reduction, reduced, residuals } = answer.result;
  const { shapeOf, specimenOf, style } = useShapes(answer);
  const extent = useMemo(() => [shapeOf(fromScores(answer, []))], [answer, shapeOf]);
  const { ink, soft, accent } = useInks();
  const index = useFocusedIndex(answer);
  const shape = shapeOf(
    index === undefined ? fromScores(answer, probe) : reconstruct(reduction, sampleAt(reduced, index)),
  );
  const caption =
    index === undefined
      ? 'The shape at the ring'
      : `${ids[index]}, ${style.outline ? 'dashed' : 'in small dots'}, is ${degrees(residuals[index])} from its reconstruction`;
  return (
    <figure className="below">
      <ShapeScene extent={extent} style={style} summary={caption}>
        {(lens) => (
          <Strokes
            strokes={[
              ...shapeStrokes(lens, extent[0], soft, 1, { opacity: 0.5 }),
              ...shapeStrokes(lens, shape, accent, 3, { fill: accent, className: 'reconstructed' }),
              ...(index === undefined
                ? []
                : shapeStrokes(lens, specimenOf(ids[index]), ink, 1.75, { strokeDasharray: '5 5' })),
            ]}
          />
        )}
      </ShapeScene>
      <figcaption>{caption}</figcaption>
    </figure>
  );
}

export function ScatterView({ answer }: { answer: ReduceAnswer }) {
  const { modes, pose, ids } = answer.result;
  const reduced = useReducedPicture(answer);
  const picture = useMemo(() => {
    const places = placesOf(ids);
    return {
      ...reduced,
      marks: reduced.marks.map((mark) => ({
        ...mark,
        point: scoresOfSample(modes, places.get(mark.id) ?? 0),
      })),
    };
  }, [reduced, modes, ids]);
  const makeChart = useModesChart(modes, picture);
  // In standard deviations, so that it keeps its place among the samples when the reduction changes.
  const [place, setPlace] = useState([0, 0]);
  const deviationOf = (k: number) => modes.deviations[k] || 1;
  const probe = place.map((value, k) => value * deviationOf(k));
  if (!pose) return <FlatScene picture={picture} makeChart={makeChart} />;

  function onKeyDown(event: KeyboardEvent) {
    const step = ARROWS[event.key];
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
