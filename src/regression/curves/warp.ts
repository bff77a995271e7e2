/** The logistic time warp 1 / (1 + e^(−k(t − c))), rescaled to run from 0 at t = 0 to 1 at t = 1. */
export interface Warp {
  /** k */
  steepness: number;
  /** c */
  centre: number;
}

const scale = ({ steepness: k, centre: c }: Warp) => Math.cosh((k * (1 - c)) / 2) / Math.sinh(k / 2);

/**
 * As sinh(kt/2) / cosh(k(t − c)/2) times a constant, which unlike a difference of logistics does not cancel
 * where they saturate. Far out the warp is constant, and is evaluated before the terms overflow.
 */
export function warped(warp: Warp, t: number): number {
  const { steepness: k, centre: c } = warp;
  const time = Math.max(-400 / k, Math.min(400 / k, t));
  return (scale(warp) * Math.sinh((k * time) / 2)) / Math.cosh((k * (time - c)) / 2);
}

/** The inverse of `warped`; ±∞ for a time that the warp never reaches. */
export function unwarped(warp: Warp, time: number): number {
  const { steepness: k, centre: c } = warp;
  const q = time / scale(warp);
  const above = Math.log1p(Math.max(-1, q * Math.exp((k * c) / 2)));
  const below = Math.log1p(Math.max(-1, -q * Math.exp((-k * c) / 2)));
  return (above - below) / k;
}

/** The derivatives of `warped` in log k and in c. */
export function warpSlopes(warp: Warp, t: number): [number, number] {
  if (t === 0) return [0, 0];
  const { steepness: k, centre: c } = warp;
  const here = Math.tanh((k * (t - c)) / 2);
  const end = Math.tanh((k * (1 - c)) / 2);
  const inK = t / Math.tanh((k * t) / 2) - 1 / Math.tanh(k / 2) + (1 - c) * end - (t - c) * here;
  const factor = (warped(warp, t) * k) / 2;
  return [factor * inK, factor * (here - end)];
}
