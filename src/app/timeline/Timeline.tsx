import { ticks } from 'd3-array';
import { memo, useId, useMemo, type KeyboardEvent, type PointerEvent } from 'react';
import { withCovariateSet } from '../../datasets/edit';
import type { Colouring } from '../../figures/colouring';
import { bounds, clamp, evenIndices, linspace } from '../../support/numbers';
import { onScale, tick } from '../../support/words';
import { NumberInput } from '../controls/fields';
import { followPointer, placeIn, useSize } from '../controls/hooks';
import { useBreaks } from '../parts/breaks';
import { useAnalysis } from '../state/analysis';
import type { WorkRequest } from '../state/request';
import { changeSettings, editDataset, scrubTo } from '../state/work';
import { useRunningColouring } from '../view/colouring';
import { hover, select, useFocus, useView } from '../view/view';

/** The share of the data's range that the track runs on at each end, hatched as extrapolation. */
const BEYOND = 0.08;
const [RUG_Y, TRACK_Y, LABEL_Y, HEIGHT] = [14, 34, 58, 64];

/** The track's geometry. Times are shares of the data's range. */
interface Track {
  low: number;
  high: number;
  xOf(time: number): number;
  timeOf(value: number): number;
  valueOf(time: number): number;
  /** Calls `onTime` as the pointer that went down moves. */
  drag(event: PointerEvent<SVGElement>, onTime: (time: number) => void, atOnce?: boolean): void;
}

function trackOf(low: number, high: number, width: number): Track {
  const span = (width - 20) / (1 + 2 * BEYOND);
  return {
    low,
    high,
    xOf: (time) => 10 + (time + BEYOND) * span,
    timeOf: (value) => (value - low) / (high - low),
    valueOf: (time) => low + time * (high - low),
    drag(event, onTime, atOnce = false) {
      const svg = event.currentTarget.ownerSVGElement ?? event.currentTarget;
      const move = (at: { clientX: number; clientY: number }) =>
        onTime(clamp((placeIn(svg, at)[0] - 10) / span - BEYOND, -BEYOND, 1 + BEYOND));
      event.stopPropagation();
      if (atOnce) move(event);
      followPointer(event, move);
    },
  };
}

/** The keys of a slider, for a handle at `time`. */
const sliderKeys = (time: number, onTime: (time: number) => void) => (event: KeyboardEvent) => {
  const steps = {
    ArrowLeft: -0.01,
    ArrowDown: -0.01,
    ArrowRight: 0.01,
    ArrowUp: 0.01,
    PageDown: -0.1,
    PageUp: 0.1,
    Home: -time,
    End: 1 - time,
  };
  if (!(event.key in steps)) return;
  event.preventDefault();
  onTime(clamp(time + steps[event.key as keyof typeof steps], -BEYOND, 1 + BEYOND));
};

interface TimelineProps {
  request: WorkRequest;
  /** The samples that the request uses, and their values of the running covariate. */
  values: { ids: string[]; r: Float64Array; levels?: string[] | undefined };
}

const Rug = memo(function Rug({
  request: { dataset, settings, source },
  values: { ids, r },
  track,
  colouring,
}: TimelineProps & { track: Track; colouring: Colouring }) {
  const outlying = useAnalysis(({ analysis, status }) =>
    analysis?.mode === 'fit' && analysis.request.source === source && status !== 'stopped'
      ? analysis.result.outliers?.ids
      : undefined,
  );
  const focus = useFocus();
  const movable = dataset.simulated && !dataset.clips;
  const outliers = new Set(outlying);
  const grab = (event: PointerEvent<SVGElement>, id: string) => {
    select(id);
    event.stopPropagation();
    // Only simulated covariates can be dragged.
    if (!movable) return;
    const valueAt = (time: number) =>
      Number(onScale(track.valueOf(clamp(time, 0, 1)), track.high - track.low));
    track.drag(event, (time) =>
      editDataset((data) => withCovariateSet(data, id, settings.by ?? '', valueAt(time)), event),
    );
  };
  return (
    <g className={movable ? 'rug movable' : 'rug'} onPointerLeave={() => hover(undefined)}>
      {evenIndices(ids.length, 400).map((i) => (
        <circle
          key={ids[i]}
          cx={track.xOf(track.timeOf(r[i]))}
          cy={RUG_Y}
          r={ids.length > 100 ? 2.5 : 3.5}
          fill={colouring.ofId(ids[i])}
          onPointerEnter={() => hover(ids[i])}
          onPointerDown={(event) => grab(event, ids[i])}
        />
      ))}
      <path
        className="rug-crosses"
        d={ids
          .flatMap((id, i) =>
            outliers.has(id) ? `M${track.xOf(track.timeOf(r[i])) - 5} ${RUG_Y - 5}l10 10m0 -10l-10 10` : [],
          )
          .slice(0, 400)
          .join('')}
      />
      {focus !== undefined && ids.includes(focus) && (
        <circle className="focus-ring" cx={track.xOf(track.timeOf(r[ids.indexOf(focus)]))} cy={RUG_Y} r={7} />
      )}
    </g>
  );
});

