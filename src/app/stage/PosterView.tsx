import { group } from 'd3-array';
import { useMemo } from 'react';
import { defaultBins } from '../../analysis/samples/classes';
import type { Entry } from '../../analysis/studies/poster';
import { variancePlot, type VarianceMeasure } from '../../figures/specs';
import { inDegrees } from '../../support/numbers';
import { inPercent } from '../../support/words';
import { DataTable } from '../controls/DataTable';
import { OptionField } from '../parts/OptionField';
import { StudyStatus } from '../parts/StudyStatus';
import { useVarianceMeasure, VarianceMeasureSwitch } from '../parts/VarianceMeasure';
import { Figure } from '../scenes/Figure';
import type { ReduceAnalysis } from '../state/analysis';
import { useStudy } from '../state/studies';

const beside = (share: number | null, published: number | null | undefined) => (
  <>
    {inPercent(share)} {typeof published === 'number' && <small>({published.toFixed(1)})</small>}
  </>
);

interface VarianceProps {
  entries: Entry[];
  measure: VarianceMeasure;
  caption: string;
}

function VarianceTable({ entries, measure, caption }: VarianceProps) {
  const rows = [...group(entries, ({ method }) => method)];
  return (
    <DataTable
      caption={caption}
      header={['Dimension', ...rows[0][1].map(({ dimension }) => String(dimension))]}
      rows={rows.map(([method, ofMethod]) => [
        method,
        ...ofMethod.map((entry) =>
          beside(entry[measure], measure === 'varianceRatio' ? entry.published : undefined),
        ),
      ])}
    />
  );
}

function NoiseFigure({ entries, measure, caption }: VarianceProps) {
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

function ShapeTables({
  analysis: { request },
  measure,
}: {
  analysis: ReduceAnalysis;
  measure: VarianceMeasure;
}) {
  const { dataset, settings } = request;
  const choices = useMemo(() => {
    const labels = settings.labels ?? settings.by;
    const column = dataset.covariates.find(({ name }) => name === labels);
    return { labels, bins: settings.labels === undefined ? defaultBins(column) : settings.bins };
  }, [dataset, settings]);
  return (
    <StudyStatus study={useStudy('posterShapes', request, { needed: true, choices })} className="panels">
      {(
        { table2, table3, dimension, chance },
        { dataset: { count, simulated }, settings: { labels, bins } },
      ) => (
        <>
          <VarianceTable
            entries={table2}
            measure={measure}
            caption={`Table 2. These ${count} ${simulated ? 'simulated ' : ''}shapes in Kendall’s space, in percent, by complex dimension. The poster used 36 other outlines.`}
          />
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
        </>
      )}
    </StudyStatus>
  );
}

export function PosterView({ analysis }: { analysis: ReduceAnalysis }) {
  const measure = useVarianceMeasure('varianceRatio');
  const study = useStudy('posterSimulations', analysis.request, { needed: true });
  const { dataset } = analysis.request;
  return (
    <div className="poster" tabIndex={0} role="region" aria-label="The poster’s studies">
      <div className="controls">
        <VarianceMeasureSwitch value={measure} />
        <OptionField name="samples" />
        <OptionField name="noise" />
        <OptionField name="seed" withHint={false} />
      </div>
      <StudyStatus study={study} className="panels">
        {(result) => (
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
      {analysis.result.pose && dataset.dimensions === 2 && dataset.rows > 3 ? (
        <ShapeTables analysis={analysis} measure={measure} />
      ) : (
        <p className="hint">Tables 2 and 3 are computed when the data is 2D landmarks.</p>
      )}
    </div>
  );
}
