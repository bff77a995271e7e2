import { permutationP, shifted, shuffled } from '../../inference/permutation';
import { termName } from '../../regression/design/formula';
import { roundingError } from '../../regression/solvers/problem';
import { attempt } from '../../support/errors';
import { seeded } from '../../support/random';
import { fitterFor } from '../fitting/regression';
import { isTestedByRefits, lacksMean } from '../fitting/tested';
import { holmWarnings } from './means';
import { usableReplicates } from './replicates';
import { defineStudy, type Plan } from './study';
import { DEFAULT_PERMUTATIONS, TEST_OPTIONS, testing, type Testing, type TestRequest } from './testing';

/** Each test, with what it rearranges. */
const REARRANGED = {
  'sign flips': 'signs',
  shuffles: 'samples',
  'circular shifts': 'shifts in time',
} as const;

export interface PermutationResult {
  test: keyof typeof REARRANGED;
  /** For the covariate that runs. */
  p: number;
  /** For each term of the fit's table, under the name of what was tested. */
  terms: { term: string; p: number }[];
  tried: number;
  /** The smallest p that so many replicates could give. */
  leastP: number;
  tests: { shuffled: (typeof REARRANGED)[keyof typeof REARRANGED]; p: number; tried: number }[];
  warnings: string[];
}

function resultOf(
  { terms, byTerm }: Testing,
  ps: number[],
  { test, tried, warnings }: Pick<PermutationResult, 'test' | 'tried' | 'warnings'>,
): PermutationResult {
  const p = ps[terms.indexOf(byTerm)];
  return {
    test,
    p,
    terms: terms.map((term, k) => ({ term: termName(term), p: ps[k] })),
    tried,
    leastP: 1 / (1 + tried),
    tests: [{ shuffled: REARRANGED[test], p, tried }],
    warnings,
  };
}

function planFlips(prepared: Testing, isWide: boolean): Plan<number, PermutationResult> {
  const { terms, tried, pOf, withoutTerm } = prepared;
  const weak = isWide
    ? ['The samples are spread too widely to have a useful mean, so the test may miss a real effect.']
    : [];
  return {
    count: terms.length,
    part: (k) => pOf(withoutTerm(terms[k])),
    combine: (ps) =>
      resultOf(prepared, ps, {
        test: 'sign flips',
        tried,
        warnings: [...prepared.warnings(), ...holmWarnings(prepared), ...weak],
      }),
  };
}

function planRefits(
  prepared: Testing,
  { settings }: TestRequest,
): Plan<{ cost: number; converged: boolean } | undefined, PermutationResult> {
  const { data, design } = prepared;
  const refit = fitterFor(data, settings);
  const count = Math.min(settings.permutations, design.windows ? design.count - 1 : Infinity);
  return {
    count,
    part(index) {
      const random = seeded(settings.seed, 1, index);
      const r = design.windows
        ? shifted(design, data.r, count < design.count - 1 ? random : index)
        : shuffled(design, data.r, random);
      const fitted = attempt(() => refit({ r }));
      return fitted && { cost: fitted.cost, converged: fitted.converged };
    },
    combine(parts) {
      const { usable, warnings } = usableReplicates(parts, 'shuffles');
      const p = permutationP(
        refit().cost,
        usable.map(({ cost }) => cost),
        roundingError(data.samples),
      );
      return resultOf(prepared, [p], {
        test: design.windows ? 'circular shifts' : 'shuffles',
        tried: usable.length,
        warnings: [...prepared.warnings(usable.length), ...holmWarnings(prepared), ...warnings],
      });
    },
  };
}

function planPermutation(request: TestRequest): Plan<unknown, PermutationResult> {
  const prepared = testing(request);
  const { data, observed } = prepared;
  return isTestedByRefits(data, request.settings, observed)
    ? planRefits(prepared, request)
    : planFlips(prepared, lacksMean(data, observed));
}

/** How often chance alone gives each term as large an effect. */
export const permutation = defineStudy({
  mode: 'fit',
  activity: 'Testing',
  isAsked: (settings) => settings.permutations > 0,
  askWith: { permutations: DEFAULT_PERMUTATIONS },
  options: TEST_OPTIONS,
  plan: planPermutation,
});
