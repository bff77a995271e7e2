import { Boundary } from '../stage/Boundary';
import { analyse, useAnalysis } from '../state/analysis';
import { FitResults } from './FitResults';
import { ReduceResults } from './ReduceResults';

export function Results() {
  const answer = useAnalysis((state) => state.answer);
  const status = useAnalysis((state) => state.status);
  const problem = useAnalysis((state) => state.problem);
  return (
    <section className="panel results" aria-label="Results">
      {status === 'stopped' && problem && (
        <p className="notice" role="alert">
          <span>
            {problem.message}{' '}
            {problem.retry && (
              <button type="button" className="link" onClick={analyse}>
                Try again
              </button>
            )}
            {answer && <small>What is dimmed is the last result.</small>}
          </span>
        </p>
      )}
      <div className="stack" data-status={status} inert={status === 'stopped'}>
        <Boundary resetOn={answer}>
          {answer &&
            (answer.name === 'fit' ? <FitResults answer={answer} /> : <ReduceResults answer={answer} />)}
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
