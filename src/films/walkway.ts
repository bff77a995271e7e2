import { range } from 'd3-array';
import { seeded } from '../support/random';
import { stripe, textureNoise, videoFilm } from './video';

/** A path with `value` people in view on average, in one file for each direction. A larger crowd walks more slowly. */
export const walkway = videoFilm(
  40,
  56,
  (x, y) =>
    y < 5 || y > 38
      ? 105 + 50 * textureNoise(x, y)
      : 200 - 14 * Math.max(stripe(x % 14, 7, 0.3), stripe(y % 11, 5, 0.3)),
  ({ value, seed, take, frames }) => {
    const random = seeded(seed, take);
    const gap = (2 * 56) / value;
    const people = [1, -1]
      .flatMap((side) => {
        const speed = side * (1.05 - 0.02 * value) * (1 + 0.1 * side);
        const offset = gap * random();
        return range(-1.2 * frames - gap, 58 + 1.2 * frames, gap).map((x) => ({
          x: x + offset + 0.16 * gap * (random() - 0.5),
          y: 22 + side * 7 + 1.5 * (random() - 0.5),
          speed,
          shade: 25 + 45 * random(),
        }));
      })
      .toSorted((a, b) => a.y - b.y);
    return (fillRect, frame) => {
      for (const { x, y, speed, shade } of people) {
        const position = x + speed * frame;
        const stride = 0.7 * Math.sin(1.3 * position + x);
        // Two legs, the body and the head.
        fillRect(position + stride, y + 2.6, 0.45, 1.4, 35);
        fillRect(position - stride, y + 2.6, 0.45, 1.4, 35);
        fillRect(position, y - 0.3, 1.05, 1.7, shade);
        fillRect(position, y - 3.1, 0.75, 0.8, 70);
      }
    };
  },
);
