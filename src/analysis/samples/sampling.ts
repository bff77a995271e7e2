import * as z from 'zod/mini';
import { range } from 'd3-array';
import { findColumn } from '../../datasets/columns';
import type { Dataset } from '../../datasets/dataset';
import { subset } from '../../geometry/samples';
import { subjectDesign, windowDesign, type SamplingDesign } from '../../inference/design';
import { foldsByColumn, kFolds, leaveOneOut, type Folds } from '../../inference/folds';
import { option, when, type Values } from '../../options/option';
import { choice, COLUMN, wholeNumber } from '../../options/types';
import { InputError } from '../../support/errors';
import type { Numbers } from '../../support/numbers';
import { listed } from '../../support/words';
import type { Embedded } from './embedding';
import type { Mode, RequestFor } from './request';

export const SEED_OPTIONS = {
  seed: option(wholeNumber(0, 2 ** 31 - 1), {
    default: 1,
    help: 'the same seed gives the same output',
    control: { label: 'Seed', hint: 'For folds, tests and resamples.', advanced: true },
  }),
};

/** How rows belong together, for whatever holds them out, shuffles or resamples them. */
export const SAMPLING_OPTIONS = {
  subject: option(COLUMN, {
    help: 'rows of one subject stay together in every test; by default a column that looks like subjects',
    control: { label: 'Repeated subjects' },
  }),
  leak: option(choice({ overlap: 'Overlapping windows', interleave: 'Interleaved folds' }), {
    help: 'let held-out frames into training, to see how it flatters the error',
    appliesTo: [
      when('windows of a recording', ({ dataset }: RequestFor<unknown>) => dataset.clips?.windowed === true),
    ],
  }),
  ...SEED_OPTIONS,
};

export const FOLD_OPTIONS = {
  folds: option<number | string>(
    {
      kind: 'other',
      schema: z.union(
        [wholeNumber(2, 20_000).schema, z.string()],
        'a whole number from 2 up, loo, or a column',
      ),
      placeholder: 'k|loo|column',
      fromText: (text) => (/^-?[\d.]+$/.test(text) ? Number(text) : text),
    },
    {
      help: 'cross-validate with these folds',
      appliesTo: [
        when(
          'a fit, or a reduction with --labels',
          ({ mode, settings }: { mode: Mode; settings: { labels?: string } }) =>
            mode === 'fit' || settings.labels !== undefined,
        ),
      ],
    },
  ),
};

/** How some rows, by default all, belong together. `r` has a value for each of those rows. */
export function samplingDesignOf(
  { dataset, samples }: Embedded,
  { subject, leak }: Values<typeof SAMPLING_OPTIONS>,
  r: Numbers,
  rows?: readonly number[],
): SamplingDesign {
  const { clips, ids, count } = dataset;
  const chosen = rows ?? range(count);
  if (clips?.windowed && clips.footage.length === 1) {
    return windowDesign({
      starts: chosen.map((i) => clips.spans[i].start),
      frames: clips.spans[0].frames,
      leak,
    });
  }
  // Windows of one recording are one subject. So are the copies of a row that a resample repeats. A row with
  // no subject is its own.
  const subjectOf =
    subject === undefined
      ? clips?.windowed
        ? clips.spans.map(({ source }) => String(source))
        : ids
      : findColumn(dataset, subject).text;
  return subjectDesign(
    rows ? subset(samples, rows) : samples,
    r,
    chosen.map((i) => subjectOf[i] || `\n${ids[i]}`),
  );
}

/** The folds that the settings ask for: by default five, or one for each subject if there are fewer. */
export function foldsFor(
  dataset: Dataset,
  { folds, seed }: Values<typeof FOLD_OPTIONS & typeof SEED_OPTIONS>,
  design: SamplingDesign,
): Folds {
  if (folds === 'loo') return leaveOneOut(design);
  if (typeof folds !== 'string') return kFolds(design, folds ?? Math.min(5, design.subjects.length), seed);
  const { name, text } = findColumn(dataset, folds);
  const lacking = dataset.ids.filter((_, i) => text[i] === '');
  if (lacking.length > 0) throw new InputError(`Column ${name} gives no fold for ${listed(lacking)}.`);
  return foldsByColumn(design, name, text);
}
