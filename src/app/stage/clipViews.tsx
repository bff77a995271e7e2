import { range } from 'd3-array';
import { useMemo, useState, type ReactNode } from 'react';
import { findColumn } from '../../analysis/selection';
import { keepSpecimens, type Clips, type Dataset } from '../../datasets/dataset';
import { filmed, QUANTITIES } from '../../datasets/recorded';
import type { Recipe } from '../../datasets/films';
import { polyline } from '../../figures/lens';
import { orderedPlot, predictedPlot } from '../../figures/specs';
import { columns } from '../../linalg/matrix';
import { rangeOf } from '../../regression/curve';
import { bounds, smallest } from '../../support/numbers';
import { figure, onScale } from '../../support/words';
import { Slider } from '../controls/fields';
import { Figure } from '../results/Figure';
import { StudyStatus } from '../results/StudyStatus';
import { ClipPlayer, GreyImage } from '../scenes/ClipPlayer';
import { useAside, type FitAnswer } from '../state/analysis';
import { useColouring } from '../state/colouring';
import { useStudy, useStudyResult } from '../state/studies';
import { useView } from '../state/view';
import { useFocusedIndex } from './shapes';

/** The highlighted clip, or else the one nearest the timeline's place. */
function useShownClip(answer: FitAnswer) {
  const { r, curve, ids } = answer.result;
  const [low, high] = rangeOf(curve);
  const nearest = useView(
    ({ time }) =>
      smallest(
        r.map((value) => Math.abs(value - low - time * (high - low))),
        1,
      )[0],
  );
  const index = useFocusedIndex(answer) ?? nearest;
  return { index, id: ids[index], row: answer.request.dataset.ids.indexOf(ids[index]) };
}

/** A clip's covariate, by the fitted curve. */
export function usePrediction(
  { request, result: { curve, residuals } }: FitAnswer,
  clip: Dataset | undefined,
) {
  const ask = useMemo(
    () =>
      clip && { dataset: request.dataset, settings: request.settings, clip, fitted: { curve, residuals } },
    [request, clip, curve, residuals],
  );
  return useAside(ask, (remote, { settings, fitted, clip: own }) => remote.predict(settings, fitted, own))
    ?.r[0];
}

interface CardProps {
  answer: FitAnswer;
  title: string;
  clips: Clips;
  index: number;
  truth: number;
  predicted: number | undefined;
  note: string;
  children?: ReactNode;
}

function ClipCard({
  answer: { request, result },
  title,
  clips,
  index,
  truth,
  predicted,
  note,
  children,
}: CardProps) {
  const { name, unit } = findColumn(request.dataset, request.settings.by ?? '');
  const [low, high] = rangeOf(result.curve);
  const shown = (value: number | undefined) => (value === undefined ? '…' : onScale(value, (high - low) / 5));
  return (
    <figure className="clip">
      <figcaption>{title}</figcaption>
      <ClipPlayer clips={clips} index={index} label={title} />
      <dl className="readings">
        <div>
          <dt>true {unit ?? name}</dt>
          <dd>{shown(truth)}</dd>
        </div>
        <div>
          <dt>predicted, {note}</dt>
          <dd className="predicted">{shown(predicted)}</dd>
        </div>
      </dl>
      {children}
    </figure>
  );
}

/** A clip that the fit has never seen, filmed anew at any value. */
export function FreshClip({ answer, like }: { answer: FitAnswer; like: Recipe }) {
  const { name, unit, low, high, step } = QUANTITIES[like.film];
  const [value, setValue] = useState(Math.round((low + high) / 2));
  const clip = useMemo(() => filmed('A fresh clip', [{ ...like, value, take: 1000 }]), [like, value]);
  const predicted = usePrediction(answer, clip);
  return (
    <ClipCard
      answer={answer}
      title="A fresh simulated clip"
      clips={clip.clips as Clips}
      index={0}
      truth={value}
      predicted={predicted}
      note="never seen"
    >
      <Slider
        label={`Set its ${name}`}
        min={low}
        max={high}
        step={step}
        value={value}
        text={`${value} ${unit ?? ''}`}
        onChange={setValue}
      />
    </ClipCard>
  );
}

