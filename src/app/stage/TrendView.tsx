import { range } from 'd3-array';
import { useCallback, useMemo } from 'react';
import type { BootstrapResult } from '../../analysis/studies/bootstrap';
import {
  aboutStyle,
  categoryOf,
  changingStrokes,
  showsSize,
  TREND_STYLES,
  trendDrawing,
  type TrendDrawing,
  type TrendStyle,
} from '../../figures/trend';
import { polyline, shapeStrokes, type Stroke, type Viewport } from '../../figures/viewport';
import { sampleAt } from '../../geometry/samples';
import type { Matrix } from '../../linalg/matrix';
import {
  curveAt,
  curveAtFraction,
  levelsAlong,
  middleOf,
  rangeOf,
  valueAtFraction,
} from '../../regression/curves/curve';
import { exaggerated } from '../../spaces/procrustes';
import { evenIndices } from '../../support/numbers';
import { optionsOf, Segmented, Slider, Toggle } from '../controls/fields';
import { useFitSentence } from '../parts/Sentence';
import { radiusAt } from '../scenes/curves';
import { Legend } from '../scenes/Legend';
import { ShapeScene, Strokes } from '../scenes/ShapeScene';
import type { FitAnalysis } from '../state/analysis';
import { useStudyResult } from '../state/studies';
import { changeDrawing, useDrawing } from '../state/work';
import { useRunningColouring } from '../view/colouring';
import { useInks } from '../view/theme';
import { changeView, isPlaying, useView } from '../view/view';
import { useBands, useGroups, useShownCurve } from './pictures';
import { useFocusedIndex, useShapes } from './shapes';
import { TrendHeadline } from './TrendHeadline';

function bandStrokes(
  viewport: Viewport,
  shape: Matrix,
  bands: BootstrapResult,
  r: number,
  factor: number,
  stroke: string,
): Stroke[] {
  const pixels = viewport.pixelsOf(shape);
  const radii = range(shape.rows).map(
    (i) =>
      factor *
      viewport.scale *
      radiusAt(bands, r, (place) => bands.landmarkRadius?.[place * shape.rows + i] ?? 0),
  );
  return pixels.map((pixel, i) => {
    const next = viewport.outline ? (i + 1) % pixels.length : i;
    return { d: polyline([pixel, pixels[next]]), stroke, strokeWidth: radii[i] + radii[next] };
  });
}

interface LayerProps {
  analysis: FitAnalysis;
  drawing: TrendDrawing;
  viewport: Viewport;
}

/** Whether the trend is drawn at its fitted size, and specimens at theirs. */
function useSized(analysis: FitAnalysis): boolean {
  const grouped = useGroups(analysis) !== undefined;
  const wanted = useDrawing(
    ({ trendStyle, commonSize }) => !commonSize && (grouped || showsSize(trendStyle)),
  );
  return wanted && analysis.result.size !== undefined;
}

/** Draws a specimen beside the trend. */
function useSpecimens(analysis: FitAnalysis): (id: string) => Matrix {
  const { specimenOf, measuredOf, atSizeOf } = useShapes(analysis);
  const sized = useSized(analysis);
  return useCallback(
    (id) => (sized ? atSizeOf(specimenOf(id), measuredOf(id)) : specimenOf(id)),
    [sized, specimenOf, measuredOf, atSizeOf],
  );
}

/** What follows the timeline: the fitted shape with its band, or each group's shape. */
function Moving({ analysis, drawing, viewport }: LayerProps) {
  const time = useView((view) => view.time);
  const exaggeration = useDrawing((switches) => switches.exaggeration);
  const { shapeOf, atFittedSize } = useShapes(analysis);
  const sized = useSized(analysis);
  const { soft } = useInks();
  const bands = useBands(analysis);
  const groups = useGroups(analysis);
  const r = valueAtFraction(analysis.result.curve, time);
  if (groups) {
    const strokes = groups.flatMap(({ curve, size, colour }) => {
      const [first, last] = rangeOf(curve);
      const shape = exaggerated(
        shapeOf(curveAt(curve, r)),
        shapeOf(middleOf(analysis.result.curve)),
        exaggeration,
      );
      return shapeStrokes(viewport, atFittedSize(shape, sized ? size : undefined, r), colour, 2.5, {
        className: 'synthesized',
        strokeDasharray: r < first || r > last ? '9 7' : undefined,
      });
    });
    return <Strokes strokes={strokes} />;
  }
  return (
    <>
      <g className="band">
        {bands && time >= 0 && time <= 1 && (
          <Strokes strokes={bandStrokes(viewport, drawing.shapeAt(time), bands, r, exaggeration, soft)} />
        )}
      </g>
      <Strokes strokes={drawing.at(viewport, time)} />
    </>
  );
}

/** The landmarks that change, marked on the shape as it moves. */
function Changing({ analysis, drawing, viewport }: LayerProps) {
  const time = useView((view) => view.time);
  const inks = useInks();
  const test = useStudyResult('landmarkTest', analysis.request);
  return test && <Strokes strokes={changingStrokes(viewport, drawing.shapeAt(time), test.changing, inks)} />;
}

