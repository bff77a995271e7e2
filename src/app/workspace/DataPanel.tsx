import { possibleSpaces } from '../../analysis/opening';
import { grassmannian } from '../../analysis/sentences';
import { BUILTINS, KNOBS, type BuiltinName, type Knob, type KnobValues } from '../../datasets/builtin';
import { SPACES } from '../../spaces/spaces';
import { keysOf } from '../../support/tables';
import { counted, degrees } from '../../support/words';
import { optionsOf, Select, Slider, Toggle } from '../controls/fields';
import { cancelOpening, openRealOutlines } from '../import/open';
import { changeSettings, showBuiltin, showSetAside, sizeOfScene, turnKnob, useScene } from '../state/scene';
import { useView } from '../state/view';

function SourceSelect() {
  const source = useScene((scene) => scene.source);
  const ownName = useScene((scene) => (scene.source.kind === 'own' ? scene : scene.setAside)?.dataset.name);
  const choose = (value: string) => {
    cancelOpening();
    if (value === 'real') openRealOutlines();
    else if (value === 'own') showSetAside();
    else showBuiltin(value as BuiltinName);
  };
  return (
    <select
      aria-label="Data set"
      value={source.kind === 'builtin' ? source.name : source.kind}
      onChange={(event) => choose(event.target.value)}
    >
      <optgroup label="Simulated">
        {keysOf(BUILTINS).map((name) => (
          <option key={name} value={name}>
            {BUILTINS[name].name}
          </option>
        ))}
      </optgroup>
      <optgroup label="Real">
        <option value="real">Corpus callosum, 32 real</option>
        {ownName !== undefined && <option value="own">{ownName}</option>}
      </optgroup>
    </select>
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
          <button type="button" className="button" onClick={openRealOutlines}>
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
  const space = settings.space ?? 'subspace';
  const spaces = dataset.simulated && dataset.kind === 'bases' ? [] : possibleSpaces(dataset);
  const isShape = space !== 'subspace';
  return (
    <div className="stack">
      <h2>Data</h2>
      <div className="field">
        <SourceSelect />
        <p className="hint">
          {counted(
            dataset.count,
            `${dataset.simulated ? 'simulated ' : ''}${isShape ? 'specimen' : 'sample'}`,
          )}
          {isShape && ` of ${n} landmarks,`} in {grassmannian(p, n, complex)}. {dataset.credit}
        </p>
      </div>
      {source.kind === 'builtin' && <Knobs name={source.name} values={source.values} />}
      {spaces.length > 1 && (
        <Select
          label="Space"
          value={space}
          options={optionsOf(SPACES, spaces)}
          hint={`Ignores ${SPACES[space].ignores}.`}
          onChange={(value) =>
            changeSettings({
              space: value,
              method: value !== 'kendall' && settings.method === 'pnss' ? 'nested' : settings.method,
            })
          }
        />
      )}
      {source.kind === 'own' && isShape && <ShapeDrawing />}
    </div>
  );
}
