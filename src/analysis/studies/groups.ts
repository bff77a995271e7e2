import { cross, range, shuffler } from 'd3-array';
import { findColumn } from '../../datasets/columns';
import { transportTo } from '../../geometry/geodesic';
import { permutationP } from '../../inference/permutation';
import { inner, norm, plus, scaled, type Matrix } from '../../linalg/matrix';
import type { Values } from '../../options/option';
import { curveAt, curveVelocity, speedOf, type Curve } from '../../regression/curves/curve';
import { MODEL_OPTIONS } from '../../regression/models/models';
import { roundingError } from '../../regression/solvers/problem';
import { repeatsWarning } from '../../screening/subjects';
import { attempt, InputError, within } from '../../support/errors';
import { average, clamp, indicesWhere, pick, total } from '../../support/numbers';
import { seeded } from '../../support/random';
import { fitterFor, GEODESIC_OPTIONS, geodesicSettings, regressionData } from '../fitting/regression';
import { fitSize, type SizeFit } from '../fitting/size';
import { MOST_GROUPS } from '../fitting/terms';
import { classesByName } from '../samples/classes';
import type { RequestFor } from '../samples/request';
import { samplingDesignOf } from '../samples/sampling';
import { DEFAULT_PERMUTATIONS, PERMUTATION_OPTIONS } from './permutation';
import { usableReplicates } from './replicates';
import { defineStudy, single, type Plan } from './study';

export interface GroupTrends {
  groups: { name: string; count: number; curve: Curve; size: SizeFit | undefined; speed: number }[];
  /** For each two groups, in radians, once both velocities are carried to the middle of the common data. */
  angles: { first: string; second: string; angle: number | null }[];
}

export interface GroupTest {
  /** For any difference between the curves, in place or in velocity; and for the velocities alone. */
  curvesP: number;
  velocitiesP: number;
  tried: number;
  warnings: string[];
}

const GROUP_OPTIONS = { ...GEODESIC_OPTIONS, solver: MODEL_OPTIONS.solver };

type GroupRequest = RequestFor<Values<typeof GROUP_OPTIONS>>;

function grouping(request: GroupRequest) {
  const settings = geodesicSettings(request.settings, request.settings.solver);
  const data = regressionData(request);
  const column = findColumn(data.dataset, settings.groups ?? '');
  const { names, of } = classesByName(column.text);
  if (names.length < 2 || names.length > MOST_GROUPS) {
    throw new InputError(
      `Column ${column.name} has ${names.length} ${names.length === 1 ? 'value' : 'values'}, and a comparison takes from 2 to ${MOST_GROUPS} groups.`,
    );
  }
  const middle = average(data.r);
  const centre = curveAt(fitterFor(data, settings)().curve, middle);

  /** A geodesic for each group, with its velocity at `centre` for each unit of the covariate. */
  const fitGroups = (groupOf: readonly number[]) =>
    names.map((name, k) =>
      within(`Group ${name}`, () => {
        const rows = indicesWhere(groupOf.length, (i) => groupOf[i] === k);
        const { curve, cost, converged } = fitterFor(data, settings, rows)();

        const r = pick(data.r, rows);
        const mean = average(r);
        const velocity = transportTo(curveAt(curve, middle), centre, curveVelocity(curve, middle));
        return {
          name,
          rows,
          count: rows.length,
          curve,
          cost,
          converged,
          velocity,
          leverage: total(r.map((value) => (value - mean) ** 2)),
        };
      }),
    );
  return { data, settings, of, fitGroups };
}

const angleBetween = (a: Matrix, b: Matrix): number | null =>
  norm(a) * norm(b) > 0 ? Math.acos(clamp(inner(a, b) / (norm(a) * norm(b)), -1, 1)) : null;

function fitEachGroup(request: GroupRequest): GroupTrends {
  const { data, settings, of, fitGroups } = grouping(request);
  const fits = fitGroups(of);
  const couples = cross(range(fits.length), range(fits.length)).filter(([a, b]) => a < b);
  return {
    groups: fits.map(({ name, rows, count, curve }) => ({
      name,
      count,
      curve,
      size: fitSize(data, settings, rows),
      speed: speedOf(curve),
    })),
    angles: couples.map(([a, b]) => ({
      first: fits[a].name,
      second: fits[b].name,
      angle: angleBetween(fits[a].velocity, fits[b].velocity),
    })),
  };
}

export const groupTrends = defineStudy({
  mode: 'fit',
  activity: 'Fitting each group',
  options: GROUP_OPTIONS,
  isAsked: ({ groups }) => groups !== undefined,
  plan: (request) => single(() => fitEachGroup(request)),
});

/** Both fall as the groups differ more: the summed energy, and minus the spread of the velocities. */
type Part = { energy: number; sameness: number; converged: boolean } | undefined;

const TEST_OPTIONS = { ...GROUP_OPTIONS, ...PERMUTATION_OPTIONS };

function planGroupTest(request: RequestFor<Values<typeof TEST_OPTIONS>>): Plan<Part, GroupTest> {
  const { data, settings, of, fitGroups } = grouping(request);
  const { subjects, windows } = samplingDesignOf(data, settings, data.r);
  if (windows)
    throw new InputError('Windows of one recording cannot be shuffled between groups, so there is no test.');
  const mixed = subjects.filter((rows) => rows.some((i) => of[i] !== of[rows[0]]));
  const whole = subjects.filter((rows) => !mixed.includes(rows));

  function measure(groupOf: readonly number[]): NonNullable<Part> {
    const fits = fitGroups(groupOf);
    // A slope is known as well as its group's covariates are spread, and counts by that.
    const weight = total(fits.map(({ leverage }) => leverage));
    const mean = fits
      .map(({ velocity, leverage }) => scaled(velocity, leverage / weight))
      .reduce((a, b) => plus(a, b));
    const spread = total(
      fits.map(({ velocity, leverage }) => leverage * norm(plus(velocity, mean, -1)) ** 2),
    );
    return {
      energy: total(fits.map(({ cost }) => cost)),
      sameness: -spread,
      converged: fits.every((fit) => fit.converged),
    };
  }

  return {
    count: request.settings.permutations,
    part(index) {
      // A subject in one group changes group whole. One seen in several has its own labels shuffled.
      const shuffle = shuffler(seeded(settings.seed, 3, index));
      const dealt = [...of];
      shuffle(whole.map((rows) => of[rows[0]])).forEach((label, k) =>
        whole[k].forEach((i) => (dealt[i] = label)),
      );
      for (const rows of mixed)
        shuffle(rows.map((i) => of[i])).forEach((label, k) => (dealt[rows[k]] = label));
      return attempt(() => measure(dealt));
    },
    combine(parts) {
      const observed = measure(of);
      const { usable, warnings } = usableReplicates(parts, 'shuffles');
      const pOf = (key: 'energy' | 'sameness') =>
        permutationP(
          observed[key],
          usable.map((part) => part[key]),
          roundingError(data.samples),
        );
      return {
        curvesP: pOf('energy'),
        velocitiesP: pOf('sameness'),
        tried: usable.length,
        warnings: [...repeatsWarning(data.dataset, settings.subject), ...warnings],
      };
    },
  };
}

/** How often groups drawn at random differ as much as the real ones. */
export const groupTest = defineStudy({
  mode: 'fit',
  activity: 'Shuffling the groups',
  isAsked: ({ groups, permutations }) => groups !== undefined && permutations > 0,
  askWith: { permutations: DEFAULT_PERMUTATIONS },
  options: TEST_OPTIONS,
  plan: planGroupTest,
});
