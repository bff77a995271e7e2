import { Boundary } from '../controls/Boundary';
import { lazily } from '../controls/lazily';
import { useAnalysis, useResultIsOfOtherData } from '../state/analysis';
import { FitResults } from './FitResults';

const ReduceResults = lazily(async () => (await import('./ReduceResults')).ReduceResults);

export function Results() {
  const analysis = useAnalysis((state) => state.analysis);
  const status = useAnalysis((state) => state.status);
  const foreign = useResultIsOfOtherData();
  return (
    <section className="panel results" aria-label="Results">
      <div className="stack" data-status={status} inert={status === 'stopped' || foreign}>
        <Boundary resetOn={analysis}>
          {analysis &&
            (analysis.mode === 'fit' ? (
              <FitResults analysis={analysis} />
            ) : (
              <ReduceResults analysis={analysis} />
            ))}
        </Boundary>
      </div>
      <p className="hint glossary-link">
        Every symbol here is explained in the{' '}
        <a className="link" href="#/learn/glossary">
          glossary
        </a>
        .
      </p>
    </section>
  );
}
