import { randomLcg, randomNormal } from 'd3-random';

export type Random = () => number;

/** An avalanching 32-bit hash: neighbouring seeds would start a linear generator on correlated values. */
function hash32(value: number): number {
  let x = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  x = Math.imul(x ^ (x >>> 15), 0x846ca68b);
  return (x ^ (x >>> 16)) >>> 0;
}

/** One generator for each seed and path, so replicate k draws the same numbers on whichever thread it runs. */
export function seeded(seed: number, ...path: number[]): Random {
  const state = path.reduce((hash, step) => hash32(hash + step + 0x9e3779b9), hash32(seed + 1));
  return randomLcg(state / 2 ** 32);
}

export const gaussian = (random: Random): Random => randomNormal.source(random)();

export const randomIndex = (random: Random, count: number): number => Math.floor(random() * count);
