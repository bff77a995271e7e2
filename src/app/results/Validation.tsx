import { useMemo } from 'react';
import type { ErrorSummary } from '../../analysis/validation';
import { MODELS } from '../../regression/models';
import { figure } from '../../support/words';
import { Select } from '../controls/fields';
import { thinned } from '../scenes/picture';
import { MOST_MARKS } from '../stage/pictures';
import type { FitAnswer } from '../state/analysis';
import { useColouring } from '../state/colouring';
import { changeSettings, useScene } from '../state/scene';
import { useStudy } from '../state/studies';
import { levelsOf } from '../workspace/columns';
import { DataTable } from './DataTable';
import { Figure } from './Figure';
import { Warnings } from './parts';
import { StudyStatus } from './StudyStatus';

export function FoldsSelect() {
  const covariates = useScene(({ dataset }) => dataset.covariates);
  const { folds, subject, by, labels } = useScene((scene) => scene.settings);
  const columns = useMemo(
    () => covariates.filter((column) => levelsOf(column) > 1 && levelsOf(column) <= 20),
    [covariates],
  );
  const options = [
    { value: undefined, label: '5 folds' },
    { value: 10, label: '10 folds' },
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
  const plot = useMemo(() => {
    const { ids = [], r = [], predicted = [] } = result ?? {};
    const dots = thinned(ids.length, MOST_MARKS).map((i) => ({
      id: ids[i],
      x: r[i],
      y: predicted[i],
      colour: colouring.ofId(ids[i]),
    }));
    return { x: { label: `true ${by}` }, y: { label: 'predicted' }, dots, diagonal: true };
  }, [result, colouring, by]);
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
        <Figure plot={plot} summary={`Predicted against true ${by}, for held-out samples.`} />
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

export function Comparison({ answer: { request } }: { answer: FitAnswer }) {
  const study = useStudy('comparison', request, true);
  const { result } = study;
  return (
    <StudyStatus study={study} label="Fitting every model">
      {result && (
        <DataTable
          caption={`The mean error in ${request.settings.by} ± its deviation over ${result.folds} folds. Breaks are ${request.settings.breaks === 'auto' ? 'chosen inside each fold' : 'those on the timeline'}.`}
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
