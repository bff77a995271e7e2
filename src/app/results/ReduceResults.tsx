import { useMemo } from 'react';
import type { ReduceResult } from '../../analysis/fitting/reduce';
import { grassmannianOf } from '../../analysis/samples/embedding';
import type { ClassificationResult } from '../../analysis/studies/classification';
import type { Measured } from '../../analysis/studies/sequence';
import { screePlot, variancePlot } from '../../figures/specs';
import { dimensionAt } from '../../reduction/methods';
import { total } from '../../support/numbers';
import { formatNumber, listed, percent } from '../../support/words';
import { DataTable } from '../controls/DataTable';
import { Disclosure } from '../controls/Section';
import { Stats, Warnings } from '../controls/Stats';
import { OptionField } from '../parts/OptionField';
import { Sentence } from '../parts/Sentence';
import { StudyStatus } from '../parts/StudyStatus';
import { useVarianceMeasure, VarianceMeasureSwitch } from '../parts/VarianceMeasure';
import { Figure } from '../scenes/Figure';
import type { ReduceAnalysis } from '../state/analysis';
import { useStudy } from '../state/studies';
import { changeSettings, useRequest, useWork } from '../state/work';
import { FoldsSelect } from './Validation';

const shown = (value: number | null) => (value === null ? '–' : value.toFixed(4));

function SequencePlot({
  rows,
  complex,
  current,
}: {
  rows: Measured[];
  complex: boolean;
  current: ReduceResult | undefined;
}) {
  const measure = useVarianceMeasure('r2');
  const plot = useMemo(
    () =>
      variancePlot(
        rows,
        measure,
        { label: complex ? 'complex dimension' : 'dimension', whole: true },
        ({ dimension }) => dimension,
      ),
    [rows, measure, complex],
  );
  const marker = current && {
    // Two real components make a complex dimension.
    x:
      dimensionAt(current.reduction.method, current.p, current.m) /
      (complex && current.reduction.scree ? 2 : 1),
    y: 100 * (current[measure] ?? 0),
  };
  return (
    <>
      <VarianceMeasureSwitch value={measure} />
      <Figure
        plot={plot}
        marker={marker}
        summary="The variation that each method keeps, against the dimension that it reduces to."
      />
    </>
  );
}

function Sequence({ analysis: { request, result } }: { analysis: ReduceAnalysis }) {
  const study = useStudy('sequence', request);
  return (
    <StudyStatus study={study}>
      {(rows, asked) => {
        const { p, n, complex } = grassmannianOf(asked);
        return n - p === 2 ? (
          <DataTable
            caption="There is only one dimension to reduce to."
            header={['Method', 'R²', 'Variance ratio']}
            rows={rows.map((row) => [row.method, shown(row.r2), shown(row.varianceRatio)])}
          />
        ) : (
          <SequencePlot rows={rows} complex={complex} current={study.result && result} />
        );
      }}
    </StudyStatus>
  );
}

function Scree({ shares, kept }: { shares: number[]; kept: number }) {
  const plot = useMemo(() => screePlot(shares, kept), [shares, kept]);
  const first = shares.slice(0, 3).map(percent);
  return (
    <Figure
      plot={plot}
      summary={`The scree plot. The first components hold ${listed(first)} of the variance.`}
    />
  );
}

function Confusion({ result, labels }: { result: ClassificationResult; labels: string }) {
  const heat = (count: number, row: number[]) => ({
    background: `color-mix(in srgb, var(--accent) ${(40 * count) / total(row)}%, transparent)`,
  });
  return (
    <>
      <p>
        After reducing, the nearest neighbours get <b data-stat="Accuracy">{percent(result.accuracy)}</b> of
        held-out samples right. Always guessing the largest class gets <b>{percent(result.chance)}</b>.
      </p>
      <div className="scrolls" tabIndex={0} role="region" aria-label="Confusion matrix">
        <DataTable
          caption="Rows are the true classes, and columns the predicted ones."
          header={[labels, ...result.classes]}
          rows={result.confusion.map((row, k) => [
            result.classes[k],
            ...row.map((count, j) => (
              <span key={j} className="heat" style={heat(count, row)}>
                {count}
              </span>
            )),
          ])}
        />
      </div>
      <Warnings warnings={result.warnings} />
    </>
  );
}

function Classification({ analysis: { request } }: { analysis: ReduceAnalysis }) {
  return (
    <>
      <StudyStatus study={useStudy('classification', request)}>
        {(result, { settings }) => <Confusion result={result} labels={settings.labels ?? ''} />}
      </StudyStatus>
      <OptionField name="neighbours" />
      <FoldsSelect />
    </>
  );
}

export function ReduceResults({ analysis }: { analysis: ReduceAnalysis }) {
  const { request, result } = analysis;
  const { dataset, settings } = request;
  const { scree } = result.reduction;
  const { sequence = false } = useRequest().settings;
  const classify = useWork(({ document }) => document.settings.classify ?? true);
  return (
    <>
      <p className="sentence" aria-live="polite">
        <Sentence analysis={analysis} />
      </p>
      {scree ? (
        <Scree shares={scree} kept={result.m} />
      ) : (
        <Stats
          stats={[
            {
              name: 'R²',
              value: shown(result.r2),
              about: 'The share of the squared distance from the mean that the reconstructions remove.',
            },
            {
              name: 'Variance ratio',
              value: shown(result.varianceRatio),
              about:
                'The poster’s measure: how spread out the reduced samples are. Projecting can spread them without bringing them closer to the data, so it can flatter, and exceed 1.',
            },
            {
              name: 'Loss',
              value: formatNumber(result.loss < 1e-20 ? 0 : result.loss, 4),
              about: `The mean squared ${settings.distance} distance to a reconstruction.`,
            },
          ]}
        />
      )}
      <Warnings warnings={result.warnings} ofData={dataset.warnings} />
      <Disclosure
        title="Variance against dimension"
        open={sequence}
        onToggle={(open) => changeSettings({ sequence: open })}
      >
        <Sequence analysis={analysis} />
      </Disclosure>
      <Disclosure
        title="Classification"
        open={classify}
        onToggle={(open) => changeSettings({ classify: open })}
      >
        {settings.labels === undefined ? (
          <p className="hint">
            Choose a column under Classes to see how well the reduced samples tell them apart.
          </p>
        ) : (
          <Classification analysis={analysis} />
        )}
      </Disclosure>
    </>
  );
}
