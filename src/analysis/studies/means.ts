import { cross, range } from 'd3-array';
import { distance } from '../../geometry/angles';
import { holm } from '../../inference/flips';
import { distinctFlips } from '../../inference/signs';
import { hstack, tabulate, type Matrix } from '../../linalg/matrix';
import { linearPoint } from '../../regression/curves/linear';
import { covariateNamed } from '../../regression/design/design';
import { adjustedFor, termName } from '../../regression/design/formula';
import { fitLinear } from '../../regression/models/linear';
import { counted, formatTrimmed, formatInteger } from '../../support/words';
import { MOST_GROUPS } from '../fitting/terms';
import { defineStudy, type Plan } from './study';
import { TEST_OPTIONS, testing, type Testing, type TestRequest } from './testing';

/** The levels of one category, with the other covariates at their averages. */
export interface GroupMeans {
  term: string;
  column: string;
  means: { name: string; count: number; point: Matrix }[];
  /** In radians. With replicates, `p` is adjusted by Holm's method for the category's number of pairs. */
  pairs: { first: string; second: string; distance: number; p?: number; unadjustedP?: number }[];
}

export const pairsAmong = (count: number): [number, number][] =>
  cross(range(count), range(count)).filter(([a, b]) => a < b);

/** The categories whose levels are compared. */
const categoriesOf = ({ data, terms }: Testing) =>
  terms.flatMap((term) => {
    const { name, values, levels = [] } = covariateNamed(data.covariates, term[0].column);
    const isCompared = term.length === 1 && levels.length > 1 && levels.length <= MOST_GROUPS;
    return isCompared ? [{ term, column: name, values, levels }] : [];
  });

/** Holm's method multiplies the least p by the number of pairs, which may put 0.05 out of reach. */
export function holmWarnings(prepared: Testing): string[] {
  const { tried, design } = prepared;
  return categoriesOf(prepared).flatMap(({ term, levels }) => {
    const pairs = pairsAmong(levels.length).length;
    const needed = 20 * pairs - 1;
    if (pairs === 1 || tried >= needed) return [];
    const remedy =
      distinctFlips(design.subjects.length) < needed
        ? `, and ${counted(design.subjects.length, 'subject')} cannot give so many`
        : '';
    return `No pair of ${termName(term)} can reach p ≤ 0.05, whatever the effect: adjusted by Holm’s method for ${pairs} pairs, p cannot fall below ${formatTrimmed(Math.min(1, pairs / (1 + tried)), 3)}. It takes at least ${formatInteger(needed)} replicates${remedy}.`;
  });
}

function planMeans(request: TestRequest): Plan<number, GroupMeans[]> {
  const prepared = testing(request);
  const { terms, observed, columnsFor, nullModel, pOf, flips } = prepared;
  const categories = categoriesOf(prepared);
  const tests = categories.flatMap((category) =>
    pairsAmong(category.levels.length).map((pair) => ({ category, pair })),
  );
  return {
    count: flips.replicates > 0 ? tests.length : 0,
    // Two levels are tested against the model in which they are one.
    part(index) {
      const { category, pair } = tests[index];
      const { term, values, levels } = category;
      const indicators = (chosen: number[]) =>
        tabulate(values.length, chosen.length, (i, j) => Number(values[i] === chosen[j]));
      const rest = indicators(range(levels.length).filter((k) => !pair.includes(k)));
      return pOf(nullModel(hstack([columnsFor(adjustedFor(terms, term)), rest]), indicators([pair[0]])));
    },
    combine(ps) {
      if (categories.length === 0) return [];
      const { model } = fitLinear(observed);
      return categories.map((category) => {
        const { term, column, values, levels } = category;
        const means = levels.map((name, k) => ({
          name,
          count: values.filter((level) => level === k).length,
          point: linearPoint(model, { [column]: name }),
        }));
        const unadjusted = ps.filter((_, k) => tests[k].category === category);
        const adjusted = holm(unadjusted);
        const pairs = pairsAmong(levels.length).map(([a, b], k) => ({
          first: levels[a],
          second: levels[b],
          distance: distance(means[a].point, means[b].point),
          p: adjusted.at(k),
          unadjustedP: unadjusted.at(k),
        }));
        return { term: termName(term), column, means, pairs };
      });
    },
  };
}

/** The mean of each level of every category in the model, and which levels differ. */
export const groupMeans = defineStudy({
  mode: 'fit',
  activity: 'Comparing the means',
  isAsked: ({ terms, groups }) => terms !== undefined || groups !== undefined,
  options: TEST_OPTIONS,
  plan: planMeans,
});
