import { maxIndex, pairs, range, variance } from 'd3-array';
import { transportTo, geodesic, log, reparametrize, type Geodesic } from '../../geometry/geodesic';
import { extrinsicMean } from '../../geometry/mean';
import { sampleAt, subset, type Samples } from '../../geometry/samples';
import { columns, plus, scaleColumns, blockSize, zerosLike, type Matrix } from '../../linalg/matrix';
import { timesTranspose } from '../../linalg/products';
import { average, percentile, pick, total } from '../../support/numbers';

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

/** The gaps between successive groups. */
const gapsOf = (groups: number[][], t: Float64Array): number[] => pairs(groups, ([a], [b]) => t[b] - t[a]);

export const medianGap = (t: Float64Array): number => percentile(gapsOf(groupsByTime(t), t), 0.5);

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

function linkOf(samples: Samples, t: Float64Array, members: number[]): Link {
  const point =
    members.length === 1 ? sampleAt(samples, members[0]) : extrinsicMean(subset(samples, members));
  return { point, time: average(pick(t, members)), count: members.length };
}

/** Starts that follow the groups from one to the next. Short links follow a fast turn; long ones average out noise. */
function chainedStarts(samples: Samples, t: Float64Array, groups: number[][]): Geodesic[] {
  const starts: Geodesic[] = [];
  for (
    let count = Math.min(groups.length, MOST_LINKS);
    count >= Math.min(3, Math.max(2, groups.length));
    count = Math.round(count / 3)
  ) {
    const edge = (k: number) => Math.round((k * groups.length) / count);
    starts.push(
      throughChain(range(count).map((k) => linkOf(samples, t, groups.slice(edge(k), edge(k + 1)).flat()))),
    );
  }
  return starts;
}

/** Starts that join two links by a longer way than the shortest: their widest angle θ becomes θ − π or θ + π. */
function longWaysRound(first: Link, last: Link): Geodesic[] {
  const { frame, s, w } = geodesic(first.point, log(first.point, last.point));
  const duration = last.time - first.time;
  return [-Math.PI, Math.PI].map((turn) => {
    const rates = scaleColumns(
      columns(frame, s.length, s.length),
      (j) => (s[j] + (j < blockSize(w) ? turn : 0)) / duration,
    );
    return reparametrize(geodesic(first.point, timesTranspose(rates, w)), -first.time, 1 - first.time);
  });
}

/** A gap of this share of the range may hide a turn of over π/2, which no chain across it can follow. */
const WIDE_GAP = 0.3;

/**
 * Whether a fit with this sum of squares may have missed a half turn across a wide gap. Its speed would then be wrong by
 * π or more, which shows in the residuals on either side. The test allows for half of that.
 */
export function gapMayHideTurn(t: Float64Array, squares: number): boolean {
  const sorted = t.toSorted();
  return sorted.some((time, i) => {
    if (!(time - sorted[i - 1] >= WIDE_GAP)) return false;
    const spread = total(
      [sorted.subarray(0, i), sorted.subarray(i)].map((side) => (variance(side) ?? 0) * (side.length - 1)),
    );
    return spread > 0 && squares > (Math.PI / 2) ** 2 * spread;
  });
}

/** Starts for data that wraps round, which defeats a start at the mean. With `acrossGaps`, also for a turn that a gap hides. */
export function otherStarts(samples: Samples, t: Float64Array, acrossGaps: boolean): Geodesic[] {
  const groups = groupsByTime(t);
  const gaps = gapsOf(groups, t);
  const widest = maxIndex(gaps);
  const whole = chainedStarts(samples, t, groups);
  if (!acrossGaps || gaps[widest] < WIDE_GAP) return whole;
  const sides = [groups.slice(0, widest + 1), groups.slice(widest + 1)];
  return [
    ...whole,
    ...sides.flatMap((side) => chainedStarts(samples, t, side)),
    ...longWaysRound(linkOf(samples, t, sides[0].flat()), linkOf(samples, t, sides[1].flat())),
  ];
}
