import { range } from 'd3-array';
import { findColumn, levelsOf, numbersOf } from '../../datasets/columns';
import type { Column, Dataset } from '../../datasets/dataset';
import { option, when, type Values } from '../../options/option';
import { COLUMN, wholeNumber } from '../../options/types';
import { InputError } from '../../support/errors';
import { bounds, percentile } from '../../support/numbers';
import { byName, listed, formatTrimmed } from '../../support/words';

export const CLASS_OPTIONS = {
  labels: option(COLUMN, {
    help: 'the classes, for --supervised and for accuracy with --folds',
    control: { label: 'Classes' },
  }),
  bins: option(wholeNumber(2, 20), {
    help: 'cut numeric labels into this many classes of equal size',
    appliesTo: [
      when('--labels', ({ settings }: { settings: { labels?: string } }) => settings.labels !== undefined),
    ],
  }),
};

/** A column of numbers with many values is cut into groups; one with a few is taken as classes. */
export const defaultBins = (column: Column | undefined): number | undefined =>
  column?.values && levelsOf(column) > 6 ? 3 : undefined;

export interface Classes {
  names: string[];
  /** Each specimen's place in `names`. */
  of: number[];
}

/** Groups of about equal size. Equal values stay together. */
function binned(values: Float64Array, bins: number): Classes {
  const edges = range(1, bins).map((k) => percentile(values, k / bins));
  const binOf = Array.from(values, (value) => edges.filter((edge) => value > edge).length);
  const used = [...new Set(binOf)].toSorted((a, b) => a - b);
  const names = used.map((bin) => {
    const [low, high] = bounds(values.filter((_, i) => binOf[i] === bin)).map((value) =>
      formatTrimmed(value, 3),
    );
    return low === high ? low : `${low} to ${high}`;
  });
  return { names, of: binOf.map((bin) => used.indexOf(bin)) };
}

export function classesByName(text: string[]): Classes {
  const names = [...new Set(text)].toSorted(byName);
  const places = new Map(names.map((name, k) => [name, k]));
  return { names, of: text.map((name) => places.get(name) ?? -1) };
}

export function classesOf(dataset: Dataset, { labels, bins }: Values<typeof CLASS_OPTIONS>): Classes {
  if (labels === undefined) throw new InputError('Supervision and classification need a column of labels.');
  const column = findColumn(dataset, labels);
  const classes = bins === undefined ? classesByName(column.text) : binned(numbersOf(dataset, labels), bins);
  if (classes.names.length < 2)
    throw new InputError(`Column ${labels} has only one class, so there is nothing to tell apart.`);

  const sizes = classes.names.map(() => 0);
  for (const k of classes.of) sizes[k]++;
  const lone = classes.names.filter((_, k) => sizes[k] < 2);
  if (lone.length > 0) {
    const remedy = column.values
      ? `Bin it into ${bins ? 'fewer' : 'a few'} groups`
      : 'Merge or drop such classes';
    throw new InputError(
      `In column ${labels}, ${lone.length === 1 ? 'class' : 'classes'} ${listed(lone, 4)} ${lone.length === 1 ? 'has' : 'have'} one member, which has no neighbour of its own class. ${remedy}.`,
    );
  }
  return classes;
}
