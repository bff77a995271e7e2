import { landmarkSentence, pCell } from '../../analysis/describe/statistics';
import { degrees, formatInteger } from '../../support/words';
import { DataTable } from '../controls/DataTable';
import { StudyStatus } from '../parts/StudyStatus';
import type { FitAnalysis } from '../state/analysis';
import { useStudy, useStudyResult } from '../state/studies';

export function TermTable({ analysis: { request, result } }: { analysis: FitAnalysis }) {
  const test = useStudyResult('permutation', request);
  return (
    <DataTable
      caption="The share of the variation that each term explains, beyond every term that does not contain it."
      header={['Term', 'df', 'R²', 'p']}
      rows={result.terms.map(({ term, df, r2 }, k) => [
        term,
        df ?? '–',
        r2 === null ? '–' : r2.toFixed(4),
        pCell(test?.terms[k]?.p),
      ])}
    />
  );
}

export function Means({ analysis: { request } }: { analysis: FitAnalysis }) {
  return (
    <StudyStatus study={useStudy('groupMeans', request, { needed: true })}>
      {(categories) =>
        categories.map(({ column, means, pairs }) => (
          <DataTable
            key={column}
            caption={`The mean of each ${column} (${means.map(({ name, count }) => `${name}: ${formatInteger(count)} samples`).join('; ')}), with the other covariates at their averages.${pairs.length > 1 ? ' Holm’s method adjusts p for the number of pairs.' : ''}`}
            header={[column, 'Apart', 'p']}
            rows={pairs.map(({ first, second, distance, p }) => [
              `${first} and ${second}`,
              degrees(distance, 2),
              pCell(p),
            ])}
          />
        ))
      }
    </StudyStatus>
  );
}

export function ChangingLandmarks({ analysis: { request, result } }: { analysis: FitAnalysis }) {
  return (
    <StudyStatus study={useStudy('landmarkTest', request)}>
      {(test) => (
        <>
          <p>{landmarkSentence(request.dataset, result.by, test)}</p>
          {test.changing.length > 0 && (
            <p className="hint">
              They are ringed on the shape. Alignment spreads a local change over all the landmarks.
            </p>
          )}
        </>
      )}
    </StudyStatus>
  );
}
