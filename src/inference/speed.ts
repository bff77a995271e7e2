import { range } from 'd3-array';
import { norm, scaled, type Matrix } from '../linalg/matrix';
import { projectOut, transposeTimes } from '../linalg/products';
import { percentile, type Numbers } from '../support/numbers';
import { formsUnder, inOwnSpan, type Contrast, type Flips } from './flips';
import { signBatches } from './signs';

/**
 * The true speed that an error would have turned into the observed one. The error has a part `along` the observed
 * velocity, and a part across it whose square is `across`, and which can only have lengthened it.
 */
export const speedWithout = (observed: number, along: number, across: number): number =>
  Math.sqrt(Math.max(0, observed ** 2 - across)) - along;

export interface SpeedEstimate {
  /** 95% */
  interval: [number, number];
  /** The speed without what noise adds to it: the median of the replicates. */
  corrected: number;
}

/** The interval has this share of the replicates outside each end. */
const TAIL = 0.02;

export function speedEstimate(speeds: Numbers): SpeedEstimate {
  const at = (share: number) => Math.max(0, percentile(speeds, share));
  return { interval: [at(TAIL), at(1 - TAIL)], corrected: at(0.5) };
}

/**
 * For each replicate, the true length of a fitted effect AᵀY, a column. Its error is the effect of the model's
 * residuals with their signs flipped. The parts along and across it are each studentized by their own noise, since
 * the noise in one direction is known far less well than that in all.
 */
export function flippedLengths(contrast: Contrast, effect: Matrix, residuals: Matrix, { replicates, seed }: Flips): number[] {
  const observed = norm(effect);
  const direction = scaled(effect, 1 / (observed || 1));
  const parts = [transposeTimes(direction, residuals), inOwnSpan(projectOut(direction, residuals))];
  return [...signBatches(contrast.subjects.length, replicates, seed)].flatMap((signs) => {
    const [along, across] = parts.map((part) => formsUnder(contrast, part, signs)());
    const ratio = ({ noise }: typeof along, k: number) => (noise[k] > 0 ? noise[0] / noise[k] : 1);
    // The opposite of every sign is as likely, and reverses the error.
    return range(1, signs.count).flatMap((k) =>
      [1, -1].map((side) =>
        speedWithout(observed, side * along.signed[k] * Math.sqrt(ratio(along, k)), across.effect[k] * ratio(across, k)),
      ),
    );
  });
}
