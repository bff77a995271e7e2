import { MODELS } from '../../regression/models/models';
import { useAnalysis, useResultIsOfOtherData } from '../state/analysis';
import { useRequest } from '../state/work';

/** The breaks on screen, if the model has any: the user's own, or those that cross-validation chose. */
export function useBreaks(): number[] | undefined {
  const { model, breaks } = useRequest().settings;
  const foreign = useResultIsOfOtherData();
  const found = useAnalysis(({ analysis }) =>
    analysis?.mode === 'fit' ? analysis.result.breaks : undefined,
  );
  if (!('breaks' in MODELS[model].options)) return undefined;
  return Array.isArray(breaks) ? breaks : (!foreign && found) || [];
}
