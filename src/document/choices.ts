import { runningValues } from '../analysis/fitting/regression';
import { grassmannianOf } from '../analysis/samples/embedding';
import type { Mode } from '../analysis/samples/request';
import { suitedTo } from '../analysis/settings/opening';
import { applies, requestOf, type Request } from '../analysis/settings/request';
import { DEFAULT_SETTINGS, type Choices } from '../analysis/settings/settings';
import type { Dataset } from '../datasets/dataset';
import type { ImportOptions } from '../formats/options';
import { methodsFor, targetRange, type MethodName } from '../reduction/methods';
import { withAnotherBreak } from '../regression/models/breaks';
import type { LabDocument, Source } from './document';

type Asked = Pick<LabDocument, 'mode' | 'settings' | 'reduceFirst'>;

/** The m to reduce to: the user's where it is in range, and otherwise one with a few dimensions to look at. */
export function targetOf(request: Request, method: MethodName, to: number | undefined): number {
  const grassmannian = grassmannianOf(request);
  const [least, most] = targetRange(method, grassmannian);
  const few =
    method === 'pca'
      ? Math.min(10, request.dataset.count - 1)
      : grassmannian.p + (request.settings.space === 'subspace' ? 2 : 3);
  return Math.max(least, Math.min(most, to ?? few));
}

/** The mode to open data in: the preferred one, unless the data cannot be reduced or has nothing to be fitted along. */
export function openingMode(dataset: Dataset, settings: Choices, preferred: Mode): Mode {
  const { p, n } = grassmannianOf(requestOf(dataset, preferred, settings));
  return n - p < 2 ? 'fit' : settings.by === undefined ? 'reduce' : preferred;
}

/** What a document asks of its data, with a value for what the workspace chooses until the user does. */
export function choicesOf({ mode, settings, reduceFirst }: Asked, dataset: Dataset): Choices {
  const choices = suitedTo(dataset, settings);
  const request = requestOf(dataset, mode, choices);
  const method =
    methodsFor(grassmannianOf(request).complex).find((name) => name === choices.method) ??
    DEFAULT_SETTINGS.method;
  // Choosing breaks by cross-validation is too slow for a drag, so there is one in the middle at first.
  const values = choices.breaks === undefined && applies('breaks', request) && runningValues(request);
  return {
    ...choices,
    to: mode === 'reduce' || reduceFirst ? targetOf(request, method, choices.to) : undefined,
    method,
    supervised: mode === 'reduce' && choices.supervised,
    breaks: values ? withAnotherBreak(values.r, []) : choices.breaks,
    // Clips are slow to fit, so they are compared by the three models of the paper's Table 1.
    models: choices.models ?? (dataset.clips && ['pairwise', 'geodesic', 'piecewise']),
  };
}

/** How to read new specimens as the fitted ones were read. */
export const newcomerOptions = ({ clips, dimensions, kind }: Dataset, source: Source): ImportOptions => ({
  ...(source.kind === 'own' && source.reading),
  clips: kind === 'clips',
  whole: true,
  window: clips?.windowed ? clips.spans[0].frames : undefined,
  dimensions: kind === 'landmarks' ? (dimensions as 2 | 3) : undefined,
});
