import { useMemo } from 'react';
import { anglesPlot } from '../../figures/specs';
import { Figure } from '../results/Figure';
import type { FitAnswer } from '../state/analysis';
import { useShownCurve } from './pictures';

export function AnglesView({ answer }: { answer: FitAnswer }) {
  const curve = useShownCurve(answer);
  const { by = '' } = answer.request.settings;
  const plot = useMemo(() => anglesPlot(curve, by), [curve, by]);
  return <Figure plot={plot} summary={`Principal angles from the start of the curve, along ${by}.`} fill />;
}
