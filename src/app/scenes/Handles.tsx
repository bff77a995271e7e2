import type { KeyboardEvent } from 'react';
import type { Pixel, Size } from '../../figures/viewport';
import { inDegrees, inRadians } from '../../support/numbers';
import { ARROWS } from '../controls/hooks';
import { angleOf, axisOf, turned } from './axes';
import type { Editing, Mark } from './picture';

/** The angle by which an arrow key rotates a subspace: 2°, or 10° with Shift. */
export const keyStep = ({ shiftKey }: KeyboardEvent): number => inRadians(shiftKey ? 10 : 2);

const wholeDegrees = (radians: number) => Math.round(inDegrees(radians));

function ariaValueOf({ point }: Mark) {
  const azimuth =
    (wholeDegrees(angleOf(point.rows === 2 ? point : { ...point, data: Float64Array.from(axisOf(point)) })) +
      360) %
    360;
  return {
    now: azimuth,
    text:
      point.rows === 2
        ? `${azimuth} degrees`
        : `${azimuth} degrees round, ${wholeDegrees(Math.asin(axisOf(point)[2]))} up`,
  };
}

interface HandlesProps {
  marks: Mark[];
  editing: Editing | undefined;
  size: Size;
  pixelOf: (mark: Mark) => Pixel;
}

/** Labels and keyboard handles over a scene. Pointer events pass through them to the scene, which handles dragging. */
export function Handles({ marks, editing, size, pixelOf }: HandlesProps) {
  return marks
    .filter(({ handle, symbol }) => handle ?? symbol)
    .map((mark) => {
      const [left, top] = pixelOf(mark);
      const style = { left, top, color: mark.colour };
      // Lines and arrows mostly run inwards, so a letter goes on the outside.
      const outwards = Math.atan2(top - size.height / 2, left - size.width / 2);
      const labelStyle = {
        ...style,
        left: left + 27 * Math.cos(outwards),
        top: top + 27 * Math.sin(outwards),
      };
      const { now, text } = ariaValueOf(mark);
      const onKeyDown = (event: KeyboardEvent) => {
        if (!(event.key in ARROWS)) return;
        event.preventDefault();
        editing?.move(mark.id, turned(mark.point, ARROWS[event.key], keyStep(event)), mark.id);
      };
      return (
        <span key={mark.id}>
          {mark.symbol && (
            <span className="symbol" style={labelStyle} aria-hidden="true">
              {mark.symbol}
            </span>
          )}
          {mark.handle && (
            <span
              className="grab"
              style={style}
              role="slider"
              tabIndex={0}
              aria-label={mark.handle}
              aria-valuemin={0}
              aria-valuemax={360}
              aria-valuenow={now}
              aria-valuetext={text}
              onKeyDown={onKeyDown}
            />
          )}
        </span>
      );
    });
}
