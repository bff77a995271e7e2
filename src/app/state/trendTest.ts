import type { FitAnswer } from './analysis';
import { useStudy } from './studies';

export const PERMUTATIONS = 1999;

/** Up to this many coordinates, refitting thousands of times takes a few seconds at most. */
const QUICK_NUMBERS = 100_000;

export const isSmall = ({ request: { dataset, settings }, result }: FitAnswer): boolean =>
  dataset.clips
    ? settings.states <= 2 && dataset.count <= 200
    : dataset.coordinates.length <= QUICK_NUMBERS && result.p <= 3;

/** The permutation test, if it has been `asked` for or is quick enough to run unasked. */
export function useTrendTest(answer: FitAnswer, asked = false) {
  const { solver, model, breaks } = answer.request.settings;
  const simple = solver === 'newton' && (model === 'geodesic' || breaks !== 'auto');
  const wanted = asked || (simple && isSmall(answer));
  const study = useStudy('permutation', answer.request, wanted, { permutations: PERMUTATIONS });
  const pending = wanted && study.problem === undefined ? ('pending' as const) : undefined;
  return { study: wanted ? study : undefined, outcome: study.fresh ? study.result : pending };
}
