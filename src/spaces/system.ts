import { range } from 'd3-array';
import { leadingVectors } from '../linalg/eigen';
import {
  vstack,
  accumulate,
  columns,
  copy,
  identity,
  norm,
  scaleColumns,
  transpose,
  wrap,
  zeros,
  type Matrix,
} from '../linalg/matrix';
import { times, timesTranspose, transposeTimes } from '../linalg/products';
import { compactSvd, polar } from '../linalg/svd';
import { option, type Values } from '../options/option';
import { FLAG, wholeNumber } from '../options/types';
import { InputError } from '../support/errors';
import { total } from '../support/numbers';
import { counted } from '../support/words';

/** xₖ₊₁ = A·xₖ, and frame k is C·xₖ. The columns of C are orthonormal: the clip's appearance modes. */
export interface System {
  a: Matrix;
  c: Matrix;
}

export const SYSTEM_OPTIONS = {
  states: option(wholeNumber(1, 50), {
    default: 10,
    help: 'states of each clip’s dynamical system',
    control: {
      label: 'States',
      hint: 'How many patterns each clip’s model mixes.',
      slider: { min: 1, max: 15, step: 1 },
    },
  }),
  keepMean: option(FLAG, {
    default: false,
    help: 'do not remove each pixel’s mean over time',
    control: { label: 'Keep the mean frame' },
  }),
};

export type SystemOptions = Values<typeof SYSTEM_OPTIONS>;

/**
 * Doretto's identification, with the temporal weights of the regression paper's Appendix B: C and the states X
 * come from the SVD of the weighted frames, and A from the weighted least squares of each state on the last.
 */
export function identify(
  frames: Matrix,
  { states, keepMean }: SystemOptions,
  weights?: Float64Array,
): System {
  const { rows: pixels, cols: count } = frames;
  if (count < states + 2)
    throw new InputError(
      `has ${counted(count, 'frame')}, and ${counted(states, 'state needs', 'states need')} at least ${states + 2}. Use fewer states, or longer clips`,
    );
  const given = weights ?? new Float64Array(count).fill(1);
  const sum = total(given);
  const w = given.map((weight) => (weight * count) / sum);

  const weighted = copy(frames);
  const mean = keepMean
    ? zeros(pixels, 1)
    : times(
        frames,
        wrap(
          count,
          1,
          w.map((weight) => weight / count),
        ),
      );
  for (let k = 0; k < count; k++) {
    const frame = columns(weighted, k, 1).data;
    accumulate(frame, mean.data, -1);
    for (let i = 0, root = Math.sqrt(w[k]); i < pixels; i++) frame[i] *= root;
  }
  const c = leadingVectors(weighted, norm(weighted) > 1e-12 * norm(frames) ? states : 0);
  if (c.cols < states) {
    const still = c.cols <= (keepMean ? 1 : 0);
    throw new InputError(
      still
        ? 'is still or blank, so it has no dynamics. Leave it out'
        : `varies in only ${counted(c.cols, 'pattern')}, fewer than ${states} states. Use fewer states`,
    );
  }

  const x = transposeTimes(c, weighted);
  const [before, after] = [0, 1].map((first) =>
    scaleColumns(columns(x, first, count - 1), (k) => Math.sqrt((w[k] + w[k + 1]) / 2)),
  );
  const { u, s, w: right } = compactSvd(transpose(before));
  return {
    c,
    a: timesTranspose(
      scaleColumns(times(after, u), (j) => (s[j] > 0 ? 1 / s[j] : 0)),
      right,
    ),
  };
}

/**
 * The p×p blocks Bₖ for which [C·B₀; C·B₁; …] is the orthonormalized observability matrix [C; CA; …; CAᵖ⁻¹].
 * As C is orthonormal, they come from the powers of A alone.
 */
export function observabilityBlocks({ a }: System): Matrix[] {
  const p = a.cols;
  const powers = [identity(p)];
  while (powers.length < p) powers.push(times(powers[powers.length - 1], a));
  const stacked = transpose(polar(vstack(powers)));
  return range(p).map((k) => transpose(columns(stacked, k * p, p)));
}

export const observability = (system: System): Matrix =>
  vstack(observabilityBlocks(system).map((block) => times(system.c, block)));
