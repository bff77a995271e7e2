import { fitSentence, reduceSentence } from '../../analysis/sentences';
import { degrees, plain, unbroken } from '../../support/words';
import type { Answer } from '../../worker/latest';
import { Segmented } from '../controls/fields';
import { IconButton } from '../controls/Icon';
import { Working } from '../controls/Working';
import { useDraft } from '../import/open';
import { cancelAnalysis, useAnalysis, type FitAnswer } from '../state/analysis';
import { notify, useNotices } from '../state/notices';
import { redo, undo, useScene } from '../state/scene';
import { useTrendTest } from '../state/trendTest';
import { useFocus, useView } from '../state/view';
import { Boundary } from './Boundary';
import { addSample, isMovable, onStageKey, removeSelected, STAGE_KEYS } from './editing';
import { Legend } from './Legend';
import { useSampleColouring } from './pictures';
import { useCurrentView } from './views';

function EditButtons() {
  const movable = useScene(isMovable);
  const canUndo = useScene(({ past }) => past.length > 0);
  const canRedo = useScene(({ future }) => future.length > 0);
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

function FocusLabel({ answer: { request, result } }: { answer: Answer }) {
  const focus = useFocus() ?? '';
  const index = result.ids.indexOf(focus);
  const column = request.dataset.covariates.find(({ name }) => name === request.settings.by);
  const value = column?.values?.[request.dataset.ids.indexOf(focus)];
  return (
    <output className="focus-label">
      {index >= 0 && (
        <>
          <b>{focus}</b>
          {value !== undefined && !Number.isNaN(value) && ` · ${column?.name} ${plain(value, 4)}`} ·{' '}
          {degrees(result.residuals[index])} from {'curve' in result ? 'the fit' : 'its reconstruction'}
        </>
      )}
    </output>
  );
}

function Badges({ answer, view }: { answer: Answer; view: string | undefined }) {
  const exaggeration = useView((state) => state.exaggeration);
  const extrapolated = useView(({ time }) => answer.name === 'fit' && (time < 0 || time > 1));
  const replay = useView((state) => state.replay && Math.floor(state.replay.step));
  return (
    <div className="badges">
      {answer.request.dataset.simulated && <span className="badge">simulated</span>}
      {extrapolated && <span className="badge caution">extrapolated</span>}
      {exaggeration > 1 && view === 'Trend' && (
        <span className="badge caution">exaggerated ×{exaggeration}</span>
      )}
      {replay !== undefined && <span className="badge caution">solver, step {replay}</span>}
    </div>
  );
}

const Key = ({ answer }: { answer: Answer }) => <Legend legend={useSampleColouring(answer)} />;

const FitVerdict = ({ answer }: { answer: FitAnswer }) =>
  unbroken(fitSentence(answer.request, answer.result, useTrendTest(answer).outcome));

/** The results' first sentence, or why there are none, for layouts that show the results far away or not at all. */
function Verdict({ answer }: { answer: Answer }) {
  const problem = useAnalysis((state) => (state.status === 'stopped' ? state.problem?.message : undefined));

  return (
    <p className="verdict">
      {problem ??
        (answer.name === 'fit' ? (
          <FitVerdict answer={answer} />
        ) : (
          reduceSentence(answer.request, answer.result)
        ))}
    </p>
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
  const mode = useScene((scene) => scene.mode);
  const answer = useAnalysis((state) => state.answer);
  const status = useAnalysis((state) => state.status);
  const { views, current } = useCurrentView(answer);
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
          onChange={(value) => useScene.setState({ mode: value })}
        />
        <div className="tabs">
          <Segmented
            label="View"
            value={current?.label}
            options={views.map(({ label }) => ({ value: label, label }))}
            onChange={(view) => useView.setState({ view })}
          />
        </div>
        <EditButtons />
      </div>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- The picture has keys of its own. */}
      <div
        className="canvas"
        data-status={status}
        role="application"
        aria-label={`The picture. ${STAGE_KEYS}`}
        tabIndex={0}
        onKeyDown={onStageKey}
      >
        <Boundary resetOn={current?.label}>{current?.element}</Boundary>
        {answer && current?.label !== 'Poster' && <Badges answer={answer} view={current?.label} />}
        {answer && current?.label !== 'Poster' && <FocusLabel answer={answer} />}
      </div>
      <div className="caption">
        {answer && <Verdict answer={answer} />}
        <p>
          {current?.caption}{' '}
          {answer && isMovable(answer.request) && current?.most !== undefined && (
            <b>Drag a dot; double-click to add one.</b>
          )}
        </p>
        {answer && !current?.noLegend && <Key answer={answer} />}
      </div>
      <Notices />
    </section>
  );
}
