import { useMemo, useState } from 'react';
import { reduceSentence } from '../../analysis/sentences';
import { variancePlot, type VarianceMeasure as Measure } from '../../figures/specs';
import { total } from '../../support/numbers';
import { figure, percent } from '../../support/words';
import { Segmented, Slider, type Option } from '../controls/fields';
import { Section } from '../controls/Section';
import type { ReduceAnswer } from '../state/analysis';
import { changeSettings } from '../state/scene';
import { useStudy } from '../state/studies';
import { DataTable } from './DataTable';
import { Figure } from './Figure';
import { Stats, Warnings } from './parts';
import { StudyStatus } from './StudyStatus';
import { FoldsSelect } from './Validation';

export const MEASURES: Option<Measure>[] = [
  { value: 'r2', label: 'R²' },
  { value: 'varianceRatio', label: 'Variance ratio' },
];

const shown = (value: number | null) => (value === null ? '–' : value.toFixed(4));

function Sequence({ answer: { request, result } }: { answer: ReduceAnswer }) {
  const study = useStudy('sequence', request, true);
  const [measure, setMeasure] = useState<Measure>('r2');
  const rows = study.result;
  const plot = useMemo(
    () =>
      variancePlot(
        rows ?? [],
        measure,
        { label: result.complex ? 'complex dimension' : 'dimension', whole: true },
        ({ dimension }) => dimension,
      ),
    [rows, measure, result.complex],
  );
  const marker = study.fresh
    ? { x: result.p * (result.m - result.p), y: 100 * (result[measure] ?? 0) }
    : undefined;
  if (result.n - result.p === 2) {
    return (
      <StudyStatus study={study} label="Reducing by each method">
        <DataTable
          caption="There is only one dimension to reduce to."
          header={['Method', 'R²', 'Variance ratio']}
          rows={(rows ?? []).map((row) => [row.method, shown(row.r2), shown(row.varianceRatio)])}
        />
      </StudyStatus>
    );
  }
  return (
    <StudyStatus study={study} label="Reducing to each dimension">
      <Segmented label="Measure" value={measure} options={MEASURES} onChange={setMeasure} />
      <Figure
        plot={plot}
        marker={marker}
        summary="The variation that each method keeps, against the dimension that it reduces to."
      />
    </StudyStatus>
  );
}

function Classification({ answer: { request } }: { answer: ReduceAnswer }) {
  const study = useStudy('classification', request, true);
  const { result } = study;
  return (
    <>
      <StudyStatus study={study} label="Classifying">
        {result && (
          <>
            <p>
              After reducing, the nearest neighbours get{' '}
              <b data-stat="Accuracy">{percent(result.accuracy)}</b> of held-out samples right. Always
              guessing the largest class gets <b>{percent(result.chance)}</b>.
            </p>
            <div className="scrolls" tabIndex={0} role="region" aria-label="Confusion matrix">
              <DataTable
                caption="Rows are the true classes, and columns the predicted ones."
                header={[request.settings.labels ?? '', ...result.classes]}
                rows={result.confusion.map((row, k) => [
                  result.classes[k],
                  ...row.map((count, j) => (
                    <span
                      key={j}
                      className="heat"
                      style={{
                        background: `color-mix(in srgb, var(--accent) ${(40 * count) / total(row)}%, transparent)`,
                      }}
                    >
                      {count}
                    </span>
                  )),
                ])}
              />
            </div>
            <Warnings warnings={result.warnings} />
          </>
        )}
      </StudyStatus>
      <Slider
        label="Neighbours that vote"
        min={1}
        max={15}
        step={1}
        value={request.settings.neighbours}
        onChange={(neighbours) => changeSettings({ neighbours })}
      />
      <FoldsSelect />
    </>
  );
}

export function ReduceResults({ answer }: { answer: ReduceAnswer }) {
  const { request, result } = answer;
  const { dataset, settings } = request;
  const small = !dataset.clips && dataset.coordinates.length <= 100_000 && dataset.count <= 1000;
  return (
    <>
      <p className="sentence" aria-live="polite">
        {reduceSentence(request, result)}
      </p>
      <Warnings warnings={[...dataset.warnings, ...result.warnings]} />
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
            value: figure(result.loss < 1e-20 ? 0 : result.loss, 4),
            about: `The mean squared ${settings.distance} distance to a reconstruction.`,
          },
        ]}
      />
      <Section key={`sequence ${small}`} title="Variance against dimension" startsOpen={small}>
        <Sequence answer={answer} />
      </Section>
      <Section title="Classification" startsOpen>
        {settings.labels === undefined ? (
          <p className="hint">
            Choose a column under Classes to see how well the reduced samples tell them apart.
          </p>
        ) : (
          <Classification answer={answer} />
        )}
      </Section>
    </>
  );
}
