import type { ReactNode } from 'react';
import { Working } from '../controls/Working';
import { useAnalysis } from '../state/analysis';
import type { WorkRequest } from '../state/request';
import type { StudyState } from '../state/studies';

interface StudyStatusProps<Result> {
  study: StudyState<Result>;
  className?: string;
  /** Given a result and its own request, so that old numbers are never described by new settings. */
  children?: (result: Result, request: WorkRequest) => ReactNode;
}

/** A study's result, dimmed while it is out of date, with its progress or the reason that it has none. */
export function StudyStatus<Result>({ study, className = 'stack', children }: StudyStatusProps<Result>) {
  const { activity, last, result, running, share, problem, cancel, restart } = study;
  const busy = useAnalysis(({ status }) => status === 'done') && running;
  return (
    <div className="study" aria-busy={busy}>
      {busy && <Working label={activity} share={share} onCancel={cancel} />}
      {problem !== undefined && (
        <p className="warning" role="alert">
          {problem}{' '}
          <button type="button" className="link" onClick={restart}>
            Try again
          </button>
        </p>
      )}
      {last && children && (
        <div className={result === undefined ? `${className} stale` : className}>
          {children(last.result, last.request)}
        </div>
      )}
    </div>
  );
}
