import { useMemo, useState, type ReactNode } from 'react';
import { findColumn } from '../../analysis/selection';
import { keepSpecimens, type Clips, type Dataset } from '../../datasets/dataset';
import { filmed, QUANTITIES } from '../../datasets/recorded';
import type { Recipe } from '../../datasets/films';
import { orderedPlot, predictedPlot } from '../../figures/specs';
import { rangeOf } from '../../regression/curve';
import { smallest } from '../../support/numbers';
import { onScale } from '../../support/words';
import { Slider } from '../controls/fields';
import { Figure } from '../results/Figure';
import { StudyStatus } from '../results/StudyStatus';
import { ClipPlayer } from '../scenes/ClipPlayer';
import { SystemFigure } from '../scenes/SystemFigure';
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
function usePrediction({ request, result: { curve, residuals } }: FitAnswer, clip: Dataset | undefined) {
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
  const shown = (value: number | undefined) => (value === undefined ? '…' : onScale(value, high - low));
  return (
    <figure className="clip">
      <figcaption>{title}</figcaption>
      <ClipPlayer clips={clips} index={index} label={title} />
      <dl className="readings">
        <div>
          <dt>
            true {name}
            {unit && `, ${unit}`}
          </dt>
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
function FreshClip({ answer, like }: { answer: FitAnswer; like: Recipe }) {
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
  return <SystemFigure system={system} width={width} title={`The appearance modes of clip ${id}`} />;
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
