import { clamp } from '../support/numbers';

// Two of d3-scale-chromatic's colour scales, from evenly spaced samples. That package is one module, and would add
// 14 kB to the first page.

/** The colour at a share from 0 to 1, linear between hexadecimal colours. */
function rampThrough(samples: string): (share: number) => string {
  const stops = samples.split(' ').map((hex) => [0, 2, 4].map((at) => parseInt(hex.slice(at, at + 2), 16)));
  return (share) => {
    const place = clamp(share || 0, 0, 1) * (stops.length - 1);
    const [from, to] = [stops[Math.floor(place)], stops[Math.ceil(place)]];
    const levels = from.map((level, k) => Math.round(level + (to[k] - level) * (place % 1)));
    return `#${levels.map((level) => level.toString(16).padStart(2, '0')).join('')}`;
  };
}

/** Smith and van der Walt's plasma. */
export const plasma = rampThrough(
  '0d0887 330597 5002a2 6a00a8 8405a7 9c179e b12a90 c33d80 d35171 e16462 ed7953 f68f44 fca636 fec029 f9dc24 f0f921',
);

/** Brewer's BrBG, from 8% to 92%: without its darkest ends. */
export const brownToGreen = rampThrough(
  '804c0c a56a1d c48f41 dbb874 ecd8a6 f4ead1 eef1ea d3ece8 aaddd6 78c5ba 46a299 1d7f77 055e55',
);