/** Loose landmarks are easier to read among some of the specimens' own. */
function useCloud(analysis: FitAnalysis): Matrix[] {
  const { ids, n } = analysis.result;
  const { style } = useShapes(analysis);
  const specimenOf = useSpecimens(analysis);
  const plainFan = useDrawing(({ trendStyle, exaggeration }) => trendStyle === 'fan' && exaggeration === 1);
  const wanted = plainFan && !style.outline && style.links.length === 0;
  return useMemo(
    () => (wanted ? evenIndices(ids.length, Math.min(150, 1 + 2000 / n)).map((i) => specimenOf(ids[i])) : []),
    [wanted, ids, n, specimenOf],
  );
}

function Backdrop({ analysis, drawing, viewport, cloud }: LayerProps & { cloud: Matrix[] }) {
  const { soft } = useInks();
  const grouped = useGroups(analysis) !== undefined;
  // The band lies where the fan does, which gives way to it.
  const faded = useBands(analysis) !== undefined;
  const strokes = useMemo(
    () => [
      ...cloud.flatMap((shape) => shapeStrokes(viewport, shape, soft, 1, { opacity: 0.22 })),
      ...(grouped ? [] : drawing.backdrop(viewport)),
    ],
    [cloud, viewport, soft, grouped, drawing],
  );
  return (
    <g opacity={faded ? 0.15 : 1}>
      <Strokes strokes={strokes} />
    </g>
  );
}

/** The highlighted specimen, and new samples. */
function Highlighted({ analysis, viewport }: Omit<LayerProps, 'drawing'>) {
  const { shapeOf, atFittedSize } = useShapes(analysis);
  const specimenOf = useSpecimens(analysis);
  const size = useSized(analysis) ? analysis.result.size : undefined;
  const { accent, caution, ink } = useInks();
  const index = useFocusedIndex(analysis);
  const predicted = useStudyResult('prediction', analysis.request);
  const dashed = { strokeDasharray: '5 5' };
  const newcomers = predicted
    ? range(Math.min(5, predicted.ids.length)).flatMap((i) =>
        shapeStrokes(
          viewport,
          atFittedSize(shapeOf(sampleAt(predicted.samples, i)), size, predicted.r[i]),
          accent,
          2,
          dashed,
        ),
      )
    : [];
  const focused =
    index === undefined
      ? []
      : shapeStrokes(
          viewport,
          specimenOf(analysis.result.ids[index]),
          viewport.outline ? ink : caution,
          2,
          dashed,
        );
  return <Strokes strokes={[...newcomers, ...focused]} />;
}

/** Most drawings show the change since the start, of which there is none while paused there. */
function drawAs(trendStyle: TrendStyle): void {
  const view = useView.getState();
  changeDrawing({ trendStyle });
  if (!isPlaying(view) && view.time === 0 && trendStyle !== 'fan') changeView({ time: 1 });
}

export function TrendView({ analysis }: { analysis: FitAnalysis }) {
  const { request, result } = analysis;
  const curve = useShownCurve(analysis);
  const { shapeOf, atFittedSize, style } = useShapes(analysis);
  const sized = useSized(analysis);
  const colouring = useRunningColouring(request.dataset, result.by, levelsAlong(result.curve));
  const sentence = useFitSentence(analysis);
  const inks = useInks();
  const trendStyle = useDrawing((switches) => switches.trendStyle);
  const exaggeration = useDrawing((switches) => switches.exaggeration);
  const grouped = useGroups(analysis) !== undefined;
  const drawing = useMemo(
    () =>
      trendDrawing({
        shapeAt: (time) => shapeOf(curveAtFraction(curve, time)),
        resize: sized
          ? (shape, time) => atFittedSize(shape, result.size, valueAtFraction(curve, time))
          : undefined,
        category: categoryOf(curve, shapeOf),
        style: grouped ? 'morph' : trendStyle,
        exaggeration,
        outline: style.outline,
        colouring,
        inks,
      }),
    [curve, shapeOf, atFittedSize, sized, result, grouped, trendStyle, exaggeration, style, colouring, inks],
  );
  const cloud = useCloud(analysis);
  const extent = useMemo(() => [...drawing.extent, ...cloud], [drawing, cloud]);
  return (
    <div className="with-headline">
      <TrendHeadline analysis={analysis} curve={curve} sized={sized} />
      <ShapeScene
        extent={extent}
        style={style}
        summary={`${aboutStyle(trendStyle, levelsAlong(curve) !== undefined)} ${sentence}`}
      >
        {(viewport) => (
          <>
            <Backdrop {...{ analysis, drawing, viewport, cloud }} />
            <Moving {...{ analysis, drawing, viewport }} />
            <Changing {...{ analysis, drawing, viewport }} />
            <Highlighted {...{ analysis, viewport }} />
          </>
        )}
      </ShapeScene>
      <div className="view-controls">
        {!grouped && (
          <Segmented
            label="Drawn as"
            value={trendStyle}
            options={optionsOf(TREND_STYLES)}
            onChange={drawAs}
          />
        )}
        {result.size && (grouped || showsSize(trendStyle)) && (
          <Toggle label="Size" value={sized} onChange={(on) => changeDrawing({ commonSize: !on })} />
        )}
        {drawing.key && <Legend legend={drawing.key} />}
        <Slider
          label="Exaggerate"
          min={1}
          max={10}
          step={0.5}
          value={exaggeration}
          text={`×${exaggeration}`}
          onChange={(value) => changeDrawing({ exaggeration: value })}
        />
      </div>
    </div>
  );
}
