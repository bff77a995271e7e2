import { pValue } from '../../analysis/describe/sentences';
import { STUDIES } from '../../analysis/settings/jobs';
import { levelsAlong } from '../../regression/curves/curve';
import { inDegrees } from '../../support/numbers';
import { formatNumber, formatInteger } from '../../support/words';
import { Toggle } from '../controls/fields';
import { lazily } from '../controls/lazily';
import { Warnings } from '../controls/Stats';
import { OptionField } from '../parts/OptionField';
import { StudyStatus } from '../parts/StudyStatus';
import type { FitAnalysis } from '../state/analysis';
import type { WorkRequest } from '../state/request';
import { useStudy } from '../state/studies';
import { changeSettings, useRequest } from '../state/work';

const ChangingLandmarks = lazily(async () => (await import('./Terms')).ChangingLandmarks);

function Permutations({ request }: { request: WorkRequest }) {
  return (
    <StudyStatus study={useStudy('permutation', request)}>
      {({ test, tried, p, warnings }, { settings }) => (
        <>
          <p>
            Of {formatInteger(tried)} {test} of {test === 'sign flips' ? 'the residuals' : settings.by},{' '}
            {formatInteger(Math.round(p * (tried + 1) - 1))} gave as strong an effect: <b>{pValue(p)}</b>.
          </p>
          <Warnings warnings={warnings} />
        </>
      )}
    </StudyStatus>
  );
}

function Bootstrap({ request }: { request: WorkRequest }) {
  return (
    <StudyStatus study={useStudy('bootstrap', request)}>
      {({ speed, correctedSpeed, resamples, warnings }) => (
        <>
          <p>
            The speed’s 95% interval is{' '}
            <b>{speed.map((end) => `${formatNumber(inDegrees(end), 2)}°`).join(' to ')}</b>. Noise lengthens
            every fitted velocity, and without it the speed is about{' '}
            {formatNumber(inDegrees(correctedSpeed), 2)}°. At each place, 95% of {resamples} resampled fits
            pass within the grey band.
          </p>
          <Warnings warnings={warnings} />
        </>
      )}
    </StudyStatus>
  );
}

export function Evidence({ analysis }: { analysis: FitAnalysis }) {
  const { request, result } = analysis;
  const { permutations, bootstrap, local } = useRequest().settings;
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
      {result.breaks && Array.isArray(request.settings.breaks) && (
        <p className="hint">
          Held-out errors take the breaks as fixed in advance. If you placed them by looking at the data, the
          errors are too low: let cross-validation choose them.
        </p>
      )}
      {result.pose && <OptionField name="local" />}
      {local && <ChangingLandmarks analysis={analysis} />}
      {!levelsAlong(result.curve) && (
        <Toggle
          label="Show the 95% bootstrap band"
          value={bootstrap > 0}
          onChange={(on) => changeSettings(on ? { ...STUDIES.bootstrap.askWith } : { bootstrap: undefined })}
        />
      )}
      {bootstrap > 0 && <Bootstrap request={request} />}
    </>
  );
}
