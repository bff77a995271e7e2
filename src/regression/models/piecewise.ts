import { pairs } from 'd3-array';
import { reparametrize } from '../../geometry/geodesic';
import { InputError } from '../../support/errors';
import { indicesWhere, pick, total } from '../../support/numbers';
import { counted, formatTrimmed } from '../../support/words';
import { timeOf } from '../curves/curve';
import { normalizeCovariate } from '../solvers/problem';
import { SOLVER_OPTIONS, SOLVERS, type SolverName } from '../solvers/solvers';
import { BREAK_OPTIONS, breaksPhrase, resolveBreaks } from './breaks';
import { fitGeodesic } from './geodesic';
import { curveModel, subsetCurveData, type CurveData, type CurveFit, type FitContext } from './model';

export interface Span {
  from: number;
  to: number;
  members: number[];
}

/** Cuts the covariate's range at the breaks. A sample at a break belongs to the span on its right. */
export function spansOf(r: Float64Array, breaks: readonly number[]): Span[] {
  const { from: low, to: high } = normalizeCovariate(r);
  const outside = breaks.find((at) => at <= low || at > high);
  if (outside !== undefined) {
    throw new InputError(
      `The break at ${formatTrimmed(outside)} leaves a piece with no samples: they run from ${formatTrimmed(low)} to ${formatTrimmed(high)}.`,
    );
  }
  const edges = [low, ...breaks.toSorted((a, b) => a - b), high];
  return pairs(edges).map(([from, to], k) => {
    const members = indicesWhere(r.length, (i) => r[i] >= from && (r[i] < to || k === breaks.length));
    const distinct = new Set(pick(r, members)).size;
    if (distinct < 2) {
      throw new InputError(
        `The piece from ${formatTrimmed(from)} to ${formatTrimmed(to)} holds ${counted(distinct, 'distinct value')} of the ` +
          'covariate, and a geodesic needs two. Move or remove a break.',
      );
    }
    return { from, to, members };
  });
}

/** An independent geodesic between each two breaks. */
export function fitPiecewise(
  data: CurveData,
  breaks: number[],
  solver: SolverName,
  context: FitContext,
): CurveFit {
  const spans = spansOf(data.r, breaks);
  const fits = spans.map(({ members }) => fitGeodesic(subsetCurveData(data, members), { solver }, context));
  const pieces = spans.map(({ from, to }, k) => {
    const [piece] = fits[k].curve.pieces;
    return { from, to, path: reparametrize(piece.path, timeOf(piece, from), timeOf(piece, to)) };
  });
  return {
    curve: { pieces },
    cost: total(fits.map((fit) => fit.cost)),
    iterations: total(fits.map((fit) => fit.iterations)),
    converged: fits.every((fit) => fit.converged),
  };
}

export const piecewise = curveModel({
  order: 4,
  bends: true,
  label: 'Piecewise',
  about: 'A separate geodesic between each two breaks.',
  options: { ...SOLVER_OPTIONS, ...BREAK_OPTIONS },
  fitCurve(data, settings, context) {
    // Both solvers reach the same minimum, so the many fits that choose the breaks use the quick one.
    const chosen = resolveBreaks(data, settings, context, (part, breaks, quiet) =>
      fitPiecewise(part, breaks, 'newton', quiet),
    );
    return { ...fitPiecewise(data, chosen.breaks, settings.solver, context), ...chosen };
  },
  phrase: (settings, found) =>
    `separate geodesics between breaks ${breaksPhrase(settings, found)}, using ${SOLVERS[settings.solver].phrase}`,
});
