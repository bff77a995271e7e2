import { useMemo } from 'react';
import type { ErrorSummary, ValidationResult } from '../../analysis/studies/validation';
import { levelsOf } from '../../datasets/columns';
import type { Dataset } from '../../datasets/dataset';
import { predictedPlot } from '../../figures/specs';
import { MODELS } from '../../regression/models/models';
import { formatNumber, listed, formatTrimmed } from '../../support/words';
import { DataTable } from '../controls/DataTable';
import { Select } from '../controls/fields';
import { Warnings } from '../controls/Stats';
import { StudyStatus } from '../parts/StudyStatus';
import { Figure } from '../scenes/Figure';
import type { FitAnalysis } from '../state/analysis';
import { useStudy } from '../state/studies';
import { changeSettings, useRequest } from '../state/work';
import { useColouring } from '../view/colouring';

export function FoldsSelect() {
  const {
    dataset,
    settings: { folds, subject, by, labels },
  } = useRequest();
  const { covariates } = dataset;
  const columns = useMemo(
    () =>
      covariates.filter(
        (column) => levelsOf(column) > 1 && levelsOf(column) <= Math.min(20, column.text.length / 2),
      ),
    [covariates],
  );
  const unit = dataset.clips?.windowed ? 'blocks of time' : 'folds';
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

function HeldOut({ result, dataset }: { result: ValidationResult; dataset: Dataset }) {
  const colouring = useColouring(dataset, result.by);
  const plot = useMemo(() => predictedPlot(result, colouring), [result, colouring]);
  return (
    <>
      <p>
        On held-out samples the mean error is{' '}
        <b data-stat="Held-out error">{formatNumber(result.test.mean, 4)}</b>
        {result.test.mean < result.baseline.mean ? ', against' : ', no better than the'}{' '}
        <b>{formatNumber(result.baseline.mean, 4)}</b> from guessing the mean.
      </p>
      <Figure plot={plot} summary={`Predicted against true ${result.by}, for held-out samples.`} />
      <Warnings warnings={result.warnings} />
    </>
  );
}

export function Validation({ analysis: { request } }: { analysis: FitAnalysis }) {
  return (
    <>
      <StudyStatus study={useStudy('validation', request)}>
        {(result, { dataset }) => <HeldOut result={result} dataset={dataset} />}
      </StudyStatus>
      <FoldsSelect />
    </>
  );
}

function withDeviation({ mean, deviation }: ErrorSummary) {
  const text = formatNumber(mean);
  return (
    <>
      {text}{' '}
      <small>
        ±{' '}
        {text.includes('e') ? formatNumber(deviation, 1) : deviation.toFixed(text.split('.')[1]?.length ?? 0)}
      </small>
    </>
  );
}

export function Comparison({ analysis: { request } }: { analysis: FitAnalysis }) {
  return (
    <StudyStatus study={useStudy('comparison', request)}>
      {(result, { settings: { by, breaks } }) => (
        <>
          <DataTable
            caption={`The mean error in ${by} ± its deviation over ${result.folds} folds. Breaks are ${typeof breaks === 'string' ? 'chosen inside each fold' : `at ${listed(breaks.map((value) => formatTrimmed(value, 4)))}`}.`}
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
          <Warnings warnings={result.warnings} />
        </>
      )}
    </StudyStatus>
  );
}
