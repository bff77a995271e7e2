import { useMemo } from 'react';
import { measuresOf } from '../../analysis/describe/shapes';
import { heldPhrase, placeName } from '../../analysis/describe/statistics';
import { findColumn } from '../../datasets/columns';
import type { Matrix } from '../../linalg/matrix';
import { curveAt, levelsAlong, rangeOf, valueAtFraction, type Curve } from '../../regression/curves/curve';
import { formatNumber, formatTrimmed } from '../../support/words';
import type { FitAnalysis } from '../state/analysis';
import { useView } from '../view/view';
import { useShapes } from './shapes';

interface Props {
  analysis: FitAnalysis;
  curve: Curve;
  /** Whether the shape is drawn at its fitted size. */
  sized: boolean;
}

/** The timeline's place in words, with the fitted shape's area or size there. */
export function TrendHeadline({ analysis, curve, sized }: Props) {
  const time = useView((view) => view.time);
  const { shapeOf, atFittedSize, style } = useShapes(analysis);
  const [low, high] = rangeOf(curve);
  const { name, unit } = findColumn(analysis.request.dataset, analysis.result.by);
  const current = valueAtFraction(curve, time);
  const value = placeName(curve, current, high - low);
  const { request, result } = analysis;
  const measure = useMemo(
    () =>
      measuresOf(request, style.outline).find(
        ({ kind }) => kind === 'area' || (kind === 'size' && !result.size?.isCovariate),
      ),
    [request, result, style],
  );
  const isCategory = levelsAlong(curve) !== undefined;
  const measuredAt = (of: (shape: Matrix) => number, size: typeof result.size, r: number) =>
    of(atFittedSize(shapeOf(curveAt(curve, r)), size, r));
  const ratioOf = (of: (shape: Matrix) => number, size: typeof result.size) => {
    const [first, now] = [low, current].map((r) => measuredAt(of, size, r));
    return (now / first).toFixed(2);
  };
  return (
    <p className="headline">
      <strong>{unit && low < 1000 && !isCategory ? `${value} ${unit}` : `${name} ${value}`}</strong>
      {result.others.length > 0 && request.settings.groups === undefined && (
        <span>at {heldPhrase(result)}</span>
      )}
      {measure && isCategory && (
        <span>
          {measure.name} {formatNumber(measuredAt(measure.of, result.size, current), 4)}
        </span>
      )}
      {measure && !isCategory && (
        <span>
          {measure.name} {ratioOf(measure.of, result.size)} of that at {formatTrimmed(low, 4)}
          {measure.kind === 'area' &&
            result.size &&
            !sized &&
            `, and ${ratioOf(measure.of, undefined)} at a common size`}
        </span>
      )}
    </p>
  );
}
