import { useMemo } from 'react';
import type { Settings } from '../../analysis/settings';
import type { ErrorSummary } from '../../analysis/validation';
import { predictedPlot } from '../../figures/specs';
import { MODELS } from '../../regression/models';
import { figure, listed, plain } from '../../support/words';
import { Select } from '../controls/fields';
import type { FitAnswer } from '../state/analysis';
import { useColouring } from '../state/colouring';
import { changeSettings, useScene } from '../state/scene';
import { useStudy } from '../state/studies';
import { levelsOf } from '../workspace/columns';
import { firstBreaks } from '../workspace/ModelPanel';
import { DataTable } from './DataTable';
import { Figure } from './Figure';
import { Warnings } from './parts';
import { StudyStatus } from './StudyStatus';

export function FoldsSelect() {
  const covariates = useScene(({ dataset }) => dataset.covariates);
  const { folds, subject, by, labels } = useScene((scene) => scene.settings);
  const columns = useMemo(
    () =>
      covariates.filter(
        (column) => levelsOf(column) > 1 && levelsOf(column) <= Math.min(20, column.text.length / 2),
      ),
    [covariates],
  );
  const unit = useScene(({ dataset }) => (dataset.clips?.windowed ? 'blocks of time' : 'folds'));
  const options = [
    { value: undefined, label: `5 ${unit}` },
    ...[...new Set([4, 10, typeof folds === 'number' ? folds : 4])].map((value) => ({
      value,
      label: `${value} ${unit}`,
    })),
    { value: 'loo', label: subject === undefined ? 'One sample at a time' : `One ${subject} at a time` },
    ...columns
      .filter(({ name }) => name === folds || ![by, labels, subject].includes(name))
      .map(({ name }) => ({ value: name, label: `By ${name}` })),
  ];
  return (
    <Select
      label="Hold out"
      value={folds}
      options={options}
      onChange={(value) => changeSettings({ folds: value })}
    />
  );
}

export function Validation({ answer: { request } }: { answer: FitAnswer }) {
  const { by = '' } = request.settings;
  const study = useStudy('validation', request, true);
  const colouring = useColouring(request.dataset, by);
  const { result } = study;
  const plot = useMemo(() => result && predictedPlot(result, by, colouring), [result, colouring, by]);
  return (
    <>
      <StudyStatus study={study} label="Cross-validating">
        {result && (
          <p>
            On held-out samples the mean error is{' '}
            <b data-stat="Held-out error">{figure(result.test.mean, 4)}</b>
            {result.test.mean < result.baseline.mean ? ', against' : ', no better than the'}{' '}
            <b>{figure(result.baseline.mean, 4)}</b> from guessing the mean.
          </p>
        )}
        {plot && <Figure plot={plot} summary={`Predicted against true ${by}, for held-out samples.`} />}
        <Warnings warnings={result?.warnings} />
      </StudyStatus>
      <FoldsSelect />
    </>
  );
}

function withDeviation({ mean, deviation }: ErrorSummary) {
  const text = figure(mean);
  return (
    <>
      {text}{' '}
      <small>
        ± {text.includes('e') ? figure(deviation, 1) : deviation.toFixed(text.split('.')[1]?.length ?? 0)}
      </small>
    </>
  );
}

/** Clips are slow to fit, so they get the paper's three models, and its one break in the middle. */
export function comparisonSettings({ request: { dataset, settings }, result }: FitAnswer): Partial<Settings> {
  return dataset.clips
    ? {
        models: ['pairwise', 'geodesic', 'piecewise'],
        breaks: settings.breaks === 'auto' ? firstBreaks(result.r) : settings.breaks,
      }
    : {};
}

export function Comparison({ answer }: { answer: FitAnswer }) {
  const { request } = answer;
  const own = comparisonSettings(answer);
  const { breaks } = { ...request.settings, ...own };
  const study = useStudy('comparison', request, true, own);
  const { result } = study;
  return (
    <StudyStatus study={study} label="Fitting every model">
      {result && (
        <DataTable
          caption={`The mean error in ${request.settings.by} ± its deviation over ${result.folds} folds. Breaks are ${breaks === 'auto' ? 'chosen inside each fold' : `at ${listed(breaks.map((value) => plain(value, 4)))}`}.`}
          header={['Model', 'Training', 'Held out']}
          rows={[
            ...result.models.map((row) => [
              MODELS[row.model].label,
              ...('failure' in row
                ? [
                    <span key="why" className="hint">
                      {row.failure}
                    </span>,
                  ]
                : [row.train, row.test].map(withDeviation)),
            ]),
            ['Guessing the mean', '', withDeviation(result.baseline)],
          ]}
        />
      )}
      <Warnings warnings={result?.warnings} />
    </StudyStatus>
  );
}
