import { seeded } from '../support/random';

/** The signs of `count` replicates, of which the first flips nothing. A byte holds those of eight subjects. */
export interface Signs {
  count: number;
  /** For each eight subjects in turn, a byte for each replicate. A set bit flips. */
  bytes: Uint8Array;
}

/** Subjects are summed 32 at a time. */
const blocksFor = (subjects: number): number => 4 * Math.ceil(subjects / 32);

/** How many ways there are to flip some subjects, apart from none. Flipping all of them changes no statistic. */
export const distinctFlips = (subjects: number): number => 2 ** (subjects - 1) - 1;

/** A batch of replicates holds this many signs at most. */
const BATCH = 4096;

/** Random replicates in batches, or every distinct one if there are no more than were asked for. */
export function* signBatches(subjects: number, replicates: number, seed: number): Generator<Signs> {
  const exhaustive = distinctFlips(subjects) <= replicates;
  const wanted = Math.min(replicates, distinctFlips(subjects));
  for (let done = 0; done < wanted; done += BATCH) {
    const count = 1 + Math.min(BATCH, wanted - done);
    const bytes = new Uint8Array(count * blocksFor(subjects));
    const random = seeded(seed, 4, done);
    for (let block = 0; 8 * block < subjects; block++) {
      for (let k = 1; k < count; k++)
        bytes[block * count + k] = exhaustive ? (done + k) >>> (8 * block) : 256 * random();
    }
    yield { count, bytes };
  }
}

/** The signed sums of eight consecutive vectors, for each of the 256 bytes. */
function tabulateSums(vectors: Float64Array, size: number, first: number, table: Float64Array): void {
  const present = Math.max(0, Math.min(8, vectors.length / size - first));
  table.fill(0, 0, size);
  for (let bit = 0; bit < 8; bit++) {
    const filled = size << bit;
    if (bit >= present) {
      table.copyWithin(filled, 0, filled);
      continue;
    }
    const vector = (first + bit) * size;
    for (let at = 0; at < filled; at += size) {
      for (let j = 0; j < size; j++) {
        table[filled + at + j] = table[at + j] - vectors[vector + j];
        table[at + j] += vectors[vector + j];
      }
    }
  }
}

/**
 * A function that gives Σₛ σₛ·vectorₛ for each replicate, from a vector of `size` numbers for each subject. Tables of
 * partial sums make that one addition for eight subjects. Each call overwrites the last one's result.
 */
export function signedSummer({ count, bytes }: Signs, size: number): (vectors: Float64Array) => Float64Array {
  const sums = new Float64Array(count * size);
  const tables = [0, 1, 2, 3].map(() => new Float64Array(256 * size));
  const [t0, t1, t2, t3] = tables;
  return (vectors) => {
    sums.fill(0);
    for (let block = 0; block * count < bytes.length; block += 4) {
      tables.forEach((table, k) => tabulateSums(vectors, size, 8 * (block + k), table));
      for (let k = 0, at = block * count; k < count; k++, at++) {
        const a = bytes[at] * size;
        const b = bytes[at + count] * size;
        const c = bytes[at + 2 * count] * size;
        const d = bytes[at + 3 * count] * size;
        for (let j = 0, to = k * size; j < size; j++)
          sums[to + j] += t0[a + j] + t1[b + j] + t2[c + j] + t3[d + j];
      }
    }
    return sums;
  };
}
