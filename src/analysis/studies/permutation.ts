import { combinedP, permutationP, shufflesOf, type Shuffle } from '../../inference/permutation';
import { option, type Values } from '../../options/option';
import { wholeNumber } from '../../options/types';
import { roundingError } from '../../regression/solvers/problem';
import { repeatsWarning } from '../../screening/subjects';
import { attempt } from '../../support/errors';
import { seeded } from '../../support/random';
import { fitterFor, REGRESSION_OPTIONS, regressionData } from '../fitting/regression';
import type { RequestFor } from '../samples/request';
import { samplingDesignOf } from '../samples/sampling';
import { usableReplicates } from './replicates';
import { defineStudy, type Plan } from './study';

export interface PermutationResult {
  p: number;
  /** The smallest p that so many shuffles could give. */
  leastP: number;
  tests: { shuffled: Shuffle['name']; p: number; tried: number }[];
  warnings: string[];
}

type Part = { cost: number; converged: boolean } | undefined;

export const PERMUTATION_OPTIONS = {
  permutations: option(wholeNumber(0, 1_000_000), {
    default: 0,
    help: 'test the trend with this many shuffles',
  }),
};

export const DEFAULT_PERMUTATIONS = 1999;

const OPTIONS = { ...REGRESSION_OPTIONS, ...PERMUTATION_OPTIONS };

function planPermutation(request: RequestFor<Values<typeof OPTIONS>>): Plan<Part, PermutationResult> {
  const { settings } = request;
  const data = regressionData(request);
  const refit = fitterFor(data, settings);
  const shuffles = shufflesOf(samplingDesignOf(data, settings, data.r), data.r);
  const each = Math.min(settings.permutations, shuffles[0]?.distinct ?? Infinity);
  return {
    count: each * shuffles.length,
    part(index) {
      const shuffled = shuffles[Math.floor(index / each)].draw(seeded(settings.seed, 1, index), index, each);
      const fitted = attempt(() => refit({ r: shuffled }));
      return fitted && { cost: fitted.cost, converged: fitted.converged };
    },
    combine(parts) {
      const observed = refit().cost;
      const warnings = repeatsWarning(data.dataset, settings.subject);
      const tests = shuffles.map(({ name }, k) => {
        const replicates = usableReplicates(parts.slice(k * each, (k + 1) * each), 'shuffles');
        warnings.push(...replicates.warnings);
        const costs = replicates.usable.map(({ cost }) => cost);
        return {
          shuffled: name,
          p: permutationP(observed, costs, roundingError(data.samples)),
          tried: costs.length,
        };
      });
      const leastP = combinedP(tests.map(({ tried }) => 1 / (1 + tried)));
      if (leastP > 0.05) warnings.push('So few shuffles cannot give p ≤ 0.05, whatever the trend.');
      return { p: combinedP(tests.map(({ p }) => p)), leastP, tests, warnings };
    },
  };
}

/** How often a shuffled covariate fits as well as the real one. */
export const permutation = defineStudy({
  mode: 'fit',
  activity: 'Shuffling',
  isAsked: (settings) => settings.permutations > 0,
  askWith: { permutations: DEFAULT_PERMUTATIONS },
  options: OPTIONS,
  plan: planPermutation,
});
