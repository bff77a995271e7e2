import { useMemo } from 'react';
import { fit } from '../../analysis/fitting/fit';
import { embedOne } from '../../analysis/samples/embedding';
import { openingChoices } from '../../analysis/settings/opening';
import { requestOf, type Request } from '../../analysis/settings/request';
import type { Choices, Settings } from '../../analysis/settings/settings';
import type { Dataset } from '../../datasets/dataset';
import type { Colouring } from '../../figures/colouring';
import { curveAt, rangeOf, type Curve } from '../../regression/curves/curve';
import { pathBetween, type Mark } from '../scenes/picture';

export const requestFor = (dataset: Dataset, settings: Choices = {}): Request =>
  requestOf(dataset, 'fit', { ...openingChoices(dataset), ...settings });

/** The same fit as the workspace's, on the main thread: a lesson's data is small enough to fit within a frame. */
export const useFit = (dataset: Dataset, model: Settings['model'] = 'geodesic') =>
  useMemo(() => fit(requestFor(dataset, { model })), [dataset, model]);

/** The samples as marks, each with its residual to `curve` if one is given. */
export function sampleMarks(dataset: Dataset, colouring: Colouring, curve?: Curve): Mark[] {
  const request = requestFor(dataset);
  const r = dataset.covariates[0].values ?? [];
  const [low, high] = curve ? rangeOf(curve) : [0, 1];
  return dataset.ids.map((id, i) => {
    const point = embedOne(request, i);
    return {
      id,
      point,
      time: curve ? (r[i] - low) / (high - low) : 1,
      colour: colouring.ofId(id),
      residual: curve && pathBetween(point, curveAt(curve, r[i])),
    };
  });
}
