import { describe, grassmannian } from '../../analysis/describe/sentences';
import { grassmannianOf, spaceOf } from '../../analysis/samples/embedding';
import { entryOf, type Source } from '../../document/document';
import {
  BUILTINS,
  defaultParameters,
  PARAMETERS,
  type BuiltinName,
  type Parameter,
} from '../../simulation/builtin';
import { keysOf } from '../../support/tables';
import { degrees } from '../../support/words';
import { Slider, Toggle } from '../controls/fields';
import { lazily } from '../controls/lazily';
import { Section } from '../controls/Section';
import { cancelOpening, openRealOutlines, reviewImport } from '../import/open';
import { openStored } from '../navigation/entries';
import { OptionField, optionNames } from '../parts/OptionField';
import { SpaceSelect } from '../parts/SpaceSelect';
import { forget, useLibrary } from '../state/savedWork';
import {
  changeDrawing,
  changeParameter,
  changeSettings,
  FIRST_SCENE,
  openBuiltin,
  useDrawing,
  useRequest,
  useWork,
} from '../state/work';

const Filters = lazily(async () => (await import('./Filters')).Filters);

function SourceSelect() {
  const source = useWork(({ document }) => document.source);
  const entries = useLibrary((library) => library.entries);
  const choose = (value: string) => {
    cancelOpening();
    if (value === 'real') void openRealOutlines();
    else if (value in BUILTINS) openBuiltin(value as BuiltinName);
    else void openStored(value);
  };
  const copiesBefore = (k: number) =>
    entries.slice(0, k).filter(({ name }) => name === entries[k].name).length;
  return (
    <select aria-label="Data set" value={entryOf(source)} onChange={(event) => choose(event.target.value)}>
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

const ReviewButton = () => (
  <button type="button" className="button" onClick={reviewImport}>
    Review import
  </button>
);

function OwnData({ id }: { id: string }) {
  const saving = useLibrary((library) => library.saving);
  const remove = () => {
    if (!confirm('Remove this data and its settings from this browser? Your files are not touched.')) return;
    openBuiltin(FIRST_SCENE);
    void forget(id);
  };
  return (
    <div className="buttons" aria-busy={saving}>
      <ReviewButton />
      <button type="button" className="button" onClick={remove}>
        Forget
      </button>
    </div>
  );
}

const readingOf = ({ kind }: Parameter, value: number): string =>
  kind === 'angle' ? degrees(value, 0) : kind === 'share' ? `${Math.round(100 * value)}%` : String(value);

function Parameters({ source: { name, parameters } }: { source: Extract<Source, { kind: 'builtin' }> }) {
  const values = { ...defaultParameters(name), ...parameters };
  const showTruth = useDrawing((drawing) => drawing.showTruth);
  const hasTruth = useWork(({ dataset, document }) => dataset.truth !== undefined && document.mode === 'fit');
  return (
    <>
      {keysOf(BUILTINS[name].parameters).map((parameter) => {
        const { label, min, max, step } = PARAMETERS[parameter];
        return (
          <Slider
            key={parameter}
            {...{ label, min, max, step }}
            value={values[parameter]}
            text={readingOf(PARAMETERS[parameter], values[parameter])}
            onChange={(value) => changeParameter(parameter, value)}
          />
        );
      })}
      {hasTruth && (
        <Toggle
          label="Show the true geodesic"
          value={showTruth}
          onChange={(value) => changeDrawing({ showTruth: value })}
        />
      )}
      <div className="buttons">
        <button type="button" className="button" onClick={() => changeParameter('seed', values.seed + 1)}>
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
  const guessed = useWork(({ dataset }) => dataset.outline ?? false);
  const outline = useDrawing((drawing) => drawing.outline);
  const flipped = useDrawing((drawing) => drawing.flipped);
  return (
    <>
      <Toggle
        label="Join the landmarks as an outline"
        value={outline ?? guessed}
        onChange={(value) => changeDrawing({ outline: value })}
      />
      <Toggle
        label="Draw upside down"
        value={flipped}
        onChange={(value) => changeDrawing({ flipped: value })}
      />
    </>
  );
}

export function DataPanel() {
  const request = useRequest();
  const { source, dataset, settings } = request;
  const { p, n, complex } = grassmannianOf(request);
  const space = spaceOf(request);
  return (
    <div className="stack">
      <h2>Data</h2>
      <div className="field">
        <SourceSelect />
        <p className="hint">
          {describe(dataset)}: points of {grassmannian(p, n, complex)}. {dataset.credit}
        </p>
      </div>
      {source.kind === 'builtin' && <Parameters source={source} />}
      {source.kind === 'own' && <OwnData id={source.key} />}
      {source.kind === 'real' && (
        <div className="buttons">
          <ReviewButton />
        </div>
      )}
      {optionNames(space.options).map((name) => (
        <OptionField key={name} name={name} />
      ))}
      {!(dataset.simulated && dataset.kind === 'bases') && (
        <SpaceSelect request={request} onChange={changeSettings} />
      )}
      {source.kind === 'own' && space.pose && <ShapeDrawing />}
      {dataset.covariates.length > 0 && (
        <Section id="filter" title="Filter" startsOpen={settings.where.length + settings.exclude.length > 0}>
          <Filters />
        </Section>
      )}
    </div>
  );
}
