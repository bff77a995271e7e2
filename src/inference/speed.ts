import { range } from 'd3-array';
import { leadingBasis } from '../linalg/eigen';
import { norm, scaled, type Matrix } from '../linalg/matrix';
import { projectOut, transposeTimes } from '../linalg/products';
import { percentile } from '../support/numbers';
import { formsUnder, inOwnSpan, type Contrast, type Flips, type Forms } from './flips';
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

/** A replicate of the true speed, and a larger one for the interval's upper end. */
export interface SpeedReplicate {
  speed: number;
  upper: number;
}

export function speedEstimate(replicates: SpeedReplicate[]): SpeedEstimate {
  const at = (key: keyof SpeedReplicate, share: number) =>
    Math.max(
      0,
      percentile(
        replicates.map((replicate) => replicate[key]),
        share,
      ),
    );
  return { interval: [at('speed', 0.025), at('upper', 0.975)], corrected: at('speed', 0.5) };
}

/**
 * For each replicate, the true length of a fitted effect AᵀY, a column. Its error is the effect of the model's
 * residuals with their signs flipped. Each part of the error is studentized by its own noise, since the noise in one
 * direction is known far less well than that in all.
 *
 * An error in the noisiest direction may have cancelled a real effect there, and turned the fitted one aside. So the
 * upper replicate adds the error in that direction, where the other takes it away.
 */
export function flippedLengths(
  contrast: Contrast,
  effect: Matrix,
  residuals: Matrix,
  { replicates, seed }: Flips,
): SpeedReplicate[] {
  const observed = norm(effect);
  const direction = scaled(effect, 1 / (observed || 1));
  const across = inOwnSpan(projectOut(direction, residuals));
  const noisiest = leadingBasis(across, 1);
  const parts = [
    transposeTimes(direction, residuals),
    transposeTimes(noisiest, across),
    projectOut(noisiest, across),
  ];
  return [...signBatches(contrast.subjects.length, replicates, seed)].flatMap((signs) => {
    const [along, first, rest] = parts.map((part) => formsUnder(contrast, part, signs)());
    const ratio = ({ noise }: Forms, k: number) => (noise[k] > 0 ? noise[0] / noise[k] : 1);
    return range(1, signs.count).flatMap((k) => {
      const [inFirst, inRest] = [first, rest].map((forms) => forms.effect[k] * ratio(forms, k));
      // The opposite of every sign is as likely, and reverses the error.
      return [1, -1].map((side) => {
        const error = side * along.signed[k] * Math.sqrt(ratio(along, k));
        return {
          speed: speedWithout(observed, error, inFirst + inRest),
          upper: Math.hypot(Math.max(0, speedWithout(observed, error, inRest)), Math.sqrt(inFirst)),
        };
      });
    });
  });
}