export function ClipsView({ answer }: { answer: FitAnswer }) {
  const { dataset } = answer.request;
  const clips = dataset.clips as Clips;
  const { index, id, row } = useShownClip(answer);
  const held = useStudyResult('validation', answer.request);
  const alone = useMemo(() => (held ? undefined : keepSpecimens(dataset, [row])), [held, dataset, row]);
  const seen = usePrediction(answer, alone);
  const [first] = clips.footage;
  return (
    <div className="clips">
      <ClipCard
        answer={answer}
        title={`Clip ${id}`}
        clips={clips}
        index={row}
        truth={answer.result.r[index]}
        predicted={held?.predicted[index] ?? seen}
        note={held ? 'held out' : 'seen in training'}
      />
      {'film' in first && <FreshClip answer={answer} like={first} />}
    </div>
  );
}

export function SystemView({ answer }: { answer: FitAnswer }) {
  const { dataset, settings } = answer.request;
  const { height, width } = dataset.clips as Clips;
  const { id, row } = useShownClip(answer);
  const ask = useMemo(() => ({ dataset, settings, row }), [dataset, settings, row]);
  const system = useAside(ask, (remote, own) => remote.system(own.settings, own.row));
  if (system?.modes.rows !== height * width) return <div className="scene" />;
  const reach = Math.max(...bounds(system.modes.data).map(Math.abs));
  const sizes = system.eigenvalues.map(
    ({ real, imaginary }) =>
      `${figure(Math.hypot(real, imaginary), 2)} at ${figure(Math.atan2(imaginary, real), 2)}`,
  );
  return (
    <div className="system">
      <figure>
        <figcaption>The appearance modes of clip {id}</figcaption>
        <div className="appearances">
          {range(system.modes.cols).map((k) => {
            const { data } = columns(system.modes, k, 1);
            const bars = Array.from(data, (value, i) =>
              polyline([
                [(100 * (i + 0.5)) / width, 35],
                [(100 * (i + 0.5)) / width, 35 - (32 * value) / reach],
              ]),
            );
            return height > 1 ? (
              <GreyImage
                key={k}
                values={data}
                width={width}
                levels={[-0.7 * reach, 0.7 * reach]}
                label={`Mode ${k + 1}`}
              />
            ) : (
              <svg
                key={k}
                className="film traces"
                viewBox="0 0 100 70"
                role="img"
                aria-label={`Mode ${k + 1}: the weight of each channel`}
              >
                <path d={bars.join('')} />
              </svg>
            );
          })}
        </div>
      </figure>
      <figure>
        <figcaption>Its eigenvalues, in the unit circle</figcaption>
        <svg
          className="eigenvalues"
          viewBox="-130 -130 260 260"
          role="img"
          aria-label={`Sizes and angles: ${sizes.join(', ')}`}
        >
          <path className="grid" d="M-120 0H120M0 -120V120" />
          <circle className="rim" r={100} />
          {system.eigenvalues.map(({ real, imaginary }, k) => (
            <circle key={k} className="eigenvalue" cx={100 * real} cy={-100 * imaginary} r={4} />
          ))}
        </svg>
      </figure>
    </div>
  );
}

export function PredictionsView({ answer: { request } }: { answer: FitAnswer }) {
  const { by = '' } = request.settings;
  const study = useStudy('validation', request, true);
  const colouring = useColouring(request.dataset, by);
  const { result } = study;
  const windowed = request.dataset.clips?.windowed ?? false;
  const plots = useMemo(
    () => result && [orderedPlot(result, by, colouring, windowed), predictedPlot(result, by, colouring)],
    [result, by, colouring, windowed],
  );
  return (
    <div className="predictions">
      <StudyStatus study={study} label="Cross-validating" className="both">
        {plots?.map((plot) => (
          <Figure
            key={plot.x.label}
            plot={plot}
            summary={`Held-out predictions against ${plot.x.label}.`}
            fill
          />
        ))}
      </StudyStatus>
    </div>
  );
}
