import { pValue } from '../../analysis/describe/sentences';
import { STUDIES } from '../../analysis/settings/jobs';
import { inDegrees } from '../../support/numbers';
import { figure, whole } from '../../support/words';
import { Toggle } from '../controls/fields';
import { Warnings } from '../controls/Stats';
import { StudyStatus } from '../parts/StudyStatus';
import type { FitAnalysis } from '../state/analysis';
import type { WorkRequest } from '../state/request';
import { useStudy } from '../state/studies';
import { changeSettings, useRequest } from '../state/work';

const SHUFFLED = {
  samples: 'among the samples',
  'within subjects': 'within each subject',
  'between subjects': 'between subjects',
  'shifts in time': 'round in time',
};

function Permutations({ request }: { request: WorkRequest }) {
  return (
    <StudyStatus study={useStudy('permutation', request)}>
      {({ tests, p, warnings }, { settings }) => (
        <>
          {tests.map((test) => (
            <p key={test.shuffled}>
              Of {whole(test.tried)} {test.shuffled === 'shifts in time' ? 'shifts' : 'shuffles'} of{' '}
              {settings.by} {SHUFFLED[test.shuffled]}, {whole(Math.round(test.p * (test.tried + 1) - 1))}{' '}
              fitted as well: <b>{pValue(test.p)}</b>.
            </p>
          ))}
          {tests.length > 1 && (
            <p>
              For two tests, twice the smaller: <b>{pValue(p)}</b>.
            </p>
          )}
          <Warnings warnings={warnings} />
        </>
      )}
    </StudyStatus>
  );
}

function Bootstrap({ request }: { request: WorkRequest }) {
  return (
    <StudyStatus study={useStudy('bootstrap', request)}>
      {({ speed, resamples, warnings }) => (
        <>
          <p>
            The speed’s 95% interval is{' '}
            <b>{speed.map((end) => `${figure(inDegrees(end), 2)}°`).join(' to ')}</b>. At each place, 95% of{' '}
            {resamples} resampled fits pass within the grey band.
          </p>
          <Warnings warnings={warnings} />
        </>
      )}
    </StudyStatus>
  );
}

export function Evidence({ analysis: { request, result } }: { analysis: FitAnalysis }) {
  const { permutations, bootstrap } = useRequest().settings;
  return (
    <>
      {permutations > 0 ? (
        <Permutations request={request} />
      ) : (
        <div className="buttons">
          <button
            type="button"
            className="button"
            onClick={() => changeSettings({ ...STUDIES.permutation.askWith })}
          >
            Test it against chance
          </button>
        </div>
      )}
      {result.breaks && request.settings.breaks !== 'auto' && (
        <p className="hint">
          Tests and held-out errors take the breaks as fixed in advance. If you placed them by looking at the
          data, both flatter: let cross-validation choose them.
        </p>
      )}
      <Toggle
        label="Show the 95% bootstrap band"
        value={bootstrap > 0}
        onChange={(on) => changeSettings(on ? { ...STUDIES.bootstrap.askWith } : { bootstrap: undefined })}
      />
      {bootstrap > 0 && <Bootstrap request={request} />}
    </>
  );
}
