import { range } from 'd3-array';
import { seeded } from '../support/random';
import { stripe, textureNoise, videoFilm } from './video';

/** The y of each lane's centre, in pixels. */
const LANES = [11.5, 20.5, 29.5];

/** Three lanes of traffic from above, at `value` miles an hour. The gap between cars grows with their speed. */
export const highway = videoFilm(
  40,
  56,
  (x, y) => {
    const dashes = (stripe(y, 16, 0.4) + stripe(y, 25, 0.4)) * (x % 9 < 4.5 ? 1 : 0);
    const road = 82 + 120 * (dashes + stripe(y, 6.5, 0.4) + stripe(y, 34.5, 0.4));
    return stripe(y, 20.5, 15.5) > 0.5 ? road : 135 + 45 * textureNoise(x, y);
  },
  ({ value, seed, take, frames }) => {
    const random = seeded(seed, take);
    const cars = LANES.flatMap((y, lane) => {
      const speed = 0.03 * value * (1.08 - 0.08 * lane);
      const gap = 11 + 0.16 * value;
      const offset = gap * random();
      return range(-speed * frames - gap, 62, gap).map((x) => ({
        x: x + offset + 1.6 * (random() - 0.5),
        y,
        speed,
        shade: 205 + 45 * random(),
      }));
    });
    return (fillRect, frame) => {
      for (const { x, y, speed, shade } of cars) {
        const position = x + speed * frame;
        // The shadow, the body, the windscreen and the rear window.
        fillRect(position + 0.4, y + 0.6, 4.2, 2.3, 50);
        fillRect(position, y, 4, 2.1, shade);
        fillRect(position + 1.4, y, 0.55, 1.7, 0.35 * shade);
        fillRect(position - 2.2, y, 0.4, 1.6, 0.45 * shade);
      }
    };
  },
);
