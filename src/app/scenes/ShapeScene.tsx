import { memo, useId, useMemo, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react';
import {
  FIRST_ANGLES,
  viewportFor,
  type ShapeStyle,
  type Stroke,
  type Viewport,
} from '../../figures/viewport';
import type { Matrix } from '../../linalg/matrix';
import { clamp } from '../../support/numbers';
import { ARROWS, followPointer, useSize } from '../controls/hooks';
import { useCamera } from '../view/camera';

export const Strokes = memo(function Strokes({ strokes }: { strokes: Stroke[] }) {
  const id = useId();
  const clipOutline = strokes.find(({ clip }) => clip)?.clip;
  return (
    <g strokeLinecap="round" strokeLinejoin="round">
      {clipOutline && (
        <clipPath id={id}>
          <path d={clipOutline} />
        </clipPath>
      )}
      {strokes.map(({ clip, fill = 'none', ...stroke }, k) => (
        <path key={k} {...stroke} fill={fill} clipPath={clip && `url(#${id})`} />
      ))}
    </g>
  );
});

interface ShapeSceneProps {
  /** The shapes that the viewport must contain. */
  extent: Matrix[];
  style: ShapeStyle;
  summary: string;
  children: (viewport: Viewport) => ReactNode;
}

/** An SVG viewport for shapes. Dragging or the arrow keys rotate 3D landmarks. */
export function ShapeScene({ extent, style, summary, children }: ShapeSceneProps) {
  const [ref, size] = useSize();
  const [angles, setAngles] = useCamera(FIRST_ANGLES);
  const viewport = useMemo(
    () => size && viewportFor(extent, size, style, angles),
    [extent, size, style, angles],
  );
  const rotateBy = (right: number, down: number) =>
    setAngles([angles[0] + right, clamp(angles[1] + down, -1.57, 1.57)]);
  const rotationProps = {
    className: 'handled',
    cursor: 'move',
    tabIndex: 0,
    onPointerDown: (event: PointerEvent) =>
      followPointer(event, (move) =>
        rotateBy((move.clientX - event.clientX) / 150, (move.clientY - event.clientY) / 150),
      ),
    onKeyDown(event: KeyboardEvent) {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      rotateBy(0.1 * ARROWS[event.key][0], -0.1 * ARROWS[event.key][1]);
    },
  };
  return (
    <div ref={ref} className="scene">
      {size && viewport && (
        <svg {...size} role="img" aria-label={summary} {...(extent[0].cols === 3 && rotationProps)}>
          {children(viewport)}
        </svg>
      )}
    </div>
  );
}
