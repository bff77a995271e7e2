import type { KeyboardEvent } from 'react';
import { embedOne } from '../../analysis/samples/embedding';
import type { Dataset } from '../../datasets/dataset';
import { withoutSpecimen, withSpecimenAdded, withSpecimenMoved } from '../../datasets/edit';
import { curveAtFraction } from '../../regression/curves/curve';
import { withNoise } from '../../simulation/geodesics';
import { bounds, clamp } from '../../support/numbers';
import { seeded } from '../../support/random';
import { onScale } from '../../support/words';
import { ARROWS } from '../controls/hooks';
import { turned } from '../scenes/axes';
import { keyStep } from '../scenes/Handles';
import type { Editing } from '../scenes/picture';
import { useAnalysis, type Analysis } from '../state/analysis';
import { editDataset, setExcluded, useWork } from '../state/work';
import { select, useView } from '../view/view';

/** Lines and planes that were simulated can be moved. Measured data can only be left out. */
export const isMovable = ({ dataset }: { dataset: Dataset }): boolean =>
  dataset.simulated === true && dataset.kind === 'bases' && dataset.rows <= 3;

const EDITING: Required<Editing> = {
  move: (id, point, gesture) => editDataset((dataset) => withSpecimenMoved(dataset, id, point), gesture),
  add(point, time = useView.getState().time) {
    const { dataset, settings } = useWork.getState().request;
    const [low, high] = bounds(dataset.covariates.find(({ name }) => name === settings.by)?.values ?? [0, 1]);
    // Where every sample has one value, another at that value would be no help.
    const value = high > low ? Number(onScale(low + time * (high - low), high - low)) : low + 1;
    editDataset((data) => withSpecimenAdded(data, point, settings.by ?? '', value));
    select(useWork.getState().edited.ids.at(-1));
  },
};

export const editingOf = ({ request }: Analysis): Editing | undefined =>
  isMovable(request) ? EDITING : undefined;

/** Adds a sample near the curve at the timeline's place, or with no curve near the first sample. */
export function addSample(): void {
  const { analysis } = useAnalysis.getState();
  const { request } = useWork.getState();
  const time = clamp(useView.getState().time, 0, 1);
  const fitted = analysis?.mode === 'fit' && analysis.request.source === request.source;
  const near = fitted ? curveAtFraction(analysis.result.curve, time) : embedOne(request, 0);
  EDITING.add(withNoise(seeded(request.dataset.count, useWork.getState().past.length), near, 0.2), time);
}

export function removeSelected(): void {
  const { selected } = useView.getState();
  const { dataset, settings } = useWork.getState().request;
  if (selected === undefined || dataset.count < 2 || !dataset.ids.includes(selected)) return;
  if (isMovable({ dataset }) && !settings.exclude.includes(selected))
    editDataset((data) => withoutSpecimen(data, selected));
  else setExcluded(selected, true);
  useView.setState({ selected: undefined, hovered: undefined });
}

function turnSample(id: string, way: [number, number], angle: number): void {
  const { request } = useWork.getState();
  EDITING.move(id, turned(embedOne(request, request.dataset.ids.indexOf(id)), way, angle), id);
}

export const STAGE_KEYS =
  'N and P pick the next and previous sample, the arrow keys turn it, and Delete removes it.';

export function onStageKey(event: KeyboardEvent): void {
  if (event.target !== event.currentTarget || event.ctrlKey || event.metaKey || event.altKey) return;
  const { request } = useWork.getState();
  const { ids } = request.dataset;
  const place = ids.indexOf(useView.getState().selected ?? '');
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (key === 'n') select(ids[(place + 1) % ids.length]);
  else if (key === 'p') select(ids.at(Math.max(place, 0) - 1));
  else if (key === 'Escape') select(undefined);
  else if (key === 'Delete' || key === 'Backspace') removeSelected();
  else if (key in ARROWS && place >= 0 && isMovable(request))
    turnSample(ids[place], ARROWS[key], keyStep(event));
  else return;
  event.preventDefault();
}
