import { range } from 'd3-array';
import { randomPoint } from '../geometry/random';
import { clamp } from '../support/numbers';
import { gaussian, seeded } from '../support/random';

/** Everything that a simulated recording is made from. The analysis sees only the pixels. */
export interface Recipe {
  film: FilmName;
  frames: number;
  /** What is to be predicted: a frequency, a speed or a number of people. */
  value: number;
  noise: number;
  seed: number;
  take: number;
}

interface Film {
  height: number;
  width: number;
  render(recipe: Recipe): Uint8Array | Float64Array;
}

/** The paper's signals: sin ωt and cos ωt over [0, 10π], all put into R²⁴ by one embedding. */
const sines: Film = {
  height: 1,
  width: 24,
  render({ frames, value, noise, seed, take }) {
    const { data: embedding } = randomPoint(seeded(seed), 24, 2);
    const normal = gaussian(seeded(seed, take));
    return Float64Array.from({ length: frames * 24 }, (_, k) => {
      const phase = (value * 10 * Math.PI * Math.floor(k / 24)) / (frames - 1);
      return (
        Math.sin(phase) * embedding[k % 24] + Math.cos(phase) * embedding[24 + (k % 24)] + noise * normal()
      );
    });
  },
};

/** Paints a box about (x, y) with soft edges, so that it can move by less than a pixel. */
type Brush = (x: number, y: number, halfWidth: number, halfHeight: number, shade: number) => void;

function video(
  height: number,
  width: number,
  backdrop: (x: number, y: number) => number,
  cast: (recipe: Recipe) => (brush: Brush, frame: number) => void,
): Film {
  return {
    height,
    width,
    render(recipe) {
      const still = Float64Array.from({ length: height * width }, (_, k) =>
        backdrop((k % width) + 0.5, Math.floor(k / width) + 0.5),
      );
      const canvas = new Float64Array(still.length);
      const brush: Brush = (x, y, halfWidth, halfHeight, shade) => {
        for (
          let row = Math.max(0, Math.floor(y - halfHeight));
          row < Math.min(height, y + halfHeight);
          row++
        ) {
          const tall = Math.min(row + 1, y + halfHeight) - Math.max(row, y - halfHeight);
          for (
            let column = Math.max(0, Math.floor(x - halfWidth));
            column < Math.min(width, x + halfWidth);
            column++
          ) {
            const cover = tall * (Math.min(column + 1, x + halfWidth) - Math.max(column, x - halfWidth));
            canvas[row * width + column] += cover * (shade - canvas[row * width + column]);
          }
        }
      };
      const paint = cast(recipe);
      const random = seeded(recipe.seed, recipe.take, 1);
      const pixels = new Uint8ClampedArray(recipe.frames * still.length);
      for (let frame = 0; frame < recipe.frames; frame++) {
        canvas.set(still);
        paint(brush, frame);
        for (let k = 0; k < canvas.length; k++)
          pixels[frame * canvas.length + k] = canvas[k] + 100 * recipe.noise * (random() - 0.5);
      }
      return new Uint8Array(pixels.buffer);
    },
  };
}

const band = (value: number, centre: number, halfWidth: number): number =>
  clamp(halfWidth + 0.5 - Math.abs(value - centre), 0, 1);
const speckle = (x: number, y: number): number => seeded(7, Math.floor(x), Math.floor(y))() - 0.5;

const LANES = [11.5, 20.5, 29.5];

/** Three lanes from above, at `value` miles an hour. Slow traffic runs close together, as it does on a real road. */
const highway = video(
  40,
  56,
  (x, y) => {
    const dashes = (band(y, 16, 0.4) + band(y, 25, 0.4)) * (x % 9 < 4.5 ? 1 : 0);
    const road = 82 + 120 * (dashes + band(y, 6.5, 0.4) + band(y, 34.5, 0.4));
    return band(y, 20.5, 15.5) > 0.5 ? road : 135 + 45 * speckle(x, y);
  },
  ({ value, seed, take, frames }) => {
    const random = seeded(seed, take);
    const cars = LANES.flatMap((y, lane) => {
      const speed = 0.03 * value * (1.08 - 0.08 * lane);
      const gap = 11 + 0.16 * value;
      const first = gap * random();
      return range(-speed * frames - gap, 62, gap).map((x) => ({
        x: x + first + 1.6 * (random() - 0.5),
        y,
        speed,
        shade: 205 + 45 * random(),
      }));
    });
    return (brush, frame) => {
      for (const { x, y, speed, shade } of cars) {
        const at = x + speed * frame;
        brush(at + 0.4, y + 0.6, 4.2, 2.3, 50);
        brush(at, y, 4, 2.1, shade);
        brush(at + 1.4, y, 0.55, 1.7, 0.35 * shade);
        brush(at - 2.2, y, 0.4, 1.6, 0.45 * shade);
      }
    };
  },
);

/** On average `value` people on a path, keeping to their side of it in both directions. A crowd walks closer together, and slower. */
const walkway = video(
  40,
  56,
  (x, y) =>
    y < 5 || y > 38
      ? 105 + 50 * speckle(x, y)
      : 200 - 14 * Math.max(band(x % 14, 7, 0.3), band(y % 11, 5, 0.3)),
  ({ value, seed, take, frames }) => {
    const random = seeded(seed, take);
    const gap = (2 * 56) / value;
    const people = [1, -1]
      .flatMap((side) => {
        const speed = side * (1.05 - 0.02 * value) * (1 + 0.1 * side);
        const first = gap * random();
        return range(-1.2 * frames - gap, 58 + 1.2 * frames, gap).map((x) => ({
          x: x + first + 0.16 * gap * (random() - 0.5),
          y: 22 + side * 7 + 1.5 * (random() - 0.5),
          speed,
          shade: 25 + 45 * random(),
        }));
      })
      .toSorted((a, b) => a.y - b.y);
    return (brush, frame) => {
      for (const { x, y, speed, shade } of people) {
        const at = x + speed * frame;
        const stride = 0.7 * Math.sin(1.3 * at + x);
        brush(at + stride, y + 2.6, 0.45, 1.4, 35);
        brush(at - stride, y + 2.6, 0.45, 1.4, 35);
        brush(at, y - 0.3, 1.05, 1.7, shade);
        brush(at, y - 3.1, 0.75, 0.8, 70);
      }
    };
  },
);

export const FILMS = { sines, highway, walkway };
export type FilmName = keyof typeof FILMS;
