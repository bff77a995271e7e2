import { range } from 'd3-array';
import { FILMS } from '../films/films';
import { wrap, type Matrix } from '../linalg/matrix';
import { InputError } from '../support/errors';
import type { Clips, Recording, Span } from './dataset';

/** Gaussian weights for a window's frames, centred on its middle, with σ a quarter of its length. */
export const frameWeights = (frames: number): Float64Array =>
  Float64Array.from({ length: frames }, (_, k) =>
    Math.exp(-0.5 * ((k - (frames - 1) / 2) / (frames / 4)) ** 2),
  );

/** Sliding windows of `window` frames, `step` frames apart, over recording number `source`. */
export function windowsOf(
  source: number,
  frames: number,
  window: number,
  step = Math.ceil(window / 4),
): Span[] {
  if (window > frames)
    throw new InputError(
      `it has ${frames} frames, fewer than a window of ${window}. Choose a shorter window.`,
    );
  return range(0, frames - window + 1, step).map((start) => ({ source, start, frames: window }));
}

let lastRendered: { footage: Recording; pixels: Uint8Array | Float64Array } | undefined;

/** A recording's values, frame after frame and row after row. A simulated one is rendered when it is first needed. */
export function pixelsOf(footage: Recording): Uint8Array | Float64Array {
  if ('pixels' in footage) return footage.pixels;
  if (lastRendered?.footage !== footage)
    lastRendered = { footage, pixels: FILMS[footage.film].render(footage) };
  return lastRendered.pixels;
}

/** A clip with a frame in each column. */
export function framesOf({ footage, spans, height, width }: Clips, index: number): Matrix {
  const { source, start, frames } = spans[index];
  const size = height * width;
  return wrap(
    size,
    frames,
    new Float64Array(pixelsOf(footage[source]).subarray(start * size, (start + frames) * size)),
  );
}
