import { entryOf } from '../../document/document';
import { levelsAlong } from '../../regression/curves/curve';
import { degrees, formatTrimmed } from '../../support/words';
import { Boundary } from '../controls/Boundary';
import { Segmented } from '../controls/fields';
import { IconButton } from '../controls/Icon';
import { Working } from '../controls/Working';
import { useDraft } from '../import/open';
import { Sentence } from '../parts/Sentence';
import { Legend } from '../scenes/Legend';
import {
  analyse,
  cancelAnalysis,
  useAnalysis,
  useResultIsOfOtherData,
  type Analysis,
  type FitAnalysis,
} from '../state/analysis';
import { notify, useNotices } from '../state/notices';
import { useStudyResult } from '../state/studies';
import { changeDocument, redo, undo, useDrawing, useWork } from '../state/work';
import { CameraInDocument } from '../view/camera';
import { changeView, useFocus, useView } from '../view/view';
import { addSample, isMovable, onStageKey, removeSelected, STAGE_KEYS } from './editing';
import { useSampleColouring } from './pictures';
import { useCurrentView } from './views';

function EditButtons() {
  const movable = useWork(({ request }) => isMovable(request));
  const canUndo = useWork(({ past }) => past.length > 0);
  const canRedo = useWork(({ future }) => future.length > 0);
  const selected = useView((view) => view.selected);
  return (
    <div className="edits">
      {movable && <IconButton icon="add" label="Add a sample" onClick={addSample} />}
      <IconButton
        icon="remove"
        label="Remove the selected sample"
        disabled={selected === undefined}
        onClick={removeSelected}
      />
      <IconButton icon="undo" label="Undo" disabled={!canUndo} onClick={undo} />
      <IconButton icon="redo" label="Redo" disabled={!canRedo} onClick={redo} />
    </div>
  );
}

function FocusLabel({ analysis: { request, result } }: { analysis: Analysis }) {
  const focus = useFocus() ?? '';
  const index = result.ids.indexOf(focus);
  const column = request.dataset.covariates.find(({ name }) => name === request.settings.by);
  const value = column?.values?.[request.dataset.ids.indexOf(focus)];
  return (
    <output className="focus-label">
      {index >= 0 && (
        <>
          <b>{focus}</b>
          {value !== undefined &&
            !Number.isNaN(value) &&
            ` · ${column?.name} ${formatTrimmed(value, 4)}`} · {degrees(result.residuals[index])} from{' '}
          {'curve' in result ? 'the fit' : 'its reconstruction'}
        </>
      )}
    </output>
  );
}

function Badges({ analysis, exaggerates }: { analysis: Analysis; exaggerates: boolean }) {
  const exaggeration = useDrawing((drawing) => drawing.exaggeration);
  const extrapolated = useView(
    ({ time }) => analysis.mode === 'fit' && !levelsAlong(analysis.result.curve) && (time < 0 || time > 1),
  );
  const step = useView(({ solverStep }) =>
    analysis.mode === 'fit' && solverStep !== undefined ? Math.floor(solverStep) : undefined,
  );
  return (
    <div className="badges">
      {analysis.request.dataset.simulated && <span className="badge">simulated</span>}
      {extrapolated && <span className="badge caution">extrapolated</span>}
      {exaggeration > 1 && exaggerates && <span className="badge caution">exaggerated ×{exaggeration}</span>}
      {step !== undefined && <span className="badge caution">solver, step {step}</span>}
    </div>
  );
}

const SampleLegend = ({ analysis }: { analysis: Analysis }) => (
  <Legend legend={useSampleColouring(analysis)} />
);

/** What the rings on a trend mean, while there are any. */
function RingKey({ analysis: { request, result } }: { analysis: FitAnalysis }) {
  if (!useStudyResult('landmarkTest', request)?.changing.length) return null;
  return (
    <div className="legend">
      <i className="swatch hollow" /> differs with {result.by}
    </div>
  );
}

/** Why the analysis has no result, and a way to try again where that might help. */
function Stopped() {
  const { analysis, problem } = useAnalysis();
  if (!problem) return null;
  return (
    <div className="notice" role="alert">
      <p>
        {problem.message}{' '}
        {problem.retry && (
          <button type="button" className="link" onClick={analyse}>
            Try again
          </button>
        )}
        {analysis && <small>What is dimmed is the last result.</small>}
      </p>
    </div>
  );
}

function Notices() {
  const { work, problem } = useNotices();
  const reviewing = useDraft(({ draft }) => draft !== undefined);
  const running = useAnalysis(({ status }) => status === 'running');
  const progress = useAnalysis((state) => state.progress);
  return (
    <div className="notices">
      {problem !== undefined && (
        <div className="notice" role="alert">
          <p>{problem}</p>
          <IconButton icon="close" label="Dismiss" onClick={() => notify(undefined)} />
        </div>
      )}
      <Stopped />
      {work && !reviewing ? (
        <Working label={work.label} share={work.share} onCancel={work.cancel} />
      ) : (
        running && (
          <Working label={progress?.label ?? 'Working'} share={progress?.share} onCancel={cancelAnalysis} />
        )
      )}
    </div>
  );
}

export function Stage() {
  const mode = useWork(({ document }) => document.mode);
  const foreign = useResultIsOfOtherData();
  const analysis = useAnalysis((state) => state.analysis);
  const status = useAnalysis((state) => state.status);
  const { views, current } = useCurrentView(analysis);
  return (
    <section className="stage" aria-label="Stage">
      <div className="toolbar">
        <Segmented
          label="Mode"
          value={mode}
          options={[
            { value: 'fit', label: 'Regress' },
            { value: 'reduce', label: 'Reduce' },
          ]}
          onChange={(value) => changeDocument({ mode: value })}
        />
        <div className="tabs" inert={foreign}>
          <Segmented
            label="View"
            value={current?.id}
            options={views.map(({ id, label }) => ({ value: id, label }))}
            onChange={(tab) => changeView({ tab })}
          />
        </div>
        <EditButtons />
      </div>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- The picture has keys of its own. */}
      <div
        className="canvas"
        data-status={status}
        inert={foreign}
        role="application"
        aria-label={`The picture. ${STAGE_KEYS}`}
        tabIndex={0}
        onKeyDown={onStageKey}
      >
        <CameraInDocument value>
          <Boundary resetOn={`${analysis && entryOf(analysis.request.source)} ${current?.id}`}>
            {current?.element}
          </Boundary>
        </CameraInDocument>
        {analysis && !current?.otherData && (
          <Badges analysis={analysis} exaggerates={current?.exaggerates ?? false} />
        )}
        {analysis && !current?.otherData && <FocusLabel analysis={analysis} />}
      </div>
      <div className="caption" inert={status === 'stopped' || foreign}>
        {/* For layouts that show the results far away, or not at all. */}
        {analysis && (
          <p className="verdict" data-status={status}>
            <Sentence analysis={analysis} />
          </p>
        )}
        <p>
          {current?.caption}{' '}
          {analysis && isMovable(analysis.request) && current?.most !== undefined && (
            <b>Drag a dot; double-click to add one.</b>
          )}
        </p>
        {analysis?.mode === 'fit' && current?.id === 'trend' && <RingKey analysis={analysis} />}
        {analysis && !current?.noLegend && <SampleLegend analysis={analysis} />}
      </div>
      <Notices />
    </section>
  );
}
