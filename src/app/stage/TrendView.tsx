import { range } from 'd3-array';
import { useMemo } from 'react';
import type { BootstrapResult } from '../../analysis/bootstrap';
import { findColumn } from '../../analysis/selection';
import { fitSentence } from '../../analysis/sentences';
import { polyline, shapeStrokes, type Lens, type Stroke } from '../../figures/lens';
import { trendDrawing, TREND_STYLES, type TrendDrawing, type TrendStyle } from '../../figures/trend';
import { sampleAt } from '../../geometry/samples';
import type { Matrix } from '../../linalg/matrix';
import { curveAtShare, curveAt, rangeOf, type Curve } from '../../regression/curve';
import { outlineArea } from '../../spaces/landmarks';
import { exaggerated } from '../../spaces/procrustes';
import { thinned } from '../../support/numbers';
import { onScale, plain } from '../../support/words';
import { optionsOf, Segmented, Slider } from '../controls/fields';
import { radiusAt } from '../scenes/curves';
import { ShapeScene, Strokes } from '../scenes/ShapeScene';
import type { FitAnswer } from '../state/analysis';
import { useColouring } from '../state/colouring';
import { useInks } from '../state/theme';
import { useView } from '../state/view';
import { Legend } from './Legend';
import { useBands, useGroups, usePredicted, useShownCurve } from './pictures';
import { useFocusedIndex, useShapes } from './shapes';

function bandStrokes(
  lens: Lens,
  shape: Matrix,
  bands: BootstrapResult,
  r: number,
  factor: number,
  stroke: string,
): Stroke[] {
  const pixels = lens.pixelsOf(shape);
  const radii = range(shape.rows).map(
    (i) =>
      factor *
      lens.scale *
      radiusAt(bands, r, (place) => bands.landmarkRadius?.[place * shape.rows + i] ?? 0),
  );
  return pixels.map((pixel, i) => {
    const next = lens.outline ? (i + 1) % pixels.length : i;
    return { d: polyline([pixel, pixels[next]]), stroke, strokeWidth: radii[i] + radii[next] };
  });
}

interface LayerProps {
  answer: FitAnswer;
  drawing: TrendDrawing;
  lens: Lens;
}

