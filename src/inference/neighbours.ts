import { greatest } from 'd3-array';
import { squaredDistancesTo } from '../geometry/overlap';
import { mapSamples, type Samples } from '../geometry/samples';
import { norm, plus } from '../linalg/matrix';
import { indicesOfSmallest } from '../support/numbers';

export interface Classifier {
  training: Samples;
  /** The class of each training sample. */
  classes: readonly number[];
  neighbours: number;
  /** Whether the samples are subspaces. Otherwise they are columns of scores in flat space. */
  curved: boolean;
}

/**
 * The class of each query by a vote of its nearest training samples: by geodesic distance between subspaces, or
 * straight between flat scores. A tied vote goes to the class with the nearest member.
 */
export function classifyNearest(queries: Samples, { training, classes, neighbours, curved }: Classifier) {
  return mapSamples(queries, (query) => {
    const distances = curved
      ? squaredDistancesTo(training, query)
      : mapSamples(training, (scores) => norm(plus(scores, query, -1)));
    const votes = indicesOfSmallest(distances, neighbours).map((i) => classes[i]);
    return greatest(votes, (label) => votes.filter((vote) => vote === label).length) ?? votes[0];
  });
}
