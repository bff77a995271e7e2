import { pValue } from '../../analysis/describe/sentences';
import { levelsAlong } from '../../regression/curves/curve';
import { inDegrees } from '../../support/numbers';
import { degrees, formatNumber, formatInteger } from '../../support/words';
import { DataTable } from '../controls/DataTable';
import { Warnings } from '../controls/Stats';
import { StudyStatus } from '../parts/StudyStatus';
import type { FitAnalysis } from '../state/analysis';
import { useStudy } from '../state/studies';

export function Groups({ analysis: { request, result } }: { analysis: FitAnalysis }) {
  const levels = levelsAlong(result.curve);
  const trends = useStudy('groupTrends', request);
  const test = useStudy('groupTest', request);
  const verdict = (what: string, p: number) => (
    <p>
      {p <= 0.05 ? `The ${what} differ` : `There is no evidence that the ${what} differ`}: <b>{pValue(p)}</b>.
    </p>
  );
  return (
    <>
      <StudyStatus study={trends}>
        {({ groups, angles }, { settings }) => (
          <>
            {!levels && (
              <DataTable
                caption={`A curve for each group, and its speed for each unit of ${settings.by}.`}
                header={[settings.groups ?? '', 'Samples', 'Speed']}
                rows={groups.map(({ name, count, speed }) => [
                  name,
                  formatInteger(count),
                  `${formatNumber(inDegrees(speed))}°`,
                ])}
              />
            )}
            {(levels?.length ?? 0) <= 2 && (
              <DataTable
                caption="The angle between two velocities, once carried to one point. Noise alone pulls it towards 90°."
                header={['Groups', 'Angle']}
                rows={angles.map(({ first, second, angle }) => [
                  `${first} and ${second}`,
                  angle === null ? '–' : degrees(angle),
                ])}
              />
            )}
          </>
        )}
      </StudyStatus>{' '}
      {trends.problem === undefined && (
        <StudyStatus study={test}>
          {({ curvesP, velocitiesP, warnings }) => (
            <>
              {verdict('curves', curvesP)}
              {verdict('velocities', velocitiesP)}
              <Warnings warnings={warnings} />
            </>
          )}
        </StudyStatus>
      )}
    </>
  );
}
