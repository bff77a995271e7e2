import { useMemo, type KeyboardEvent } from 'react';
import { indexById } from '../../datasets/dataset';
import { shapeStrokes } from '../../figures/viewport';
import { sampleAt } from '../../geometry/samples';
import { reconstruct } from '../../reduction/methods';
import { degrees, figure } from '../../support/words';
import { ARROWS } from '../controls/hooks';
import { FlatScene } from '../scenes/FlatScene';
import { ShapeScene, Strokes } from '../scenes/ShapeScene';
import type { ReduceAnalysis } from '../state/analysis';
import { useInks } from '../view/theme';
import { changeView, select, useView } from '../view/view';
import { scoresOfSample, useModesChart } from './DirectionsView';
import { fromScores, useReducedPicture } from './pictures';
import { useFocusedIndex, useShapes } from './shapes';

/** The shape at the probe; or for a specimen in focus, it and its reconstruction. */
function Reconstruction({ analysis, probe }: { analysis: ReduceAnalysis; probe: number[] }) {
  const { ids, reduction, reduced, residuals } = analysis.result;
  const { shapeOf, specimenOf, style } = useShapes(analysis);
  const extent = useMemo(() => [shapeOf(fromScores(analysis, []))], [analysis, shapeOf]);
  const { ink, soft, accent } = useInks();
  const index = useFocusedIndex(analysis);
  const shape = shapeOf(
    index === undefined ? fromScores(analysis, probe) : reconstruct(reduction, sampleAt(reduced, index)),
  );
  const caption =
    index === undefined
      ? 'The shape at the ring'
      : `${ids[index]}, ${style.outline ? 'dashed' : 'in small dots'}, is ${degrees(residuals[index])} from its reconstruction`;
  return (
    <figure className="below">
      <ShapeScene extent={extent} style={style} summary={caption}>
        {(viewport) => (
          <Strokes
            strokes={[
              ...shapeStrokes(viewport, extent[0], soft, 1, { opacity: 0.5 }),
              ...shapeStrokes(viewport, shape, accent, 3, { fill: accent, className: 'reconstructed' }),
              ...(index === undefined
                ? []
                : shapeStrokes(viewport, specimenOf(ids[index]), ink, 1.75, { strokeDasharray: '5 5' })),
            ]}
          />
        )}
      </ShapeScene>
      <figcaption>{caption}</figcaption>
    </figure>
  );
}

export function ScatterView({ analysis }: { analysis: ReduceAnalysis }) {
  const { modes, pose, ids } = analysis.result;
  const reduced = useReducedPicture(analysis);
  const picture = useMemo(() => {
    const places = indexById(ids);
    return {
      ...reduced,
      marks: reduced.marks.map((mark) => ({
        ...mark,
        point: scoresOfSample(modes, places.get(mark.id) ?? 0),
      })),
    };
  }, [reduced, modes, ids]);
  const makeChart = useModesChart(modes, picture);
  const place = useView((view) => view.probe);
  const setPlace = ([x, y = 0]: number[]) => changeView({ probe: [x, y] });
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
      <Reconstruction analysis={analysis} probe={probe} />
    </div>
  );
}
