import { range } from 'd3-array';
import { samplesOf, stacked } from '../geometry/samples';
import { choleskyInPlace, solveTransposed, solveUpper } from '../linalg/cholesky';
import { vstack, accumulate, columns, hstack, transpose, zeros, type Matrix } from '../linalg/matrix';
import { times, transposeTimes } from '../linalg/products';
import { aboutSpecimen, InputError } from '../support/errors';
import { checkLimit } from '../support/limits';
import { silent } from '../support/progress';
import { counted } from '../support/words';
import type { Embedding, Space, Specimens } from './space';
import {
  identify,
  observability,
  observabilityBlocks,
  SYSTEM_OPTIONS,
  type System,
  type SystemOptions,
} from './system';

function systemsOf(clips: Specimens, options: SystemOptions, progress = silent): System[] {
  return clips.ids.map((id, i) => {
    progress('Identifying each clip’s system', i / clips.ids.length);
    return aboutSpecimen(id, () => identify(clips.at(i), options, clips.weights), 'Clip');
  });
}

/**
 * The same subspaces in N·p coordinates of their span, which keeps every angle. Their inner products are
 * OᵢᵀOⱼ = Σₖ Bᵢₖᵀ·(CᵢᵀCⱼ)·Bⱼₖ, so no observability matrix, p times the size of a C, is ever formed.
 */
function inTheirSpan(systems: System[], options: SystemOptions, progress = silent): Omit<Embedding, 'n'> {
  const p = options.states;
  const size = systems.length * p;
  const appearances = hstack(systems.map(({ c }) => c));
  const blocks = systems.map(observabilityBlocks);
  const tall = blocks.map(vstack);

  /** Writes OᵢᵀO for the first `count` clips into the top of `out`. */
  function innerProducts(system: System, count: number, out: Matrix): Matrix {
    const blockRow = hstack(observabilityBlocks(system));
    const overlaps = transposeTimes(system.c, columns(appearances, 0, count * p));
    for (let i = 0; i < count; i++) {
      const each = transposeTimes(columns(overlaps, i * p, p), blockRow).data;
      // From the products side by side, to the products one above another.
      const column = zeros(p * p, p);
      for (let k = 0; k < p; k++)
        for (let j = 0; j < p; j++)
          for (let l = 0; l < p; l++) column.data[k * p + l + j * p * p] = each[l + (k * p + j) * p];
      const block = transposeTimes(tall[i], column).data;
      for (let j = 0; j < p; j++) out.data.set(block.subarray(j * p, (j + 1) * p), i * p + j * size);
    }
    return out;
  }

  const gram = zeros(size, size);
  systems.forEach((system, j) => {
    progress('Comparing the clips', (j / systems.length) ** 2);
    innerProducts(system, j + 1, columns(gram, j * p, p));
  });
  const coordinates = choleskyInPlace(gram);

  return {
    samples: stacked(coordinates, p),
    // Only the part of a new clip that lies in the span, which is all that a distance to the span's points needs.
    place: (clips) =>
      samplesOf(
        systemsOf(clips, options).map((system) =>
          solveTransposed(coordinates, innerProducts(system, systems.length, zeros(size, p))),
        ),
      ),
    lift(point) {
      const weights = transpose(solveUpper(coordinates, point));
      const parts = range(p).map((k) => {
        const sum = zeros(appearances.rows, p);
        blocks.forEach((clipBlocks, i) =>
          accumulate(
            sum.data,
            times(columns(appearances, i * p, p), times(clipBlocks[k], transpose(columns(weights, i * p, p))))
              .data,
          ),
        );
        return sum;
      });
      return vstack(parts);
    },
  };
}

/** A clip's linear dynamical system, as the span of its observability matrix: a point of G(p, p·pixels). */
export const dynamics: Space<SystemOptions> & { options: typeof SYSTEM_OPTIONS } = {
  options: SYSTEM_OPTIONS,
  label: 'Dynamics',
  ignores: 'the coordinates of the hidden state, and where in its cycle a clip starts',
  phrase: ({ states, keepMean }) =>
    `the observability subspace of a linear dynamical system with ${counted(states, 'state')} (Doretto et al. 2003), identified with the mean frame ${keepMean ? 'kept' : 'removed'}`,
  grassmannian: (rows, _dimensions, { states }) => ({ p: states, n: rows * states, complex: false }),
  checkDimensions: (_rows, dimensions) =>
    dimensions > 0
      ? 'The dynamics space is for videos and signals, and these samples are not recordings over time.'
      : undefined,

  embedAll(clips, options, progress) {
    const n = clips.rows * options.states;
    if (options.states > clips.rows)
      throw new InputError(
        `${options.states} states are more than the ${clips.rows} values in a frame. Use fewer states.`,
      );
    if (n === 1) throw new InputError('One state of one channel makes every clip the same subspace.');
    checkLimit('numbers', clips.ids.length * n * options.states);
    const systems = systemsOf(clips, options, progress);
    if (n > 2 * systems.length * options.states) return { n, ...inTheirSpan(systems, options, progress) };
    const direct = (identified: System[]) => samplesOf(identified.map(observability));
    return {
      n,
      samples: direct(systems),
      place: (others) => direct(systemsOf(others, options)),
      lift: (point) => point,
    };
  },

  recover: (point) => point,
};
