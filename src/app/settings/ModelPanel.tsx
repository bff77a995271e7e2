import type { ComponentType } from 'react';
import { targetPhrase } from '../../analysis/describe/sentences';
import { runningValues } from '../../analysis/fitting/regression';
import { MOST_GROUPS } from '../../analysis/fitting/terms';
import { grassmannianOf } from '../../analysis/samples/embedding';
import { SEED_OPTIONS } from '../../analysis/samples/sampling';
import { trendColumns } from '../../analysis/settings/opening';
import { requestOf } from '../../analysis/settings/request';
import type { Settings } from '../../analysis/settings/settings';
import { levelsOf } from '../../datasets/columns';
import { choicesOf } from '../../document/choices';
import { methodLabel } from '../../reduction/methods';
import { PREDICTION_OPTIONS } from '../../regression/curves/predict';
import { withAnotherBreak } from '../../regression/models/breaks';
import { MODELS, PENALTY_OPTIONS } from '../../regression/models/models';
import { keysOf } from '../../support/tables';
import { optionsOf, Select, Slider, Toggle } from '../controls/fields';
import { lazily } from '../controls/lazily';
import { Section } from '../controls/Section';
import { useBreaks } from '../parts/breaks';
import { columnOptions, SubjectSelect } from '../parts/columns';
import { OptionField, optionNames } from '../parts/OptionField';
import { useAnalysis } from '../state/analysis';
import { changeDocument, changeSettings, useRequest, useWork } from '../state/work';
import { isNamedCategory, runningAlong } from './terms';

const TermsPanel = lazily(async () => (await import('./TermsPanel')).TermsPanel);
const HeldValues = lazily(async () => (await import('./TermsPanel')).HeldValues);

function Flexibility() {
  const { df } = useRequest().settings;
  const found =
    useAnalysis(({ analysis }) => (analysis?.mode === 'fit' ? analysis.result.df : undefined)) ?? 3;
  return (
    <>
      <Slider
        label="Degrees of freedom"
        min={1}
        max={8}
        step={1}
        value={df === 'auto' ? found : df}
        onChange={(chosen) => changeSettings({ df: chosen })}
      />
      <Toggle
        label="Choose them by cross-validation"
        value={df === 'auto'}
        onChange={(on) => changeSettings({ df: on ? undefined : found })}
      />
    </>
  );
}

function Breaks() {
  const request = useRequest();
  const breaks = useBreaks() ?? [];
  const values = runningValues(request);
  const more = values && withAnotherBreak(values.r, breaks);
  return (
    <>
      <Toggle
        label="Choose breaks by cross-validation"
        value={!Array.isArray(request.settings.breaks)}
        hint="Or drag them on the timeline."
        onChange={(on) => changeSettings({ breaks: on ? 'auto' : breaks })}
      />
      <div className="buttons">
        <button
          type="button"
          className="button"
          disabled={!more}
          onClick={() => changeSettings({ breaks: more })}
        >
          Add a break
        </button>
        <button
          type="button"
          className="button"
          disabled={breaks.length === 0}
          onClick={() => changeSettings({ breaks: breaks.slice(0, -1) })}
        >
          Remove one
        </button>
      </div>
    </>
  );
}

function Threshold() {
  const given = useRequest().settings.threshold;
  const found =
    useAnalysis(({ analysis }) =>
      analysis?.mode === 'fit' ? analysis.result.outliers?.threshold : undefined,
    ) ?? 0.3;
  return (
    <>
      <OptionField name="threshold" fallback={found} />
      <Toggle
        label="Set it from the data"
        value={given === undefined}
        onChange={(on) => changeSettings({ threshold: on ? undefined : found })}
      />
    </>
  );
}

/** Options that have more than the control that their declaration gives. */
const EDITORS: { [Name in keyof Settings]?: ComponentType } = {
  breaks: Breaks,
  df: Flexibility,
  threshold: Threshold,
};

const fieldsOf = (names: (keyof Settings)[]) =>
  names.map((name) => {
    const Editor = EDITORS[name];
    return Editor ? <Editor key={name} /> : <OptionField key={name} name={name} />;
  });

function ReduceFirst() {
  const { dataset } = useRequest();
  const document = useWork((work) => work.document);
  const reducing = requestOf(dataset, 'fit', choicesOf({ ...document, reduceFirst: true }, dataset));
  const { p, n, complex } = grassmannianOf(reducing);
  if (n - p < 2) return null;
  return (
    <Toggle
      label="Fit on the reduced samples"
      value={document.reduceFirst}
      hint={`As set in Reduce: ${methodLabel(reducing.settings)}, ${targetPhrase(reducing.settings.method, { p, complex }, reducing.settings.to ?? n)}.`}
      onChange={(reduceFirst) => changeDocument({ reduceFirst })}
    />
  );
}

export function ModelPanel() {
  const request = useRequest();
  const { dataset, settings } = request;
  const columns = [...trendColumns(dataset), ...dataset.covariates.filter(isNamedCategory)];
  const models = keysOf(MODELS).filter((name) => settings.terms === undefined || MODELS[name].takesTerms);
  const { about, options } = MODELS[settings.model];
  const groupings = dataset.covariates.filter(
    (column) => column.name !== settings.by && levelsOf(column) > 1 && levelsOf(column) <= MOST_GROUPS,
  );
  const fitAlong = (by: string | undefined) =>
    changeSettings({
      ...(by === undefined ? { by } : runningAlong(request, by)),
      breaks: undefined,
      ...(settings.subject === by && { subject: undefined }),
      ...(settings.groups === by && { groups: undefined }),
    });
  return (
    <div className="stack">
      <h2>Model</h2>
      {columns.some(({ name }) => name !== settings.by) && (
        <Select
          label="Along"
          value={settings.by}
          options={columnOptions(columns, settings.by === undefined ? 'Choose a column…' : undefined)}
          onChange={fitAlong}
        />
      )}
      {settings.terms !== undefined && <HeldValues />}
      <Select
        label="Curve"
        value={settings.model}
        options={optionsOf(MODELS, models)}
        hint={
          settings.terms === undefined
            ? about
            : `${about} Only the geodesic and the spline take further terms.`
        }
        onChange={(model) => changeSettings({ model })}
      />
      {fieldsOf(optionNames(options))}
      {groupings.length > 0 && (
        <Select
          label="Compare groups"
          value={settings.groups}
          options={columnOptions(groupings, 'None')}
          onChange={(groups) => changeSettings({ groups })}
        />
      )}
      <SubjectSelect />
      {settings.by !== undefined && (columns.length > 1 || settings.terms !== undefined) && (
        <Section id="terms" title="Adjust for more" startsOpen={settings.terms !== undefined}>
          <TermsPanel />
        </Section>
      )}
      <Section id="advanced" title="Advanced" startsOpen={settings.to !== undefined}>
        {fieldsOf(
          optionNames(
            { ...options, ...PENALTY_OPTIONS, ...PREDICTION_OPTIONS, ...SEED_OPTIONS },
            { advanced: true },
          ),
        )}
        <ReduceFirst />
      </Section>
    </div>
  );
}
