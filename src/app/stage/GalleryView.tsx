import { range } from 'd3-array';
import { useMemo } from 'react';
import { levelAt } from '../../analysis/describe/statistics';
import { shapeStrokes, viewportFor } from '../../figures/viewport';
import { curveAt } from '../../regression/curves/curve';
import { evenIndices } from '../../support/numbers';
import { formatTrimmed } from '../../support/words';
import { Strokes } from '../scenes/ShapeScene';
import type { FitAnalysis } from '../state/analysis';
import { useInks } from '../view/theme';
import { hover, select, useFocus } from '../view/view';
import { useSampleColouring } from './pictures';
import { useShapes } from './shapes';

export const MOST_THUMBNAILS = 120;

/** The specimens in the order of the covariate, each over the fit for its own value. */
export function GalleryView({ analysis }: { analysis: FitAnalysis }) {
  const { result } = analysis;
  const { shapeOf, specimenOf, style } = useShapes(analysis);
  const colouring = useSampleColouring(analysis);
  const { soft } = useInks();
  const focus = useFocus();
  const thumbnails = useMemo(() => {
    const order = range(result.ids.length).toSorted((a, b) => result.r[a] - result.r[b]);
    const outliers = new Set(result.outliers?.ids);
    const shown = evenIndices(order.length, MOST_THUMBNAILS).map((k) => {
      const [id, r] = [result.ids[order[k]], result.r[order[k]]];
      const fitted = shapeOf(curveAt(result.curve, r));
      return { id, r, fitted, shape: specimenOf(id) };
    });
    const viewport = viewportFor(
      shown.map(({ shape }) => shape),
      { width: 150, height: style.outline ? 72 : 110 },
      style,
    );
    return shown.map(({ id, r, fitted, shape }) => ({
      id,
      content: (
        <>
          <svg viewBox={`0 0 150 ${style.outline ? 72 : 110}`} aria-hidden="true">
            <Strokes
              strokes={[
                ...shapeStrokes(viewport, fitted, soft, 1, { opacity: 0.5 }),
                ...shapeStrokes(viewport, shape, colouring.ofId(id), 1.4, { fill: colouring.ofId(id) }),
              ]}
            />
          </svg>
          <span>
            <b>{levelAt(result.curve, r) ?? formatTrimmed(r, 4)}</b> {id}
            {outliers.has(id) && ' ✕'}
          </span>
        </>
      ),
    }));
  }, [result, shapeOf, specimenOf, style, colouring, soft]);
  return (
    <div className="gallery" onPointerLeave={() => hover(undefined)}>
      {thumbnails.map(({ id, content }) => (
        <button
          key={id}
          type="button"
          aria-pressed={id === focus}
          onClick={() => select(id)}
          onPointerEnter={() => hover(id)}
        >
          {content}
        </button>
      ))}
    </div>
  );
}
