import {
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
  type PointerEvent as ReactPointerEvent,
} from 'react';
import type { Size } from '../../figures/viewport';

/** The direction of each arrow key, as [right, up]. */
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

/** Tracks a drag: reports the moves of the pointer that went down, anywhere in the window, until it is released. */
export function followPointer(
  down: Pick<ReactPointerEvent, 'pointerId'>,
  onMove: (event: PointerEvent) => void,
  onEnd?: () => void,
): void {
  const controller = new AbortController();
  const { signal } = controller;
  const end = (event: PointerEvent) => {
    if (event.pointerId !== down.pointerId) return;
    controller.abort();
    onEnd?.();
  };
  addEventListener('pointermove', (event) => event.pointerId === down.pointerId && onMove(event), { signal });
  addEventListener('pointerup', end, { signal });
  addEventListener('pointercancel', end, { signal });
}

/** The pointer's position in an element's CSS pixels, corrected for the zoom that a presentation applies. */
export function placeIn(
  element: Element,
  { clientX, clientY }: { clientX: number; clientY: number },
): [number, number] {
  const { left, top } = element.getBoundingClientRect();
  const zoom = element.currentCSSZoom || 1;
  return [(clientX - left) / zoom, (clientY - top) / zoom];
}
