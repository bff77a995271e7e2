import { pairs, range } from 'd3-array';
import { memo, useMemo } from 'react';
import type { BootstrapResult } from '../../analysis/bootstrap';
import { findColumn } from '../../analysis/request';
import { fitSentence } from '../../analysis/sentences';
import { mapSamples } from '../../geometry/samples';
import type { Matrix } from '../../linalg/matrix';
import { curveAt, rangeOf, type Curve } from '../../regression/curve';
import { outlineArea } from '../../spaces/landmarks';
import { spaced } from '../../support/numbers';
import { onScale, plain } from '../../support/words';
import { thinned } from '../scenes/picture';
import { polyline, Shape, ShapeScene, type Lens } from '../scenes/ShapeScene';
import type { FitAnswer } from '../state/analysis';
import { useColouring } from '../state/colouring';
import { useFocus, useView } from '../state/view';
import { radiusAt, useBands, usePredicted, useShownCurve } from './pictures';
import { useShapes } from './shapes';

export interface Ghost {
  shape: Matrix;
  colour: string;
}

/** Outlines one over another; or for loose landmarks, the path that each one takes. */
export const Fan = memo(function Fan({ lens, ghosts }: { lens: Lens; ghosts: Ghost[] }) {
  if (lens.outline)
    return ghosts.map(({ shape, colour }, k) => (
      <Shape key={k} className="ghost" lens={lens} shape={shape} colour={colour} />
    ));
  return pairs(ghosts.map(({ shape }) => lens.pixelsOf(shape))).map(([from, to], k) => (
    <path
      key={k}
      className="trail"
      stroke={ghosts[k].colour}
      d={from.map((pixel, i) => polyline([pixel, to[i]])).join('')}
    />
  ));
});

function LandmarkBand({
  lens,
  shape,
  bands,
  r,
}: {
  lens: Lens;
  shape: Matrix;
  bands: BootstrapResult;
  r: number;
}) {
  const pixels = lens.pixelsOf(shape);
  const radii = range(shape.rows).map(
    (i) => lens.scale * radiusAt(bands, r, (place) => bands.landmarkRadius?.[place * shape.rows + i] ?? 0),
  );
  return (
    <g className="band">
      {pixels.map((pixel, i) => {
        const next = lens.outline ? (i + 1) % pixels.length : i;
        return <path key={i} d={polyline([pixel, pixels[next]])} strokeWidth={radii[i] + radii[next]} />;
      })}
    </g>
  );
}

function useSynthesized(answer: FitAnswer, curve: Curve) {
  const time = useView((view) => view.time);
  const [low, high] = rangeOf(curve);
  const r = low + time * (high - low);
  return { time, r, shape: useShapes(answer).shapeOf(curveAt(curve, r)), extrapolated: time < 0 || time > 1 };
}

function Synthesized({ answer, curve, lens }: { answer: FitAnswer; curve: Curve; lens: Lens }) {
  const { time, r, shape, extrapolated } = useSynthesized(answer, curve);
  const bands = useBands(answer);
  const colouring = useColouring(answer.request.dataset, answer.request.settings.by);
  return (
    <>
      {bands && !extrapolated && <LandmarkBand {...{ lens, shape, bands, r }} />}
      <Shape
        className={extrapolated ? 'synthesized extrapolated' : 'synthesized'}
        lens={lens}
        shape={shape}
        colour={colouring.at(time)}
      />
    </>
  );
}

function Headline({ answer, curve }: { answer: FitAnswer; curve: Curve }) {
  const { r, shape } = useSynthesized(answer, curve);
  const { shapeOf, style } = useShapes(answer);
  const [low, high] = rangeOf(curve);
  const { name, unit } = findColumn(answer.request.dataset, answer.request.settings.by ?? '');
  const area = outlineArea(shape) / outlineArea(shapeOf(curveAt(curve, low)));
  return (
    <p className="headline">
      <strong>{unit ? `${onScale(r, high - low)} ${unit}` : `${name} ${onScale(r, high - low)}`}</strong>
      {style.outline && shape.cols === 2 && (
        <span>
          area {area.toFixed(2)} of that at {plain(low)}
        </span>
      )}
    </p>
  );
}

function FocusedSpecimen({ answer, lens }: { answer: FitAnswer; lens: Lens }) {
  const shape = useShapes(answer).specimenOf(useFocus());
  return shape && <Shape className="specimen" lens={lens} shape={shape} />;
}

export function TrendView({ answer }: { answer: FitAnswer }) {
  const { request, result } = answer;
  const curve = useShownCurve(answer);
  const { shapeOf, specimenOf, style } = useShapes(answer);
  const colouring = useColouring(request.dataset, request.settings.by);
  const predicted = usePredicted(answer);
  const ghosts = useMemo(
    () =>
      spaced(...rangeOf(curve), style.outline ? 15 : 33).map((r, k, all) => ({
        shape: shapeOf(curveAt(curve, r)),
        colour: colouring.at(k / (all.length - 1)),
      })),
    [curve, shapeOf, colouring, style],
  );
  const extent = useMemo(
    () => spaced(...rangeOf(result.curve), 5).map((r) => shapeOf(curveAt(result.curve, r))),
    [result, shapeOf],
  );
  const cloud = useMemo(
    () =>
      style.outline
        ? []
        : thinned(result.ids.length, Math.min(200, 4000 / result.n)).flatMap(
            (i) => specimenOf(result.ids[i]) ?? [],
          ),
    [result, specimenOf, style],
  );
  const newcomers = useMemo(
    () =>
      predicted
        ? mapSamples(predicted.samples, (point) => point)
            .slice(0, 5)
            .map(shapeOf)
        : [],
    [predicted, shapeOf],
  );
  return (
    <div className="with-headline">
      <Headline answer={answer} curve={curve} />
      <ShapeScene
        extent={extent}
        style={style}
        summary={`The fitted shape along ${request.settings.by}. ${fitSentence(request, result)}`}
      >
        {(lens) => (
          <>
            {cloud.map((shape, k) => (
              <Shape key={k} className="cloud" lens={lens} shape={shape} />
            ))}
            <Fan lens={lens} ghosts={ghosts} />
            <Synthesized answer={answer} curve={curve} lens={lens} />
            {newcomers.map((shape, k) => (
              <Shape key={k} className="specimen new" lens={lens} shape={shape} />
            ))}
            <FocusedSpecimen answer={answer} lens={lens} />
          </>
        )}
      </ShapeScene>
    </div>
  );
}
