import type { AnalysisResult, StudyName, StudyResult } from '../analysis/settings/jobs';
import type { Request } from '../analysis/settings/request';
import type { PredictionResult } from '../analysis/studies/prediction';
import type { Dataset } from '../datasets/dataset';

/** A request with everything that has been computed for it. */
export type Results = {
  request: Request;
  fit?: AnalysisResult<'fit'> | undefined;
  reduce?: AnalysisResult<'reduce'> | undefined;
  prediction?: PredictionResult | undefined;
} & {
  [Name in StudyName]?: StudyResult<Name> | undefined;
};

/** What every export says of where its data came from. */
export const provenanceOf = ({ name, simulated, credit }: Dataset): string =>
  [simulated ? `Simulated data: ${name}.` : `Data: ${name}.`, credit].filter(Boolean).join(' ');

export const warningsOf = ({ request, ...computed }: Results): string[] => [
  ...new Set(
    [request.dataset, ...Object.values(computed)].flatMap((source) =>
      source && 'warnings' in source ? source.warnings : [],
    ),
  ),
];
