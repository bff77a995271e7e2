import { pValue } from '../../analysis/sentences';
import { inDegrees } from '../../support/numbers';
import { degrees, figure, whole } from '../../support/words';
import type { FitAnswer } from '../state/analysis';
import { useStudy } from '../state/studies';
import { PERMUTATIONS } from '../state/trendTest';
import { DataTable } from './DataTable';

import { Warnings } from './parts';
import { StudyStatus } from './StudyStatus';

export function Groups({ answer: { request } }: { answer: FitAnswer }) {
  const trends = useStudy('groupTrends', request, true);
  const test = useStudy('groupTest', request, trends.fresh, { permutations: PERMUTATIONS });
  const { groups = [], angles = [] } = trends.result ?? {};
  const verdict = (what: string, p: number) => (
    <p>
      {p <= 0.05 ? `The ${what} differ` : `There is no evidence that the ${what} differ`}: <b>{pValue(p)}</b>.
    </p>
  );
  return (
    <>
      <StudyStatus study={trends} label="Fitting each group">
        <DataTable
          caption={`A geodesic for each group, and its speed for each unit of ${request.settings.by}.`}
          header={[request.settings.groups ?? '', 'Samples', 'Speed']}
          rows={groups.map(({ name, count, speed }) => [name, whole(count), `${figure(inDegrees(speed))}°`])}
        />
        <DataTable
          caption="The angle between two velocities, once carried to one point. Noise alone pulls it towards 90°."
          header={['Groups', 'Angle']}
          rows={angles.map(({ first, second, angle }) => [
            `${first} and ${second}`,
            angle === null ? '–' : degrees(angle),
          ])}
        />
      </StudyStatus>
      {trends.problem === undefined && (
        <StudyStatus study={test} label="Shuffling the groups">
          {test.result && verdict('curves', test.result.curvesP)}
          {test.result && verdict('velocities', test.result.velocitiesP)}
          <Warnings warnings={test.result?.warnings} />
        </StudyStatus>
      )}
    </>
  );
}
