import { range } from 'd3-array';
import { transportTo, geodesic, log, reparametrize, type Geodesic } from '../../geometry/geodesic';
import { extrinsicMean } from '../../geometry/mean';
import { sampleAt, subset, type Samples } from '../../geometry/samples';
import { plus, zerosLike, type Matrix } from '../../linalg/matrix';
import { average, pick, total } from '../../support/numbers';

/** Neighbours in time, stood for by one point. */
interface Link {
  point: Matrix;
  time: number;
  count: number;
}

const MOST_LINKS = 256;

/** The samples' indices in groups of equal time, earliest first. */
function groupsByTime(t: Float64Array): number[][] {
  const groups: number[][] = [];
  let last = -Infinity;
  for (const i of range(t.length).toSorted((a, b) => t[a] - t[b])) {
    if (t[i] > last) groups.push([]);
    groups[groups.length - 1].push(i);
    last = t[i];
  }
  return groups;
}

export function widestGap(t: Float64Array): number {
  const sorted = t.toSorted();
  return sorted.reduce((widest, time, i) => (i > 0 ? Math.max(widest, time - sorted[i - 1]) : 0), 0);
}

/**
 * Unrolls the chain of links into one tangent space and fits a line there. The least-squares slope is a
 * weighted sum of the steps between links, which is gathered from both ends towards the middle.
 */
function throughChain(links: Link[]): Geodesic {
  const meanTime =
    total(links.map((link) => link.count * link.time)) / total(links.map((link) => link.count));
  const spread = total(links.map((link) => link.count * (link.time - meanTime) ** 2));
  const middle = links.length >> 1;
  const gather = (inwards: Link[]) => {
    let sum = zerosLike(inwards[0].point);
    let weight = 0;
    for (let k = 0; k + 1 < inwards.length; k++) {
      const { point, time, count } = inwards[k];
      weight += (count * (meanTime - time)) / spread;
      sum = transportTo(point, inwards[k + 1].point, plus(sum, log(point, inwards[k + 1].point), weight));
    }
    return sum;
  };
  const slope = plus(gather(links.slice(0, middle + 1)), gather(links.slice(middle).toReversed()));
  const { point, time } = links[middle];
  return reparametrize(geodesic(point, slope), -time, 1 - time);
}

/**
 * Starts for data that wraps round, which defeats a start at the mean: each follows neighbours in time from
 * one to the next. Short links follow a fast turn; long ones average out noise.
 */
export function chainedStarts(samples: Samples, t: Float64Array): Geodesic[] {
  const groups = groupsByTime(t);
  const starts: Geodesic[] = [];
  for (let count = Math.min(groups.length, MOST_LINKS); count >= 3; count = Math.round(count / 3)) {
    const edge = (k: number) => Math.round((k * groups.length) / count);
    const links = range(count).map((k) => {
      const members = groups.slice(edge(k), edge(k + 1)).flat();
      const point =
        members.length === 1 ? sampleAt(samples, members[0]) : extrinsicMean(subset(samples, members));
      return { point, time: average(pick(t, members)), count: members.length };
    });
    starts.push(throughChain(links));
  }
  return starts;
}
