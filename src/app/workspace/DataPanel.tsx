import { spaceOf } from '../../analysis/request';
import { describe, grassmannian } from '../../analysis/sentences';
import { BUILTINS, KNOBS, type BuiltinName, type Knob, type KnobValues } from '../../datasets/builtin';
import { keysOf } from '../../support/tables';
import { degrees } from '../../support/words';
import { Slider, Toggle } from '../controls/fields';
import { Section } from '../controls/Section';
import { acceptedDraft, cancelOpening, openRealOutlines, useDraft } from '../import/open';
import { identityOf, showStored } from '../state/address';
import { forget, useLibrary } from '../state/library';
import { changeSettings, FIRST_SCENE, showBuiltin, sizeOfScene, turnKnob, useScene } from '../state/scene';
import { useView } from '../state/view';
import { Filters } from './Filters';
import { SpaceSelect } from './SpaceSelect';

function SourceSelect() {
  const source = useScene((scene) => scene.source);
  const entries = useLibrary((library) => library.entries);
  const choose = (value: string) => {
    cancelOpening();
    if (value === 'real') void openRealOutlines();
    else if (value in BUILTINS) showBuiltin(value as BuiltinName);
    else void showStored(value);
  };
  const copiesBefore = (k: number) =>
    entries.slice(0, k).filter(({ name }) => name === entries[k].name).length;
  return (
    <select aria-label="Data set" value={identityOf(source)} onChange={(event) => choose(event.target.value)}>
      <optgroup label="Simulated">
        {keysOf(BUILTINS).map((name) => (
          <option key={name} value={name}>
            {BUILTINS[name].name}
          </option>
        ))}
      </optgroup>
      <optgroup label="Real">
        <option value="real">Corpus callosum, 32 real</option>
      </optgroup>
      {entries.length > 0 && (
        <optgroup label="Yours, kept in this browser">
          {entries.map(({ key, name }, k) => (
            <option key={key} value={key}>
              {copiesBefore(k) > 0 ? `${name} (${copiesBefore(k) + 1})` : name}
            </option>
          ))}
        </optgroup>
      )}
    </select>
  );
}

function OwnData({ id }: { id: string }) {
  const draft = useScene(acceptedDraft);
  const remove = () => {
    if (!confirm('Remove this data and its settings from this browser? Your files are not touched.')) return;
    showBuiltin(FIRST_SCENE);
    void forget(id);
  };
  return (
    <div className="buttons">
      {draft && (
        <button
          type="button"
          className="button"
          onClick={() => useDraft.setState({ draft: { ...draft, reviewed: useScene.getState().settings } })}
        >
          Review import
        </button>
      )}
      <button type="button" className="button" onClick={remove}>
        Forget
      </button>
    </div>
  );
}

function Dynamics() {
  const { states, keepMean } = useScene((scene) => scene.settings);
  return (
    <>
      <Slider
        label="States"
        min={1}
        max={15}
        step={1}
        value={states}
        hint="How many patterns each clip’s model mixes."
        onChange={(value) => changeSettings({ states: value })}
      />
      <Toggle
        label="Keep the mean frame"
        value={keepMean}
        onChange={(value) => changeSettings({ keepMean: value })}
      />
    </>
  );
}

const readingOf = ({ kind }: Knob, value: number): string =>
  kind === 'angle' ? degrees(value, 0) : kind === 'share' ? `${Math.round(100 * value)}%` : String(value);

function Knobs({ name, values }: { name: BuiltinName; values: KnobValues }) {
  const showTruth = useView((view) => view.showTruth);
  const hasTruth = useScene(({ dataset, mode }) => dataset.truth !== undefined && mode === 'fit');
  return (
    <>
      {keysOf(BUILTINS[name].knobs).map((knob) => {
        const { label, min, max, step } = KNOBS[knob];
        return (
          <Slider
            key={knob}
            {...{ label, min, max, step }}
            value={values[knob]}
            text={readingOf(KNOBS[knob], values[knob])}
            onChange={(value) => turnKnob(knob, value)}
          />
        );
      })}
      {hasTruth && (
        <Toggle
          label="Show the true geodesic"
          value={showTruth}
          onChange={(value) => useView.setState({ showTruth: value })}
        />
      )}
      <div className="buttons">
        <button type="button" className="button" onClick={() => turnKnob('seed', values.seed + 1)}>
          Draw again
        </button>
        {name === 'callosum' && (
          <button type="button" className="button" onClick={() => void openRealOutlines()}>
            Get the real 32
          </button>
        )}
      </div>
    </>
  );
}

function ShapeDrawing() {
  const guessed = useScene(({ dataset }) => dataset.outline ?? false);
  const outline = useView((view) => view.outline);
  const flipped = useView((view) => view.flipped);
  return (
    <>
      <Toggle
        label="Join the landmarks as an outline"
        value={outline ?? guessed}
        onChange={(value) => useView.setState({ outline: value })}
      />
      <Toggle
        label="Draw upside down"
        value={flipped}
        onChange={(value) => useView.setState({ flipped: value })}
      />
    </>
  );
}

export function DataPanel() {
  const { source, dataset, settings } = useScene();
  const { p, n, complex } = sizeOfScene({ dataset, settings });
  const isShape = spaceOf({ dataset, settings }).pose !== undefined;
  return (
    <div className="stack">
      <h2>Data</h2>
      <div className="field">
        <SourceSelect />
        <p className="hint">
          {describe(dataset)}: points of {grassmannian(p, n, complex)}. {dataset.credit}
        </p>
      </div>
      {source.kind === 'builtin' && <Knobs name={source.name} values={source.values} />}
      {source.kind === 'own' && <OwnData id={source.key} />}
      {dataset.clips && <Dynamics />}
      {!(dataset.simulated && dataset.kind === 'bases') && (
        <SpaceSelect request={{ dataset, settings }} onChange={changeSettings} />
      )}
      {source.kind === 'own' && isShape && <ShapeDrawing />}
      {dataset.covariates.length > 0 && (
        <Section
          key={dataset.name}
          title="Filter"
          startsOpen={settings.where.length + settings.exclude.length > 0}
        >
          <Filters />
        </Section>
      )}
    </div>
  );
}
