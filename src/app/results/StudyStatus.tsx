import type { ReactNode } from 'react';
import { Working } from '../controls/Working';
import type { StudyState } from '../state/studies';

interface StudyStatusProps {
  study: StudyState<unknown>;
  label: string;
  className?: string;
  children?: ReactNode;
}

/** A study's result, dimmed while it is out of date, with its progress or the reason that it has none. */
export function StudyStatus({ study, label, className = 'stack', children }: StudyStatusProps) {
  const { result, fresh, running, share, problem, cancel, restart } = study;
  return (
    <div className="study" aria-busy={running}>
      {running && <Working label={label} share={share} onCancel={cancel} />}
      {problem !== undefined && (
        <p className="warning" role="alert">
          {problem}{' '}
          <button type="button" className="link" onClick={restart}>
            Try again
          </button>
        </p>
      )}
      {result !== undefined && <div className={fresh ? className : `${className} stale`}>{children}</div>}
    </div>
  );
}
