import { repeatsWarning } from '../datasets/subjects';
import { subset } from '../geometry/samples';
import { trainingRows } from '../inference/folds';
import { classify } from '../inference/neighbours';
import { METHODS, projectAll } from '../reduction/methods';
import { InputError, within } from '../support/errors';
import { total } from '../support/numbers';
import { classesOf } from './classes';
import { reduceBy } from './reduce';
import { usableReplicates } from './replicates';
import { designFor, embed, foldsFor } from './request';
import type { StudyOf } from './study';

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

/** Nearest-neighbour accuracy on held-out samples. The reduction, if there is one, is refitted in every fold. */
export const classification: StudyOf<{ predicted: number[]; converged: boolean }, ClassificationResult> = (
  request,
) => {
  const { settings } = request;
  const embedded = embed(request, [settings.labels]);
  const { dataset, samples } = embedded;
  const classes = classesOf(dataset, settings);
  const design = designFor(embedded, settings, classes.of);
  const folds = foldsFor(dataset, settings, design);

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
        const reduction =
          settings.to === undefined ? undefined : reduceBy(settings, subset(samples, training), known);
        const seen = (rows: number[]) =>
          reduction
            ? projectAll(
                reduction,
                subset(samples, rows),
                rows.map((i) => dataset.ids[i]),
              )
            : subset(samples, rows);
        const curved = !reduction || METHODS[reduction.method].curved;
        const predicted = classify(seen(training), known, seen(folds[fold]), settings.neighbours, curved);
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
          ...repeatsWarning(dataset, settings.subject),
          ...usableReplicates(parts, 'folds').warnings,
        ],
      };
    },
  };
};
