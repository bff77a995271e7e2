import { useMemo } from 'react';
import { anglesPlot } from '../../figures/specs';
import { Figure } from '../scenes/Figure';
import type { FitAnalysis } from '../state/analysis';
import { useShownCurve } from './pictures';

export function AnglesView({ analysis }: { analysis: FitAnalysis }) {
  const curve = useShownCurve(analysis);
  const { by } = analysis.result;
  const plot = useMemo(() => anglesPlot(curve, by), [curve, by]);
  return <Figure plot={plot} summary={`Principal angles in ${plot.y.label}, against ${by}.`} fill />;
}
