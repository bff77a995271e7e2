import { useMemo, type KeyboardEvent } from 'react';
import { indexById } from '../../datasets/dataset';
import { axesIn, type Axes } from '../../figures/specs';
import { shapeStrokes } from '../../figures/viewport';
import { sampleAt } from '../../geometry/samples';
import { columns, norm, type Matrix } from '../../linalg/matrix';
import { reconstruct } from '../../reduction/methods';
import type { Modes } from '../../reduction/modes';
import { degrees, formatNumber, percent } from '../../support/words';
import { Select } from '../controls/fields';
import { ARROWS } from '../controls/hooks';
import { FlatScene } from '../scenes/FlatScene';
import { ShapeScene, Strokes } from '../scenes/ShapeScene';
import type { ReduceAnalysis } from '../state/analysis';
import { changeDrawing, useDrawing } from '../state/work';
import { useInks } from '../view/theme';
import { changeView, select, useView } from '../view/view';
import { scoresOfSample, useModesChart } from './DirectionsView';
import { fromScores, useReducedPicture } from './pictures';
import { useFocusedIndex, useShapes } from './shapes';

/** The shape that some scores stand for; or for a specimen in focus, it and its reconstruction. */
function Reconstruction({
  analysis,
  meanShape,
  scores,
}: {
  analysis: ReduceAnalysis;
  meanShape: Matrix;
  scores: number[];
}) {
  const { ids, reduction, reduced, residuals } = analysis.result;
  const { shapeOf, specimenOf, style } = useShapes(analysis);
  const extent = useMemo(() => [meanShape], [meanShape]);
  const { ink, soft, accent } = useInks();
  const index = useFocusedIndex(analysis);
  const shape = shapeOf(
    index === undefined ? fromScores(analysis, scores) : reconstruct(reduction, sampleAt(reduced, index)),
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

/** A wide, flat shape is largest below the plot, and any other beside it. */
function isWide(shape: Matrix): boolean {
  const [across, up] = [0, 1].map((axis) => norm(columns(shape, axis, 1)));
  return shape.cols === 2 && across > 2 * up;
}

/** The choice of the two directions. Choosing the one that is on the other axis swaps them. */
function AxisChoices({ modes: { shares, noun = 'Direction' }, axes }: { modes: Modes; axes: Axes }) {
  const options = shares.map((share, k) => ({ value: k, label: `${noun} ${k + 1} (${percent(share)})` }));
  const [across, up] = axes;
  return (
    <div className="view-controls">
      <Select
        label="Across"
        value={across}
        options={options}
        onChange={(k) => changeDrawing({ axes: [k, k === up ? across : up] })}
      />
      <Select
        label="Up"
        value={up}
        options={options}
        onChange={(k) => changeDrawing({ axes: [k === across ? up : across, k] })}
      />
    </div>
  );
}

export function ScatterView({ analysis }: { analysis: ReduceAnalysis }) {
  const { modes, pose, ids } = analysis.result;
  const reduced = useReducedPicture(analysis);
  const chosen = useDrawing((drawing) => drawing.axes);
  const axes = useMemo(() => axesIn(modes, chosen), [modes, chosen]);
  const picture = useMemo(() => {
    const places = indexById(ids);
    return {
      ...reduced,
      marks: reduced.marks.map((mark) => ({
        ...mark,
        point: scoresOfSample(modes, places.get(mark.id) ?? 0, axes),
      })),
    };
  }, [reduced, modes, ids, axes]);
  const makeChart = useModesChart(modes, picture, axes);
  const place = useView((view) => view.probe);
  const setPlace = ([x, y = 0]: number[]) => changeView({ probe: [x, y] });
  const deviationOf = (k: number) => modes.deviations[axes[k]] || 1;
  const probe = place.map((value, k) => value * deviationOf(k));
  const { shapeOf } = useShapes(analysis);
  const meanShape = useMemo(() => shapeOf(fromScores(analysis, [])), [analysis, shapeOf]);
  const choices = modes.shares.length > 2 && <AxisChoices modes={modes} axes={axes} />;
  if (!pose)
    return (
      <div className="scatter">
        <FlatScene picture={picture} makeChart={makeChart} />
        {choices}
      </div>
    );

  function onKeyDown(event: KeyboardEvent) {
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    select(undefined);
    setPlace(place.map((value, k) => value + 0.2 * step[k]));
  }

  return (
    <div className={isWide(meanShape) ? 'scatter stacked' : 'scatter stacked beside'}>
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
            aria-valuetext={probe.map((score) => formatNumber(score, 2)).join(', ')}
            onKeyDown={onKeyDown}
          >
            <circle className="grip" r={11} />
            <path d="M-4 0h8M0 -4v8" />
          </g>
        )}
      />
      <Reconstruction
        analysis={analysis}
        meanShape={meanShape}
        scores={modes.shares.map((_, k) => probe[axes.indexOf(k)] ?? 0)}
      />
      {choices}
    </div>
  );
}
