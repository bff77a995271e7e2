// Simulations of how often the guess at the subject finds true subjects, and how often it takes false ones.
import { range } from 'd3-array';
import { datasetOf } from '../src/library/arrays';
import { likelySubject } from '../src/screening/subjects';
import { gaussian, randomIndex, seeded, type Random } from '../src/support/random';

export interface Design {
  /** The column in question, and how many values it has. */
  name: string;
  levels: number;
  /** Rows for each value. */
  each: number;
  /** The share of the variance about the trend that stays with a value. */
  share: number;
  /** Whether the column is a measurement, whose effect grows smoothly with it. */
  measured?: boolean;
  /** How many directions the shapes vary in. */
  directions?: number;
}

/** Eight landmarks with a curved trend along age. Rows of one value are visits in successive years, or unrelated. */
export function designed(random: Random, { name, levels, each, share, measured, directions = 16 }: Design) {
  const normal = gaussian(random);
  const noise = () => range(16).map((k) => (k < directions ? 0.02 * normal() : 0));
  const [trend, effect] = [noise(), noise()];
  const rows = range(levels).flatMap((level) => {
    const offset = measured ? effect.map((value) => 3 * value * Math.sqrt(level / levels)) : noise();
    const first = 20 + randomIndex(random, 60);
    return range(each).map((visit) => {
      const age = measured || share === 0 ? 20 + randomIndex(random, 60) : first + visit;
      const moved = noise().map(
        (value, k) => Math.sqrt(1 - share) * value + Math.sqrt(share) * offset[k] + trend[k] * Math.log(age),
      );
      const shape = range(8).map((i) => [Math.cos(i) + moved[2 * i], Math.sin(i) + moved[2 * i + 1]]);
      return { level, age, shape };
    });
  });
  return datasetOf({
    kind: 'landmarks',
    specimens: rows.map(({ shape }) => shape),
    covariates: { age: rows.map(({ age }) => age), [name]: rows.map(({ level }) => level) },
  });
}

/** The share of simulated data sets in which some column is taken as the subject. */
export const shareTaken = (design: Design, trials: number): number =>
  range(trials).filter((trial) => likelySubject(designed(seeded(7, trial), design))).length / trials;

export const DESIGNS: Record<string, Design> = {
  '12 subjects × 3, 80% theirs, any name': { name: 'q', levels: 12, each: 3, share: 0.8 },
  '12 × 3, 50%, any name': { name: 'q', levels: 12, each: 3, share: 0.5 },
  '12 × 3, 30%, any name': { name: 'q', levels: 12, each: 3, share: 0.3 },
  '12 × 3, 30%, named RID': { name: 'RID', levels: 12, each: 3, share: 0.3 },
  '8 × 2, 80%, any name': { name: 'q', levels: 8, each: 2, share: 0.8 },
  '40 × 2, 50%, any name': { name: 'q', levels: 40, each: 2, share: 0.5 },
  '12 × 3, 80%, two directions, any name': { name: 'q', levels: 12, each: 3, share: 0.8, directions: 2 },
  'no subjects: 12 × 3 of noise': { name: 'q', levels: 12, each: 3, share: 0 },
  'no subjects: the same in two directions': { name: 'q', levels: 12, each: 3, share: 0, directions: 2 },
  'no subjects: the same, named RID': { name: 'RID', levels: 12, each: 3, share: 0 },
  'no subjects: a measurement with ties': { name: 'q', levels: 12, each: 4, share: 0.8, measured: true },
  'no subjects: 5 groups of 8, 80%': { name: 'q', levels: 5, each: 8, share: 0.8 },
  'no subjects: 12 groups of 8, 80%, named species': { name: 'species', levels: 12, each: 8, share: 0.8 },
  'no subjects: 12 groups of 8, 10%, any name': { name: 'q', levels: 12, each: 8, share: 0.1 },
  'no subjects: 12 groups of 8, 80%, any name': { name: 'q', levels: 12, each: 8, share: 0.8 },
};
