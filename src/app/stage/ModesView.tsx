import { useMemo } from 'react';
import { shapeStrokes, type Lens } from '../../figures/lens';
import { fanStrokes } from '../../figures/trend';
import type { Matrix } from '../../linalg/matrix';
import { clamp, spaced } from '../../support/numbers';
import { percent } from '../../support/words';
import { ShapeScene, Strokes } from '../scenes/ShapeScene';
import type { ReduceAnswer } from '../state/analysis';
import { useInks } from '../state/theme';
import { useView } from '../state/view';
import { fromScores } from './pictures';
import { useShapes } from './shapes';

/** How many standard deviations a mode is shown to, either way. */
const REACH = 2;

function Swinging({ lens, shapeAt }: { lens: Lens; shapeAt: (time: number) => Matrix }) {
  const time = useView((view) => view.time);
  const { ink } = useInks();
  return (
    <Strokes
      strokes={shapeStrokes(lens, shapeAt(clamp(time, 0, 1)), lens.outline ? 'none' : ink, 2, { fill: ink })}
    />
  );
}

export function ModesView({ answer }: { answer: ReduceAnswer }) {
  const { shapeOf, style } = useShapes(answer);
  const { soft, accent } = useInks();
  const { modes, extent } = useMemo(() => {
    const { deviations, shares } = answer.result.modes;
    const all = deviations.map((deviation, mode) => {
      const shapeAt = (time: number) =>
        shapeOf(
          fromScores(
            answer,
            deviations.map((_, k) => (k === mode ? REACH * (2 * time - 1) * deviation : 0)),
          ),
        );
      const ghosts = spaced(0, 1, style.outline ? 2 : 11).map((time) => ({
        shape: shapeAt(time),
        colour: time < 0.5 ? soft : accent,
      }));
      return { shapeAt, ghosts, share: shares[mode] };
    });
    return { modes: all, extent: all.flatMap(({ ghosts }) => ghosts.map(({ shape }) => shape)) };
  }, [answer, shapeOf, style, soft, accent]);
  return (
    <div className={style.outline ? 'modes rows' : 'modes'}>
      {modes.map(({ shapeAt, ghosts, share }, k) => (
        <figure key={k}>
          <figcaption>
            <strong>Mode {k + 1}</strong> {percent(share)} of the reduced variance
          </figcaption>
          <ShapeScene
            extent={extent}
            style={style}
            summary={`Mode ${k + 1} of shape variation, from −${REACH} to +${REACH} standard deviations.`}
          >
            {(lens) => (
              <>
                <Strokes strokes={fanStrokes(lens, ghosts, 2)} />
                <Swinging lens={lens} shapeAt={shapeAt} />
              </>
            )}
          </ShapeScene>
        </figure>
      ))}
    </div>
  );
}
