import { runningValues } from '../../analysis/fitting/regression';
import { grassmannianOf } from '../../analysis/samples/embedding';
import { requestOf, type Request } from '../../analysis/settings/request';
import type { Choices } from '../../analysis/settings/settings';
import { DEFAULT_PERMUTATIONS } from '../../analysis/studies/testing';
import type { Dataset } from '../../datasets/dataset';
import { choicesOf } from '../../document/choices';
import type { LabDocument, Source, Work } from '../../document/document';
import type { Options } from '../../options/option';
import { pickValues, sameValue } from '../../options/values';
import { MODELS } from '../../regression/models/models';

/** A request, with the identity of its data and the samples to place on its curve. */
export interface WorkRequest extends Request {
  /** The same object for as long as the data is the same, edits apart. */
  source: Source;
  /** The data set before the document's edits. */
  unedited: Dataset;
  placed: Dataset | undefined;
}

/** Up to this many coordinates, refitting thousands of times takes a few seconds at most. */
const QUICK_NUMBERS = 100_000;

/** Asks for the studies that are quick on this data, unless the user has said otherwise. */
function quickStudies(request: Request): Choices {
  const { dataset, settings } = request;
  const { model, solver, breaks, groups, folds } = settings;
  const few = !dataset.clips && dataset.coordinates.length <= QUICK_NUMBERS;
  const small = dataset.clips
    ? settings.states <= 2 && dataset.count <= 200
    : few && grassmannianOf(request).p <= 3;
  const quickModel =
    solver === 'newton' &&
    (MODELS[model].takesTerms === true || ('breaks' in MODELS[model].options && Array.isArray(breaks)));
  const tested = (small && quickModel) || groups !== undefined;
  const isCategory = runningValues(request)?.levels !== undefined;
  return {
    permutations: settings.permutations || (tested ? DEFAULT_PERMUTATIONS : 0),
    ...(isCategory && { bootstrap: 0, compare: false }),
    validate:
      !isCategory &&
      (settings.validate ??
        (small || folds !== undefined || (dataset.clips !== undefined && dataset.count <= 100))),
    sequence:
      settings.sequence ??
      (request.mode === 'reduce' && settings.method !== 'pca' && few && dataset.count <= 1000),
    classify: settings.classify ?? true,
  };
}

/** What the workspace asks of the workers for a document. `dataset` is its data with its edits. */
export function workRequestOf(
  { document, dataset: unedited, placed }: Work<Omit<LabDocument, 'view'>>,
  dataset: Dataset,
): WorkRequest {
  const { mode, source } = document;
  const choices = choicesOf(document, dataset);
  const quick = quickStudies(requestOf(dataset, mode, choices));
  return { ...requestOf(dataset, mode, { ...choices, ...quick }), source, unedited, placed };
}

/** Whether two requests agree in their data and in the settings of some options. */
export const agreeOn = (options: Options, a: Request, b: Request): boolean =>
  a.dataset === b.dataset && sameValue(pickValues(options, a.settings), pickValues(options, b.settings));
