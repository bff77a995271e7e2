import { useMemo } from 'react';
import { fanStrokes } from '../../figures/trend';
import { shapeStrokes, type Viewport } from '../../figures/viewport';
import type { Matrix } from '../../linalg/matrix';
import { clamp, linspace } from '../../support/numbers';
import { percent } from '../../support/words';
import { ShapeScene, Strokes } from '../scenes/ShapeScene';
import type { ReduceAnalysis } from '../state/analysis';
import { useInks } from '../view/theme';
import { useView } from '../view/view';
import { fromScores } from './pictures';
import { useShapes } from './shapes';

/** How many standard deviations a mode is shown to, either way. */
const REACH = 2;

const SHOWN = 3;

function Swinging({ viewport, shapeAt }: { viewport: Viewport; shapeAt: (time: number) => Matrix }) {
  const time = useView((view) => view.time);
  const { ink } = useInks();
  return (
    <Strokes
      strokes={shapeStrokes(viewport, shapeAt(clamp(time, 0, 1)), viewport.outline ? 'none' : ink, 2, {
        fill: ink,
      })}
    />
  );
}

export function ModesView({ analysis }: { analysis: ReduceAnalysis }) {
  const { shapeOf, style } = useShapes(analysis);
  const { soft, accent } = useInks();
  const { modes, extent } = useMemo(() => {
    const { deviations, shares } = analysis.result.modes;
    const all = deviations.slice(0, SHOWN).map((deviation, mode) => {
      const shapeAt = (time: number) =>
        shapeOf(
          fromScores(
            analysis,
            deviations.map((_, k) => (k === mode ? REACH * (2 * time - 1) * deviation : 0)),
          ),
        );
      const ghosts = linspace(0, 1, style.outline ? 2 : 11).map((time) => ({
        shape: shapeAt(time),
        colour: time < 0.5 ? soft : accent,
      }));
      return { shapeAt, ghosts, share: shares[mode] };
    });
    return { modes: all, extent: all.flatMap(({ ghosts }) => ghosts.map(({ shape }) => shape)) };
  }, [analysis, shapeOf, style, soft, accent]);
  return (
    <div className={style.outline ? 'modes rows' : 'modes'}>
      {modes.map(({ shapeAt, ghosts, share }, k) => (
        <figure key={k}>
          <figcaption>
            <strong>
              {analysis.result.modes.noun ?? 'Mode'} {k + 1}
            </strong>{' '}
            {percent(share)} of the variance
          </figcaption>
          <ShapeScene
            extent={extent}
            style={style}
            summary={`Mode ${k + 1} of shape variation, from −${REACH} to +${REACH} standard deviations.`}
          >
            {(viewport) => (
              <>
                <Strokes strokes={fanStrokes(viewport, ghosts, 2)} />
                <Swinging viewport={viewport} shapeAt={shapeAt} />
              </>
            )}
          </ShapeScene>
        </figure>
      ))}
    </div>
  );
}
