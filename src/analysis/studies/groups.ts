import { findColumn } from '../../datasets/columns';
import { transportTo } from '../../geometry/geodesic';
import { inner, norm, type Matrix } from '../../linalg/matrix';
import type { Values } from '../../options/option';
import { curveAt, curveVelocity, speedOf, type Curve } from '../../regression/curves/curve';
import { sliceAlong } from '../../regression/curves/fitted';
import { covariateNamed, rangesOf } from '../../regression/design/design';
import { columnsOf, type Term } from '../../regression/design/formula';
import { MODELS } from '../../regression/models/models';
import { within } from '../../support/errors';
import { average, clamp, indicesWhere } from '../../support/numbers';
import { fitterFor, geodesicSettings, REGRESSION_OPTIONS, regressionData } from '../fitting/regression';
import { fitSize, sliceSize, type SizeFit } from '../fitting/size';
import { heldAmong, HOLD_OPTIONS } from '../fitting/terms';
import type { RequestFor } from '../samples/request';
import { pairsAmong } from './means';
import { defineStudy, single } from './study';
import { DEFAULT_PERMUTATIONS, TEST_OPTIONS, testing, type TestRequest } from './testing';

export interface GroupTrends {
  groups: { name: string; count: number; curve: Curve; size: SizeFit | undefined; speed: number }[];
  /** For each two groups, in radians, once both velocities are carried to the middle of the common trend. */
  angles: { first: string; second: string; angle: number | null }[];
}

export interface GroupTest {
  /** For any difference between the curves, in place or in velocity; and for the velocities alone. */
  curvesP: number;
  velocitiesP: number;
  tried: number;
  warnings: string[];
}

const TREND_OPTIONS = { ...REGRESSION_OPTIONS, ...HOLD_OPTIONS };

const angleBetween = (a: Matrix, b: Matrix): number | null =>
  norm(a) * norm(b) > 0 ? Math.acos(clamp(inner(a, b) / (norm(a) * norm(b)), -1, 1)) : null;

/** With several terms, which then include the groups, each one's curve is a slice. Otherwise each is fitted by itself. */
function fitEachGroup(request: RequestFor<Values<typeof TREND_OPTIONS>>): GroupTrends {
  const given = request.settings;
  const settings = MODELS[given.model].takesTerms ? given : geodesicSettings(given, given.solver);
  const data = regressionData(request);
  const column = findColumn(data.dataset, given.groups ?? '').name;
  const { values, levels = [] } = covariateNamed(data.covariates, column);
  const whole = fitterFor(data, settings)();
  const inModel = columnsOf(data.terms).includes(column);
  const held = heldAmong(rangesOf(data.terms, data.covariates).slice(1), given.hold);
  const wholeSize = inModel ? fitSize(data, { ...settings, df: whole.df ?? settings.df }) : undefined;

  const groups = levels.map((name, k) =>
    within(`Group ${name}`, () => {
      const rows = indicesWhere(values.length, (i) => values[i] === k);
      const atLevel = { ...held, [column]: name };
      const curve = inModel
        ? sliceAlong(whole.model, data.by, atLevel)
        : fitterFor(data, settings, rows)().curve;
      const size = inModel ? sliceSize(wholeSize, data.by, atLevel) : fitSize(data, settings, rows);
      return { name, count: rows.length, curve, size, speed: speedOf(curve) };
    }),
  );
  const middle = average(data.r);
  const velocities = groups.map(({ curve }) =>
    transportTo(curveAt(curve, middle), curveAt(whole.curve, middle), curveVelocity(curve, middle)),
  );
  const angles = pairsAmong(groups.length).map(([a, b]) => ({
    first: levels[a],
    second: levels[b],
    angle: angleBetween(velocities[a], velocities[b]),
  }));
  return { groups, angles };
}

export const groupTrends = defineStudy({
  mode: 'fit',
  activity: 'Fitting each group',
  options: TREND_OPTIONS,
  isAsked: ({ groups }) => groups !== undefined,
  plan: (request) => single(() => fitEachGroup(request)),
});

/** The curves differ if any term with the groups has an effect, and the velocities if their interaction does. */
function testGroups(request: TestRequest): GroupTest {
  const { data, terms, columnsFor, nullModel, withoutTerm, pOf, tried, warnings } = testing(request);
  const column = findColumn(data.dataset, request.settings.groups ?? '').name;
  const uses = (term: Term, name: string) => columnsOf([term]).includes(name);
  const grouped = terms.filter((term) => uses(term, column));
  const [interaction] = grouped.filter((term) => uses(term, data.by)).toSorted((a, b) => a.length - b.length);
  return {
    curvesP: pOf(nullModel(columnsFor(terms.filter((term) => !uses(term, column))), columnsFor(grouped))),
    velocitiesP: pOf(withoutTerm(interaction)),
    tried,
    warnings: warnings(),
  };
}

export const groupTest = defineStudy({
  mode: 'fit',
  activity: 'Testing the groups',
  isAsked: ({ groups, permutations }) => groups !== undefined && permutations > 0,
  askWith: { permutations: DEFAULT_PERMUTATIONS },
  options: TEST_OPTIONS,
  plan: (request) => single(() => testGroups(request)),
});
