import { degrees, plain } from '../../support/words';
import type { Answer } from '../../worker/latest';
import { Segmented } from '../controls/fields';
import { IconButton } from '../controls/Icon';
import { Working } from '../controls/Working';
import { cancelOpening, useOpening } from '../import/open';
import { cancelAnalysis, useAnalysis } from '../state/analysis';
import { useColouring } from '../state/colouring';
import { redo, undo, useScene } from '../state/scene';
import { useFocus, useView } from '../state/view';
import { useColourBy } from '../workspace/ReducePanel';
import { Boundary } from './Boundary';
import { addSample, isMovable, onStageKey, removeSelected, STAGE_KEYS } from './editing';
import { Legend } from './Legend';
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

function Badges({ answer }: { answer: Answer }) {
  const extrapolated = useView(({ time }) => answer.name === 'fit' && (time < 0 || time > 1));
  const replay = useView((view) => view.replay && Math.floor(view.replay.step));
  return (
    <div className="badges">
      {answer.request.dataset.simulated && <span className="badge">simulated</span>}
      {extrapolated && <span className="badge caution">extrapolated</span>}
      {replay !== undefined && <span className="badge caution">solver, step {replay}</span>}
    </div>
  );
}

function Key({ answer }: { answer: Answer }) {
  const colourBy = useColourBy();
  return (
    <Legend
      colouring={useColouring(
        answer.request.dataset,
        answer.name === 'fit' ? answer.request.settings.by : colourBy,
      )}
    />
  );
}

function Notices() {
  const { work, problem } = useOpening();
  const running = useAnalysis(({ status }) => status === 'running');
  const progress = useAnalysis((state) => state.progress);
  return (
    <div className="notices">
      {problem !== undefined && (
        <div className="notice" role="alert">
          <p>{problem}</p>
          <IconButton icon="close" label="Dismiss" onClick={cancelOpening} />
        </div>
      )}
      {work ? (
        <Working label={work.label} share={work.share} onCancel={cancelOpening} />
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
        {answer && current?.label !== 'Poster' && <Badges answer={answer} />}
        {answer && current?.label !== 'Poster' && <FocusLabel answer={answer} />}
      </div>
      <div className="caption">
        <p>
          {current?.caption}{' '}
          {answer && isMovable(answer.request) && current?.label !== 'Poster' && (
            <b>Drag a dot; double-click to add one.</b>
          )}
        </p>
        {answer && !current?.noLegend && <Key answer={answer} />}
      </div>
      <Notices />
    </section>
  );
}
