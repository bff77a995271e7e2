import { fitSentence, reduceSentence } from '../../analysis/describe/sentences';
import { unbroken } from '../../support/words';
import { useAnalysis, type Analysis, type FitAnalysis } from '../state/analysis';
import { useStudy } from '../state/studies';

/** A fit's opening sentence, with its test as far as that has run. */
export function useFitSentence({ request, result }: FitAnalysis): string {
  const test = useStudy('permutation', request);
  const stopped = useAnalysis(({ status }) => status === 'stopped');
  return fitSentence(request, result, test.running && !stopped ? 'pending' : test.result);
}

const FitSentence = ({ analysis }: { analysis: FitAnalysis }) => unbroken(useFitSentence(analysis));

/** The sentence that opens the results. */
export const Sentence = ({ analysis }: { analysis: Analysis }) =>
  analysis.mode === 'fit' ? (
    <FitSentence analysis={analysis} />
  ) : (
    reduceSentence(analysis.request, analysis.result)
  );
