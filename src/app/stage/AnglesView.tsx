import { range } from 'd3-array';
import { useMemo } from 'react';
import { principalAngles } from '../../geometry/angles';
import { curveAt, rangeOf } from '../../regression/curve';
import { spaced } from '../../support/numbers';
import { plain } from '../../support/words';
import { Figure } from '../results/Figure';
import type { FitAnswer } from '../state/analysis';
import { useShownCurve } from './pictures';

/** The principal angles between the curve's start and each later point. */
export function AnglesView({ answer }: { answer: FitAnswer }) {
  const curve = useShownCurve(answer);
  const { by = '' } = answer.request.settings;
  const plot = useMemo(() => {
    const values = spaced(...rangeOf(curve), 101);
    const angles = values.map((r) =>
      principalAngles(curveAt(curve, values[0]), curveAt(curve, r)).toReversed(),
    );
    const series = range(angles[0].length).map((k) => ({
      name: `angle ${k + 1}`,
      points: values.map((x, i) => ({ x, y: (angles[i][k] * 180) / Math.PI })),
    }));
    return {
      x: { label: by },
      y: { label: `degrees from the subspace at ${plain(values[0])}`, zero: true },
      series,
    };
  }, [curve, by]);
  return <Figure plot={plot} summary={`Principal angles from the start of the curve, along ${by}.`} fill />;
}
