import type { AnalysisResult, StudyName, StudyResult } from '../analysis/jobs';
import type { PredictionResult } from '../analysis/prediction';
import type { Request } from '../analysis/request';
import type { Dataset } from '../datasets/dataset';

/** An analysis and whichever studies were made of it. The request's settings are those that repeat them all. */
export type Outcome = {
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

export const warningsOf = (outcome: Outcome): string[] => {
  const { request, fit, reduce, permutation, bootstrap, validation, comparison, groupTest, classification } =
    outcome;
  return [
    ...new Set(
      [
        request.dataset,
        fit,
        reduce,
        permutation,
        bootstrap,
        validation,
        comparison,
        groupTest,
        classification,
        outcome.prediction,
      ].flatMap((source) => source?.warnings ?? []),
    ),
  ];
};
