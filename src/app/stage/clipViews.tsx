import { useMemo, type ReactNode } from 'react';
import type { ValidationResult } from '../../analysis/studies/validation';
import { findColumn } from '../../datasets/columns';
import { keepSpecimens, type Clips, type Dataset } from '../../datasets/dataset';
import { orderedPlot, predictedPlot } from '../../figures/specs';
import type { Recipe } from '../../films/films';
import { rangeOf } from '../../regression/curves/curve';
import { clipsDataset, QUANTITIES } from '../../simulation/clips';
import { clamp, indicesOfSmallest } from '../../support/numbers';
import { onScale } from '../../support/words';
import { Slider } from '../controls/fields';
import { StudyStatus } from '../parts/StudyStatus';
import { ClipPlayer } from '../scenes/ClipPlayer';
import { Figure } from '../scenes/Figure';
import { SystemFigure } from '../scenes/SystemFigure';
import { useAnalysis, useWorkerQuery, type FitAnalysis } from '../state/analysis';
import { useStudy, useStudyResult } from '../state/studies';
import { useColouring } from '../view/colouring';
import { changeView, useView } from '../view/view';
import { useFocusedIndex } from './shapes';

/** The highlighted clip, or else the one nearest the timeline's place. */
function useShownClip(analysis: FitAnalysis) {
  const { r, curve, ids } = analysis.result;
  const [low, high] = rangeOf(curve);
  const nearest = useView(
    ({ time }) =>
      indicesOfSmallest(
        r.map((value) => Math.abs(value - low - time * (high - low))),
        1,
      )[0],
  );
  const index = useFocusedIndex(analysis) ?? nearest;
  return { index, id: ids[index], row: analysis.request.dataset.ids.indexOf(ids[index]) };
}

/** A clip's covariate by the fitted curve, once the worker has answered for this very clip. */
function usePrediction(
  { request: { dataset, settings }, result: { curve, residuals } }: FitAnalysis,
  clip: Dataset | undefined,
) {
  const query = useMemo(
    () => clip && { dataset, settings, clip, fitted: { curve, residuals } },
    [dataset, settings, clip, curve, residuals],
  );
  const reply = useWorkerQuery(query, (remote, asked) =>
    remote.predict(asked.settings, asked.fitted, asked.clip),
  );
  return reply?.query === query ? reply?.value?.r[0] : undefined;
}

interface CardProps {
  analysis: FitAnalysis;
  title: string;
  clips: Clips;
  index: number;
  truth: number;
  predicted: number | undefined;
  note: string;
  children?: ReactNode;
}

function ClipCard({
  analysis: { request, result },
  title,
  clips,
  index,
  truth,
  predicted,
  note,
  children,
}: CardProps) {
  const { name, unit } = findColumn(request.dataset, result.by);
  const [low, high] = rangeOf(result.curve);
  const idle = useAnalysis(({ status }) => status === 'done');
  const shown = (value: number | undefined) => (value === undefined ? '…' : onScale(value, high - low));
  return (
    <figure className="clip" aria-busy={predicted === undefined && idle}>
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
function FreshClip({ analysis, like }: { analysis: FitAnalysis; like: Recipe }) {
  const { name, unit, low, high, step } = QUANTITIES[like.film];
  const value = useView(({ freshValue = Math.round((low + high) / 2) }) => clamp(freshValue, low, high));
  const clip = useMemo(() => clipsDataset('A fresh clip', [{ ...like, value, take: 1000 }]), [like, value]);
  const predicted = usePrediction(analysis, clip);
  return (
    <ClipCard
      analysis={analysis}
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
        onChange={(freshValue) => changeView({ freshValue })}
      />
    </ClipCard>
  );
}

export function ClipsView({ analysis }: { analysis: FitAnalysis }) {
  const { dataset } = analysis.request;
  const clips = dataset.clips as Clips;
  const { index, id, row } = useShownClip(analysis);
  const held = useStudyResult('validation', analysis.request);
  const alone = useMemo(() => (held ? undefined : keepSpecimens(dataset, [row])), [held, dataset, row]);
  const seen = usePrediction(analysis, alone);
  const [first] = clips.footage;
  return (
    <div className="clips">
      <ClipCard
        analysis={analysis}
        title={`Clip ${id}`}
        clips={clips}
        index={row}
        truth={analysis.result.r[index]}
        predicted={held?.predicted[index] ?? seen}
        note={held ? 'held out' : 'seen in training'}
      />
      {'film' in first && <FreshClip analysis={analysis} like={first} />}
    </div>
  );
}

export function SystemView({ analysis }: { analysis: FitAnalysis }) {
  const { dataset, settings } = analysis.request;
  const { width } = dataset.clips as Clips;
  const { id, row } = useShownClip(analysis);
  const query = useMemo(() => ({ dataset, settings, row, id }), [dataset, settings, row, id]);
  const reply = useWorkerQuery(query, (remote, asked) => remote.system(asked.settings, asked.row));
  if (!reply?.value) return <div className="scene" />;
  return (
    <SystemFigure
      system={reply.value}
      width={width}
      title={`The appearance modes of clip ${reply.query.id}`}
    />
  );
}

function HeldOutPlots({ result, dataset }: { result: ValidationResult; dataset: Dataset }) {
  const colouring = useColouring(dataset, result.by);
  const windowed = dataset.clips?.windowed ?? false;
  const plots = useMemo(
    () => [orderedPlot(result, colouring, windowed), predictedPlot(result, colouring)],
    [result, colouring, windowed],
  );
  return plots.map((plot) => (
    <Figure key={plot.x.label} plot={plot} summary={`Held-out predictions against ${plot.x.label}.`} fill />
  ));
}

export function PredictionsView({ analysis: { request } }: { analysis: FitAnalysis }) {
  return (
    <div className="predictions">
      <StudyStatus study={useStudy('validation', request, { needed: true })} className="both">
        {(result, { dataset }) => <HeldOutPlots result={result} dataset={dataset} />}
      </StudyStatus>
    </div>
  );
}
