import { squaredDistancesTo } from '../geometry/overlap';
import { mapSamples, type Samples } from '../geometry/samples';
import { norm, plus } from '../linalg/matrix';
import { cheapest, smallest } from '../support/numbers';

/**
 * The class of each query by a vote of its k nearest known samples: by geodesic distance between subspaces, or
 * straight between flat scores. A tied vote goes to the class with the nearest member.
 */
export function classify(
  known: Samples,
  classes: readonly number[],
  queries: Samples,
  k: number,
  curved: boolean,
) {
  return mapSamples(queries, (query) => {
    const distances = curved
      ? squaredDistancesTo(known, query)
      : mapSamples(known, (scores) => norm(plus(scores, query, -1)));
    const votes = smallest(distances, k).map((i) => classes[i]);
    return cheapest(votes, (label) => -votes.filter((vote) => vote === label).length);
  });
}