function BreakHandles({ track }: { track: Track }) {
  const breaks = useBreaks() ?? [];
  const { low, high } = track;
  return breaks.map((value, k) => {
    const moveTo = (time: number) =>
      changeSettings({
        breaks: breaks.with(k, Number(onScale(track.valueOf(clamp(time, 0, 1)), (high - low) / 10))),
      });
    return (
      <g
        key={k}
        className="handle break"
        transform={`translate(${track.xOf(track.timeOf(value))} ${TRACK_Y})`}
        role="slider"
        tabIndex={0}
        aria-label={`Break ${k + 1}`}
        aria-valuemin={low}
        aria-valuemax={high}
        aria-valuenow={value}
        onPointerDown={(event) => track.drag(event, moveTo)}
        onKeyDown={sliderKeys(track.timeOf(value), moveTo)}
      >
        <rect x={-12} y={-34} width={24} height={48} fill="transparent" />
        <path d="M0 -22V10" />
        <path className="grip" d="M-6 -32h12v6l-6 6-6-6z" />
      </g>
    );
  });
}

function Playhead({ track, name, colouring }: { track: Track; name: string; colouring: Colouring }) {
  const time = useView((view) => view.time);
  const value = onScale(track.valueOf(time), track.high - track.low);
  return (
    <g
      className="handle playhead"
      transform={`translate(${track.xOf(clamp(time, -BEYOND, 1 + BEYOND))} ${TRACK_Y})`}
      role="slider"
      tabIndex={0}
      aria-label={name}
      aria-valuemin={track.valueOf(-BEYOND)}
      aria-valuemax={track.valueOf(1 + BEYOND)}
      aria-valuenow={Number(value)}
      aria-valuetext={time < 0 || time > 1 ? `${value}, extrapolated` : value}
      onKeyDown={sliderKeys(time, scrubTo)}
    >
      <circle className="grip" r={9} fill={colouring.at(time)} />
    </g>
  );
}

function Readout({ low, high, name }: { low: number; high: number; name: string }) {
  const time = useView((view) => view.time);
  return (
    <label className="readout">
      <span>{name}</span>
      <NumberInput
        label={`Synthesize at this ${name}`}
        text={onScale(low + time * (high - low), high - low)}
        onFocus={() => scrubTo(time)}
        onChange={(value) => scrubTo((value - low) / (high - low))}
      />
    </label>
  );
}

/** It is drawn from the request and not from a result, so a break that has made the fit fail can be dragged back. */
export function Timeline({ request, values }: TimelineProps) {
  const { dataset, settings } = request;
  const [low, high] = bounds(values.r);
  const name = settings.by ?? '';
  const colouring = useRunningColouring(dataset, name, values.levels);

  const [ref, size] = useSize();
  const track = useMemo(() => size && trackOf(low, high, size.width), [low, high, size]);
  const gradient = useId();
  return (
    <>
      <div ref={ref} className="timeline">
        {track && size && (
          <svg width={size.width} height={HEIGHT} onPointerDown={(event) => track.drag(event, scrubTo, true)}>
            <linearGradient id={gradient}>
              {linspace(0, 1, values.levels ? 200 : 9).map((share) => (
                <stop key={share} offset={share} stopColor={colouring.at(share)} />
              ))}
            </linearGradient>
            <path className="beyond" d={`M${track.xOf(-BEYOND)} ${TRACK_Y}H${track.xOf(1 + BEYOND)}`} />
            <rect
              x={track.xOf(0)}
              y={TRACK_Y - 3}
              width={track.xOf(1) - track.xOf(0)}
              height={6}
              rx={3}
              fill={`url(#${gradient})`}
            />
            {(values.levels?.map((_, k) => k) ?? ticks(low, high, size.width / (high > 1e5 ? 170 : 90))).map(
              (value) => (
                <text key={value} className="tick" x={track.xOf(track.timeOf(value))} y={LABEL_Y}>
                  {values.levels?.[value] ?? tick(value)}
                </text>
              ),
            )}
            {!values.levels && <Rug request={request} values={values} track={track} colouring={colouring} />}
            <BreakHandles track={track} />
            <Playhead track={track} name={name} colouring={colouring} />
          </svg>
        )}
      </div>
      {!values.levels && <Readout low={low} high={high} name={name} />}
    </>
  );
}
