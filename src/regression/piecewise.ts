import { pairs } from 'd3-array';
import { retimed } from '../geometry/geodesic';
import { InputError } from '../support/errors';
import { indicesWhere, pick, total } from '../support/numbers';
import { counted, plain } from '../support/words';
import { timeOf } from './curve';
import { fitGeodesic } from './geodesic';
import { clockOf, someOf, type Model } from './problem';

export interface Span {
  from: number;
  to: number;
  members: number[];
}

/** Cuts the covariate's range at the breaks. A sample at a break belongs to the span on its right. */
export function spansOf(r: Float64Array, breaks: readonly number[]): Span[] {
  const { from: low, to: high } = clockOf(r);
  const outside = breaks.find((at) => at <= low || at > high);
  if (outside !== undefined) {
    throw new InputError(
      `The break at ${plain(outside)} leaves a piece with no samples: they run from ${plain(low)} to ${plain(high)}.`,
    );
  }
  const edges = [low, ...breaks.toSorted((a, b) => a - b), high];
  return pairs(edges).map(([from, to], k) => {
    const members = indicesWhere(r.length, (i) => r[i] >= from && (r[i] < to || k === breaks.length));
    const distinct = new Set(pick(r, members)).size;
    if (distinct < 2) {
      throw new InputError(
        `The piece from ${plain(from)} to ${plain(to)} holds ${counted(distinct, 'distinct value')} of the ` +
          'covariate, and a geodesic needs two. Move or remove a break.',
      );
    }
    return { from, to, members };
  });
}

/** An independent geodesic between each two breaks. */
export const fitPiecewise: Model = (data, options) => {
  const spans = spansOf(data.r, options.breaks);
  const fits = spans.map(({ members }) => fitGeodesic(someOf(data, members), options));
  const pieces = spans.map(({ from, to }, k) => {
    const [own] = fits[k].curve.pieces;
    return { from, to, path: retimed(own.path, timeOf(own, from), timeOf(own, to)) };
  });
  return {
    curve: { pieces },
    cost: total(fits.map((fit) => fit.cost)),
    iterations: total(fits.map((fit) => fit.iterations)),
    converged: fits.every((fit) => fit.converged),
  };
};
