import { randomPoint } from '../geometry/random';
import { gaussian, seeded } from '../support/random';
import type { Film } from './film';

/** The signals of Hong et al. (2014): sin ωt and cos ωt over [0, 10π], embedded in R²⁴ by one basis for each seed. */
export const sines: Film = {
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
