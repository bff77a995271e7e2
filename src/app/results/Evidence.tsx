import type { PermutationResult } from '../../analysis/permutation';
import { pValue } from '../../analysis/sentences';
import { inDegrees } from '../../support/numbers';
import { figure, whole } from '../../support/words';
import { Toggle } from '../controls/fields';
import type { FitAnswer } from '../state/analysis';
import { useStudy, type StudyState } from '../state/studies';
import { useView } from '../state/view';
import { Warnings } from './parts';
import { StudyStatus } from './StudyStatus';

export const RESAMPLES = 500;

const SHUFFLED = {
  samples: 'among the samples',
  'within subjects': 'within each subject',
  'between subjects': 'between subjects',
  'shifts in time': 'round in time',
};

function Permutations({ study, by }: { study: StudyState<PermutationResult>; by: string }) {
  const { tests = [], p = 1, warnings } = study.result ?? {};
  return (
    <StudyStatus study={study} label="Shuffling">
      {tests.map((test) => (
        <p key={test.shuffled}>
          Of {whole(test.tried)} {test.shuffled === 'shifts in time' ? 'shifts' : 'shuffles'} of {by}{' '}
          {SHUFFLED[test.shuffled]}, {whole(Math.round(test.p * (test.tried + 1) - 1))} fitted as well:{' '}
          <b>{pValue(test.p)}</b>.
        </p>
      ))}
      {tests.length > 1 && (
        <p>
          For two tests, twice the smaller: <b>{pValue(p)}</b>.
        </p>
      )}
      <Warnings warnings={warnings} />
    </StudyStatus>
  );
}

function Bootstrap({ answer }: { answer: FitAnswer }) {
  const study = useStudy('bootstrap', answer.request, true, { bootstrap: RESAMPLES });
  const [low, high] = (study.result?.speed ?? []).map((speed) => figure(inDegrees(speed), 2));
  return (
    <StudyStatus study={study} label="Resampling">
      <p>
        The speed’s 95% interval is{' '}
        <b>
          {low}° to {high}°
        </b>
        . At each place, 95% of {study.result?.resamples} resampled fits pass within the grey band.
      </p>
      <Warnings warnings={study.result?.warnings} />
    </StudyStatus>
  );
}

interface EvidenceProps {
  answer: FitAnswer;
  /** Absent until a test that would take long has been asked for. */
  test: StudyState<PermutationResult> | undefined;
  onTest: () => void;
}

export function Evidence({ answer, test, onTest }: EvidenceProps) {
  const showBands = useView((view) => view.showBands);
  return (
    <>
      {test ? (
        <Permutations study={test} by={answer.request.settings.by ?? ''} />
      ) : (
        <div className="buttons">
          <button type="button" className="button" onClick={onTest}>
            Test it against chance
          </button>
        </div>
      )}
      {Array.isArray(answer.request.settings.breaks) && (
        <p className="hint">
          Tests and held-out errors take the breaks as fixed in advance. If you placed them by looking at the
          data, both flatter: let cross-validation choose them.
        </p>
      )}
      <Toggle
        label="Show the 95% bootstrap band"
        value={showBands}
        onChange={(value) => useView.setState({ showBands: value })}
      />
      {showBands && <Bootstrap answer={answer} />}
    </>
  );
}
