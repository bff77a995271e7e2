import { subset } from '../../geometry/samples';
import { trainingRows } from '../../inference/folds';
import { classifyNearest } from '../../inference/neighbours';
import { option, when, type Values } from '../../options/option';
import { FLAG, wholeNumber } from '../../options/types';
import { METHODS, projectAll } from '../../reduction/methods';
import { repeatsWarning } from '../../screening/subjects';
import { InputError, within } from '../../support/errors';
import { total } from '../../support/numbers';
import { listed } from '../../support/words';
import { REDUCE_OPTIONS, reduceBy, reduces } from '../fitting/reduce';
import { classesOf } from '../samples/classes';
import { embed } from '../samples/embedding';
import type { RequestFor } from '../samples/request';
import { FOLD_OPTIONS, foldsFor, SAMPLING_OPTIONS, samplingDesignOf } from '../samples/sampling';
import { usableReplicates } from './replicates';
import { defineStudy, type Plan } from './study';

export interface ClassificationResult {
  classes: string[];
  /** Counts: a row for each true class, a column for each predicted one. */
  confusion: number[][];
  accuracy: number;
  /** The accuracy of always guessing the largest class. */
  chance: number;
  folds: number;
  warnings: string[];
}

interface Asked {
  labels: string | undefined;
  classify: boolean | undefined;
  folds: unknown;
}

const isAsked = ({ labels, classify, folds }: Asked): boolean =>
  labels !== undefined && (classify ?? folds !== undefined);

const OPTIONS = {
  ...REDUCE_OPTIONS,
  ...SAMPLING_OPTIONS,
  ...FOLD_OPTIONS,
  classify: option(FLAG, {
    help: 'cross-validate a classifier of --labels, by default with five folds',
    appliesTo: [when('--labels', ({ settings }: { settings: Asked }) => settings.labels !== undefined)],
  }),
  neighbours: option(wholeNumber(1, 1000), {
    default: 1,
    help: 'how many neighbours vote',
    appliesTo: [when('--labels with --folds', ({ settings }: { settings: Asked }) => isAsked(settings))],
    control: { label: 'Neighbours that vote', slider: { min: 1, max: 15, step: 1 } },
  }),
};

function planClassification(
  request: RequestFor<Values<typeof OPTIONS>>,
): Plan<{ predicted: number[]; converged: boolean }, ClassificationResult> {
  const { settings } = request;
  const embedded = embed(request, [settings.labels]);
  const { dataset, samples } = embedded;
  const classes = classesOf(dataset, settings);
  const design = samplingDesignOf(embedded, settings, classes.of);
  const folds = foldsFor(dataset, settings, design);
  // A class that lies wholly in one fold is absent from that fold's training samples, so none of it can be right.
  const unseen = classes.names.filter(
    (_, k) => folds.filter((rows) => rows.some((i) => classes.of[i] === k)).length === 1,
  );
  if (unseen.length === classes.names.length) {
    const column =
      typeof settings.folds === 'string' && settings.folds !== 'loo' ? settings.folds : settings.subject;
    throw new InputError(
      `Holding out ${column === undefined ? 'these folds' : `by ${column}`} holds out each class of ${settings.labels} whole, so no sample could be classified rightly. Choose other folds.`,
    );
  }

  return {
    count: folds.length,
    part: (fold) =>
      within(`With fold ${fold + 1} of ${folds.length} held out`, () => {
        const training = trainingRows(design, folds[fold]);
        if (settings.neighbours > training.length) {
          throw new InputError(
            `${settings.neighbours} neighbours are more than the ${training.length} samples left to vote.`,
          );
        }
        const known = training.map((i) => classes.of[i]);
        const reduction = reduces(settings)
          ? reduceBy(settings, subset(samples, training), known)
          : undefined;
        const reduced = (rows: number[]) =>
          reduction
            ? projectAll(
                reduction,
                subset(samples, rows),
                rows.map((i) => dataset.ids[i]),
              )
            : subset(samples, rows);
        const curved = !reduction || METHODS[reduction.method].curved;
        const predicted = classifyNearest(reduced(folds[fold]), {
          training: reduced(training),
          classes: known,
          neighbours: settings.neighbours,
          curved,
        });
        return { predicted, converged: reduction?.converged ?? true };
      }),
    combine(parts) {
      const confusion = classes.names.map(() => classes.names.map(() => 0));
      folds.forEach((rows, fold) =>
        rows.forEach((i, k) => confusion[classes.of[i]][parts[fold].predicted[k]]++),
      );
      return {
        classes: classes.names,
        confusion,
        accuracy: total(confusion.map((row, k) => row[k])) / samples.count,
        chance: Math.max(...confusion.map(total)) / samples.count,
        folds: folds.length,
        warnings: [
          ...embedded.warnings,
          ...(unseen.length > 0
            ? [`Held out whole, so never classified rightly: ${listed(unseen)}. Choose other folds.`]
            : []),
          ...repeatsWarning(dataset, settings.subject),
          ...usableReplicates(parts, 'folds').warnings,
        ],
      };
    },
  };
}

/** Nearest-neighbour accuracy on held-out samples. The reduction, if there is one, is refitted in every fold. */
export const classification = defineStudy({
  mode: 'reduce',
  activity: 'Classifying',
  isAsked,
  askWith: { classify: true },
  options: OPTIONS,
  plan: planClassification,
});
