import { clamp } from '../support/numbers';
import { seeded } from '../support/random';
import type { Film, FilmParameters } from './film';

/** Fills an antialiased rectangle centred on (x, y), so that it can move by less than a pixel. */
export type FillRect = (x: number, y: number, halfWidth: number, halfHeight: number, shade: number) => void;

/**
 * A greyscale video of rectangles that move over a fixed background, with uniform noise on every pixel. `animate`
 * places the objects of one recording, and returns the function that draws them in a frame.
 */
export function videoFilm(
  height: number,
  width: number,
  backgroundAt: (x: number, y: number) => number,
  animate: (parameters: FilmParameters) => (fillRect: FillRect, frame: number) => void,
): Film {
  return {
    height,
    width,
    render(parameters) {
      const background = Float64Array.from({ length: height * width }, (_, k) =>
        backgroundAt((k % width) + 0.5, Math.floor(k / width) + 0.5),
      );
      const canvas = new Float64Array(background.length);
      const fillRect: FillRect = (x, y, halfWidth, halfHeight, shade) => {
        for (
          let row = Math.max(0, Math.floor(y - halfHeight));
          row < Math.min(height, y + halfHeight);
          row++
        ) {
          const rowCoverage = Math.min(row + 1, y + halfHeight) - Math.max(row, y - halfHeight);
          for (
            let column = Math.max(0, Math.floor(x - halfWidth));
            column < Math.min(width, x + halfWidth);
            column++
          ) {
            const coverage =
              rowCoverage * (Math.min(column + 1, x + halfWidth) - Math.max(column, x - halfWidth));
            canvas[row * width + column] += coverage * (shade - canvas[row * width + column]);
          }
        }
      };
      const drawFrame = animate(parameters);
      const random = seeded(parameters.seed, parameters.take, 1);
      const pixels = new Uint8ClampedArray(parameters.frames * background.length);
      for (let frame = 0; frame < parameters.frames; frame++) {
        canvas.set(background);
        drawFrame(fillRect, frame);
        for (let k = 0; k < canvas.length; k++)
          pixels[frame * canvas.length + k] = canvas[k] + 100 * parameters.noise * (random() - 0.5);
      }
      return new Uint8Array(pixels.buffer);
    },
  };
}

/** An antialiased stripe about `centre`: 1 inside and 0 outside, with edges one pixel wide. */
export const stripe = (value: number, centre: number, halfWidth: number): number =>
  clamp(halfWidth + 0.5 - Math.abs(value - centre), 0, 1);

/** A fixed random value in [−0.5, 0.5) for each pixel. */
export const textureNoise = (x: number, y: number): number => seeded(7, Math.floor(x), Math.floor(y))() - 0.5;
