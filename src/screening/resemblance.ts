import { range, rank } from 'd3-array';
import { levelsOf } from '../datasets/columns';
import type { Column, Dataset } from '../datasets/dataset';
import { SIZE_COLUMNS } from '../datasets/sizes';
import { GrowingBasis, spanOf } from '../linalg/basis';
import { columns, dot, norm, scaled, tabulate, transpose, wrap, type Matrix } from '../linalg/matrix';
import { projectOut, times, transposeTimes } from '../linalg/products';
import { rotatedTo, typicalShape, unitShape } from '../spaces/procrustes';
import { average, evenIndices } from '../support/numbers';
import { gaussian, seeded } from '../support/random';

// How alike the specimens that share a value are, once the covariates' effects are removed. It looks at a bounded
// part of the data, so its cost does not grow with the data set.

const MOST_ROWS = 240;
const MOST_ROWS_OF_A_SET = 8;
const MOST_LANDMARKS = 40;
const MOST_TERMS = 16;

/** A column with fewer values than this names groups. */
export const FEWEST_SUBJECTS = 8;

/** A column for each specimen that is free of its pose or basis: its aligned shape, or a sketch of its projector. */
function featuresOf({ kind, rows, dimensions, coordinates }: Dataset, chosen: number[]): Matrix {
  const kept = evenIndices(rows, MOST_LANDMARKS);
  const shown = Math.min(dimensions, MOST_LANDMARKS / 2);
  const specimens = chosen.map((i) =>
    tabulate(kept.length, shown, (k, axis) => coordinates[(i * rows + kept[k]) * dimensions + axis]),
  );
  let features: Matrix[];
  if (kind === 'landmarks') {
    const shapes = specimens.map(unitShape);
    const typical = typicalShape(shapes.length, (i) => shapes[i]);
    features = shapes.map((shape) => rotatedTo(shape, typical));
  } else {
    const probes = tabulate(kept.length, 3, gaussian(seeded(1)));
    features = specimens.map(spanOf).map((basis) => times(basis, transposeTimes(basis, probes)));
  }
  return tabulate(features[0].data.length, features.length, (k, i) => features[i].data[k]);
}

/** A cubic in the ranks follows any smooth trend well enough. A missing value takes the middle rank. */
function trendTerms(values: number[]): number[][] {
  const ranks = Array.from(rank(values), (place) => place / values.length);
  const middle = average(ranks.filter(Number.isFinite));
  return [1, 2, 3].map((power) => ranks.map((place) => (place - middle || 0) ** power));
}

const isTime = ({ name }: Column): boolean => /^(age|time|day|week|month|year|r|t)s?(\b|_)/i.test(name);

/** The terms of the model, the most needed first: a trend along time, each small group, then the other numbers. */
function termsOf({ covariates }: Dataset, chosen: number[], tested: string[]): number[][] {
  const others = covariates.filter(({ name, text }) => text !== tested && !SIZE_COLUMNS.includes(name));
  const numbers = others.filter(({ values }) => values).toSorted((a, b) => +isTime(b) - +isTime(a));
  const [first = [], ...rest] = numbers
    .slice(0, MOST_TERMS)
    .map(({ values = [] }) => trendTerms(chosen.map((i) => values[i])));
  const groups = others
    .filter((column) => !column.values && levelsOf(column) < FEWEST_SUBJECTS)
    .flatMap(({ text }) =>
      [...new Set(chosen.map((i) => text[i]))].map((level) => chosen.map((i) => +(text[i] === level))),
    );
  return [...first, ...groups, ...range(3).flatMap((power) => rest.map((terms) => terms[power]))];
}

/** Whole sets from across the data, those that repeat first. */
function sampled(sets: number[][]): number[][] {
  const repeating = sets
    .filter((set) => set.length > 1)
    .map((set) => evenIndices(set.length, MOST_ROWS_OF_A_SET).map((k) => set[k]));
  const most = MOST_ROWS / average(repeating.map((set) => set.length));
  const chosen = evenIndices(repeating.length, most).map((k) => repeating[k]);
  const single = sets.filter((set) => set.length === 1);
  const room = MOST_ROWS - chosen.flat().length;
  return [...chosen, ...(room > 1 ? evenIndices(single.length, room).map((k) => single[k]) : [])];
}

export interface Resemblance {
  /** The mean correlation of two residuals in one set: near 0 by chance, and 1 for copies. */
  correlation: number;
  /** How many standard errors that lies above chance. */
  z: number;
}

/**
 * `sets` are the rows that share each value of `column`. A column that may be a measurement has its own smooth trend
 * removed too, so that ties in it count for nothing.
 */
export function resemblanceOf(
  dataset: Dataset,
  { text, values }: Column,
  sets: number[][],
  mayBeMeasured: boolean,
): Resemblance {
  const chosenSets = sampled(sets);
  const chosen = chosenSets.flat();
  const count = chosen.length;
  // Most terms are constant within a subject, so too many would leave no difference between subjects to see.
  const capacity = 1 + Math.min(MOST_TERMS, Math.floor(count / 3), Math.max(5, chosenSets.length >> 1));
  const model = new GrowingBasis(count, capacity, false);
  const terms = [
    chosen.map(() => 1),
    ...(values && mayBeMeasured ? trendTerms(chosen.map((i) => values[i])) : []),
    ...termsOf(dataset, chosen, text),
  ];
  for (const term of terms) model.add(wrap(count, 1, Float64Array.from(term)), 1e-6);

  const residuals = transpose(projectOut(model.matrix, transpose(featuresOf(dataset, chosen))));
  // Directions alone, so that no outlier decides.
  const directions = range(count).map((i) => {
    const residual = columns(residuals, i, 1);
    return scaled(residual, norm(residual) > 1e-9 ? 1 / norm(residual) : 0).data;
  });
  const loadings = transpose(model.matrix);
  const hat = (i: number, j: number) => dot(columns(loadings, i, 1).data, columns(loadings, j, 1).data);
  const freedom = range(count).map((i) => Math.max(1e-9, 1 - hat(i, i)));
  const setOf = chosenSets.flatMap((set, k) => set.map(() => k));

  // Removing the model correlates two independent residuals by −Hᵢⱼ/√((1 − Hᵢᵢ)(1 − Hⱼⱼ)).
  let [pairs, observed, byChance, squares] = [0, 0, 0, 0];
  for (let i = 0; i < count; i++) {
    for (let j = 0; j < i; j++) {
      const cosine = dot(directions[i], directions[j]);
      if (setOf[i] !== setOf[j]) {
        squares += cosine ** 2;
        continue;
      }
      pairs++;
      observed += cosine;
      byChance -= hat(i, j) / Math.sqrt(freedom[i] * freedom[j]);
    }
  }
  const variance = (pairs * squares) / ((count * (count - 1)) / 2 - pairs);
  return variance > 0
    ? {
        correlation: (observed - byChance) / (pairs - byChance),
        z: (observed - byChance) / Math.sqrt(variance),
      }
    : { correlation: 0, z: 0 };
}
