import { fitSentence, reduceSentence } from '../../analysis/describe/sentences';
import { unbroken } from '../../support/words';
import { useAnalysis, type Analysis, type FitAnalysis } from '../state/analysis';
import { useStudy } from '../state/studies';

function FitSentence({ analysis: { request, result } }: { analysis: FitAnalysis }) {
  const test = useStudy('permutation', request);
  const stopped = useAnalysis(({ status }) => status === 'stopped');
  return unbroken(fitSentence(request, result, test.running && !stopped ? 'pending' : test.result));
}

/** The sentence that opens the results. */
export const Sentence = ({ analysis }: { analysis: Analysis }) =>
  analysis.mode === 'fit' ? (
    <FitSentence analysis={analysis} />
  ) : (
    reduceSentence(analysis.request, analysis.result)
  );
