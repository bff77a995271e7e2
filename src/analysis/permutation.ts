import { repeatsWarning } from '../datasets/subjects';
import { combinedP, permutationP, shufflesOf, type Shuffle } from '../inference/permutation';
import { noiseOf } from '../regression/problem';
import { attempt } from '../support/errors';
import { seeded } from '../support/random';
import { usableReplicates } from './replicates';
import { designFor } from './request';
import type { StudyOf } from './study';
import { fitterFor, trendOf } from './trend';

export interface PermutationResult {
  p: number;
  /** The smallest p that so many shuffles could give. */
  leastP: number;
  tests: { shuffled: Shuffle['name']; p: number; tried: number }[];
  warnings: string[];
}

type Part = { cost: number; converged: boolean } | undefined;

/** How often a shuffled covariate fits as well as the real one. */
export const permutation: StudyOf<Part, PermutationResult> = (request) => {
  const { settings } = request;
  const trend = trendOf(request);
  const refit = fitterFor(trend, settings);
  const shuffles = shufflesOf(designFor(trend, settings, trend.r), trend.r);
  const each = Math.min(settings.permutations, shuffles[0]?.distinct ?? Infinity);
  return {
    count: each * shuffles.length,
    part(index) {
      const shuffled = shuffles[Math.floor(index / each)].draw(seeded(settings.seed, 1, index), index, each);
      const fitted = attempt(() => refit(shuffled));
      return fitted && { cost: fitted.cost, converged: fitted.converged };
    },
    combine(parts) {
      const observed = refit().cost;
      const warnings = repeatsWarning(trend.dataset, settings.subject);
      const tests = shuffles.map(({ name }, k) => {
        const own = usableReplicates(parts.slice(k * each, (k + 1) * each), 'shuffles');
        warnings.push(...own.warnings);
        const costs = own.usable.map(({ cost }) => cost);
        return {
          shuffled: name,
          p: permutationP(observed, costs, noiseOf(trend.samples)),
          tried: costs.length,
        };
      });
      const leastP = combinedP(tests.map(({ tried }) => 1 / (1 + tried)));
      if (leastP > 0.05) warnings.push('So few shuffles cannot give p ≤ 0.05, whatever the trend.');
      return { p: combinedP(tests.map(({ p }) => p)), leastP, tests, warnings };
    },
  };
};
