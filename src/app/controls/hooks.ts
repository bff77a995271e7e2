import {
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
  type PointerEvent as ReactPointerEvent,
} from 'react';
import type { Size } from '../../figures/viewport';

/** Right and up. */
export const ARROWS: Record<string, [number, number]> = {
  ArrowRight: [1, 0],
  ArrowLeft: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** An element's size in pixels, once it has one. */
export function useSize<Element extends HTMLElement = HTMLDivElement>() {
  const ref = useRef<Element>(null);
  const [size, setSize] = useState<Size>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(
      ([
        {
          contentRect: { width, height },
        },
      ]) => setSize(width > 0 ? { width, height } : undefined),
    );
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  return [ref, size] as const;
}

/** Calls `tick` with the seconds since the last frame, while `active`. An idle page asks for no frames. */
export function useFrames(active: boolean, tick: (seconds: number) => void): void {
  const onTick = useEffectEvent(tick);
  useEffect(() => {
    if (!active) return undefined;
    let last: number | undefined;
    let frame = requestAnimationFrame(function next(now) {
      onTick(Math.min(0.1, (now - (last ?? now)) / 1000));
      last = now;
      frame = requestAnimationFrame(next);
    });
    return () => cancelAnimationFrame(frame);
  }, [active]);
}

/** Follows the pointer that went down, wherever it goes, until it lifts. */
export function followPointer(
  down: Pick<ReactPointerEvent, 'pointerId'>,
  onMove: (event: PointerEvent) => void,
  onEnd?: () => void,
): void {
  const control = new AbortController();
  const { signal } = control;
  const end = (event: PointerEvent) => {
    if (event.pointerId !== down.pointerId) return;
    control.abort();
    onEnd?.();
  };
  addEventListener('pointermove', (event) => event.pointerId === down.pointerId && onMove(event), { signal });
  addEventListener('pointerup', end, { signal });
  addEventListener('pointercancel', end, { signal });
}

/** A pointer's place in an element's own pixels, which a presentation magnifies. */
export function placeIn(
  element: Element,
  { clientX, clientY }: { clientX: number; clientY: number },
): [number, number] {
  const { left, top } = element.getBoundingClientRect();
  const zoom = element.currentCSSZoom || 1;
  return [(clientX - left) / zoom, (clientY - top) / zoom];
}
