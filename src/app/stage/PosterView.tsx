import { group } from 'd3-array';
import { useMemo, useState } from 'react';
import type { Entry } from '../../analysis/poster';
import { areValid } from '../../analysis/settings';
import { variancePlot, type VarianceMeasure as Measure } from '../../figures/specs';
import { inDegrees } from '../../support/numbers';
import { inPercent } from '../../support/words';
import { NumberField, Segmented, Slider } from '../controls/fields';
import { DataTable } from '../results/DataTable';
import { Figure } from '../results/Figure';
import { MEASURES } from '../results/ReduceResults';
import { StudyStatus } from '../results/StudyStatus';
import type { ReduceAnswer } from '../state/analysis';
import { useStudy } from '../state/studies';
import { binsFor } from '../workspace/ReducePanel';

const beside = (share: number | null, published: number | null | undefined) => (
  <>
    {inPercent(share)} {typeof published === 'number' && <small>({published.toFixed(1)})</small>}
  </>
);

function VarianceTable({
  entries,
  measure,
  caption,
}: {
  entries: Entry[];
  measure: Measure;
  caption: string;
}) {
  const rows = [...group(entries, ({ method }) => method)];
  return (
    <DataTable
      caption={caption}
      header={['Dimension', ...rows[0][1].map(({ dimension }) => String(dimension))]}
      rows={rows.map(([method, own]) => [
        method,
        ...own.map((entry) =>
          beside(entry[measure], measure === 'varianceRatio' ? entry.published : undefined),
        ),
      ])}
    />
  );
}

function NoiseFigure({ entries, measure, caption }: { entries: Entry[]; measure: Measure; caption: string }) {
  const plot = useMemo(
    () => variancePlot(entries, measure, { label: 'noise (degrees)' }, ({ noise = 0 }) => inDegrees(noise)),
    [entries, measure],
  );
  return (
    <figure>
      <figcaption>{caption}</figcaption>
      <Figure summary={caption} plot={plot} />
    </figure>
  );
}

function ShapeTables({ answer: { request }, measure }: { answer: ReduceAnswer; measure: Measure }) {
  const { dataset, settings } = request;
  const labels = settings.labels ?? settings.by;
  const bins =
    settings.labels === undefined
      ? binsFor(dataset.covariates.find(({ name }) => name === labels))
      : settings.bins;
  const study = useStudy('posterShapes', request, true, { labels, bins });
  const { table2, table3, dimension, chance } = study.result ?? {};
  return (
    <StudyStatus study={study} label="Computing Tables 2 and 3" className="columns">
      {table2 && (
        <VarianceTable
          entries={table2}
          measure={measure}
          caption={`Table 2. These ${dataset.count} ${dataset.simulated ? 'simulated ' : ''}shapes in Kendall’s space, in percent, by complex dimension. The poster used 36 other outlines.`}
        />
      )}
      {table3 && (
        <DataTable
          caption={`Table 3. Held-out nearest-neighbour accuracy for ${labels}${bins ? ` in ${bins} groups` : ''}, at complex dimension ${dimension}, in percent. Chance is ${inPercent(chance)}.`}
          header={['Reduction', 'Accuracy', 'Variance ratio']}
          rows={table3.map(({ method, accuracy, varianceRatio, published }) => [
            method,
            beside(accuracy, published[0]),
            beside(varianceRatio, published[1]),
          ])}
        />
      )}
    </StudyStatus>
  );
}

export function PosterView({ answer }: { answer: ReduceAnswer }) {
  const [measure, setMeasure] = useState<Measure>('varianceRatio');
  const [simulation, setSimulation] = useState({ seed: 1, samples: 50, noise: 0.1 });
  const change = (key: keyof typeof simulation) => (value: number) =>
    setSimulation({ ...simulation, [key]: value });
  const study = useStudy('posterSimulations', answer.request, true, simulation);
  const { dataset } = answer.request;
  const { result } = study;
  return (
    <div className="poster" tabIndex={0} role="region" aria-label="The poster’s studies">
      <div className="controls">
        <Segmented label="Measure" value={measure} options={MEASURES} onChange={setMeasure} />
        <Slider
          label="Samples"
          min={10}
          max={200}
          step={5}
          value={simulation.samples}
          onChange={change('samples')}
        />
        <Slider
          label="Table 1 noise"
          min={0}
          max={1.5}
          step={0.05}
          value={simulation.noise}
          onChange={change('noise')}
        />
        <NumberField
          label="Seed"
          value={simulation.seed}
          accepts={(seed) => areValid({ seed })}
          onChange={change('seed')}
        />
      </div>
      <StudyStatus study={study} label="Simulating" className="columns">
        {result && (
          <>
            <NoiseFigure
              entries={result.figure2}
              measure={measure}
              caption="Figure 2. The two distances, on simulated lines of G(1,10) reduced to G(1,3)."
            />
            <NoiseFigure
              entries={result.figure3}
              measure={measure}
              caption="Figure 3. Against PGA, on simulated planes of G(2,10) reduced to two dimensions."
            />
            <VarianceTable
              entries={result.table1}
              measure={measure}
              caption="Table 1. Simulated planes of G(2,30), in percent."
            />
          </>
        )}
      </StudyStatus>
      {answer.result.pose && dataset.dimensions === 2 && dataset.rows > 3 ? (
        <ShapeTables answer={answer} measure={measure} />
      ) : (
        <p className="hint">Tables 2 and 3 are computed when the data is 2D landmarks.</p>
      )}
    </div>
  );
}