/** What follows the timeline: the fitted shape with its band, or each group's shape. */
function Moving({ answer, drawing, lens }: LayerProps) {
  const time = useView((view) => view.time);
  const exaggeration = useView((view) => view.exaggeration);
  const { shapeOf } = useShapes(answer);
  const { soft } = useInks();
  const bands = useBands(answer);
  const groups = useGroups(answer);
  const [low, high] = rangeOf(answer.result.curve);
  const r = low + time * (high - low);
  if (groups) {
    const strokes = groups.flatMap(({ curve, colour }) => {
      const [first, last] = rangeOf(curve);
      const shape = exaggerated(shapeOf(curveAt(curve, r)), drawing.shapeAt(0.5), exaggeration);
      return shapeStrokes(lens, shape, colour, 2.5, {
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
          <Strokes strokes={bandStrokes(lens, drawing.shapeAt(time), bands, r, exaggeration, soft)} />
        )}
      </g>
      <Strokes strokes={drawing.at(lens, time)} />
    </>
  );
}

/** Loose landmarks are easier to read among some of the specimens' own. */
function useCloud(answer: FitAnswer): Matrix[] {
  const { ids, n } = answer.result;
  const { specimenOf, style } = useShapes(answer);
  const plainFan = useView(({ trendStyle, exaggeration }) => trendStyle === 'fan' && exaggeration === 1);
  const wanted = plainFan && !style.outline && style.links.length === 0;
  return useMemo(
    () => (wanted ? thinned(ids.length, Math.min(150, 1 + 2000 / n)).map((i) => specimenOf(ids[i])) : []),
    [wanted, ids, n, specimenOf],
  );
}

function Still({ answer, drawing, lens, cloud }: LayerProps & { cloud: Matrix[] }) {
  const { soft } = useInks();
  const grouped = useGroups(answer) !== undefined;
  // The band lies where the fan does, which gives way to it.
  const faded = useBands(answer) !== undefined;
  const strokes = useMemo(
    () => [
      ...cloud.flatMap((shape) => shapeStrokes(lens, shape, soft, 1, { opacity: 0.22 })),
      ...(grouped ? [] : drawing.backdrop(lens)),
    ],
    [cloud, lens, soft, grouped, drawing],
  );
  return (
    <g opacity={faded ? 0.15 : 1}>
      <Strokes strokes={strokes} />
    </g>
  );
}

/** The highlighted specimen, and new samples. */
function Guests({ answer, lens }: Omit<LayerProps, 'drawing'>) {
  const { shapeOf, specimenOf } = useShapes(answer);
  const { accent, caution, ink } = useInks();
  const index = useFocusedIndex(answer);
  const predicted = usePredicted(answer);
  const dashed = { strokeDasharray: '5 5' };
  const newcomers = predicted
    ? range(Math.min(5, predicted.ids.length)).flatMap((i) =>
        shapeStrokes(lens, shapeOf(sampleAt(predicted.samples, i)), accent, 2, dashed),
      )
    : [];
  const focused =
    index === undefined
      ? []
      : shapeStrokes(lens, specimenOf(answer.result.ids[index]), lens.outline ? ink : caution, 2, dashed);
  return <Strokes strokes={[...newcomers, ...focused]} />;
}

function Headline({ answer, curve }: { answer: FitAnswer; curve: Curve }) {
  const time = useView((view) => view.time);
  const { shapeOf, style } = useShapes(answer);
  const [low, high] = rangeOf(curve);
  const { name, unit } = findColumn(answer.request.dataset, answer.request.settings.by ?? '');
  const value = onScale(low + time * (high - low), high - low);
  const areaAt = (share: number) => outlineArea(shapeOf(curveAtShare(curve, share)));
  return (
    <p className="headline">
      <strong>{unit && low < 1000 ? `${value} ${unit}` : `${name} ${value}`}</strong>
      {style.outline && answer.request.dataset.dimensions === 2 && (
        <span>
          area {(areaAt(time) / areaAt(0)).toFixed(2)} of that at {plain(low, 4)}
        </span>
      )}
    </p>
  );
}

/** Most drawings show the change since the start, of which there is none while paused there. */
const drawAs = (trendStyle: TrendStyle) =>
  useView.setState(({ playing, time }) => ({
    trendStyle,
    time: !playing && time === 0 && trendStyle !== 'fan' ? 1 : time,
  }));

export function TrendView({ answer }: { answer: FitAnswer }) {
  const { request, result } = answer;
  const curve = useShownCurve(answer);
  const { shapeOf, style } = useShapes(answer);
  const colouring = useColouring(request.dataset, request.settings.by);
  const inks = useInks();
  const trendStyle = useView((view) => view.trendStyle);
  const exaggeration = useView((view) => view.exaggeration);
  const grouped = useGroups(answer) !== undefined;
  const drawing = useMemo(
    () =>
      trendDrawing({
        shapeAt: (time) => shapeOf(curveAtShare(curve, time)),
        style: grouped ? 'morph' : trendStyle,
        exaggeration,
        outline: style.outline,
        colouring,
        inks,
      }),
    [curve, shapeOf, grouped, trendStyle, exaggeration, style, colouring, inks],
  );
  const cloud = useCloud(answer);
  const extent = useMemo(() => [...drawing.extent, ...cloud], [drawing, cloud]);
  return (
    <div className="with-headline">
      <Headline answer={answer} curve={curve} />
      <ShapeScene
        extent={extent}
        style={style}
        summary={`${TREND_STYLES[trendStyle].about} ${fitSentence(request, result)}`}
      >
        {(lens) => (
          <>
            <Still {...{ answer, drawing, lens, cloud }} />
            <Moving {...{ answer, drawing, lens }} />
            <Guests {...{ answer, lens }} />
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
        {drawing.key && <Legend legend={drawing.key} />}
        <Slider
          label="Exaggerate"
          min={1}
          max={10}
          step={0.5}
          value={exaggeration}
          text={`×${exaggeration}`}
          onChange={(value) => useView.setState({ exaggeration: value })}
        />
      </div>
    </div>
  );
}
