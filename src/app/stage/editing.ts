import type { KeyboardEvent } from 'react';
import { embedOne } from '../../analysis/request';
import { withoutSpecimen, withSpecimenAdded, withSpecimenMoved } from '../../datasets/edit';
import { scattered } from '../../datasets/geodesics';
import { curveAtShare } from '../../regression/curve';
import { bounds, clamp } from '../../support/numbers';
import { seeded } from '../../support/random';
import { onScale } from '../../support/words';
import type { Answer } from '../../worker/latest';
import { ARROWS } from '../controls/hooks';
import { turned } from '../scenes/axes';
import { keyStep } from '../scenes/Handles';
import type { Editing } from '../scenes/picture';
import { useAnalysis } from '../state/analysis';
import { editDataset, setExcluded, useScene, type Scene } from '../state/scene';
import { select, useView } from '../state/view';

/** Lines and planes that were made up can be moved. Measured data can only be left out. */
export const isMovable = ({ dataset }: Pick<Scene, 'dataset'>): boolean =>
  dataset.simulated === true && dataset.kind === 'bases' && dataset.rows <= 3;

const EDITING: Required<Editing> = {
  move: (id, point, gesture) => editDataset((dataset) => withSpecimenMoved(dataset, id, point), gesture),
  add(point, time = useView.getState().time) {
    const { dataset, settings } = useScene.getState();
    const [low, high] = bounds(dataset.covariates.find(({ name }) => name === settings.by)?.values ?? [0, 1]);
    // Where every sample has one value, another at that value would be no help.
    const value = high > low ? Number(onScale(low + time * (high - low), high - low)) : low + 1;
    editDataset((own) => withSpecimenAdded(own, point, settings.by ?? '', value));
    select(useScene.getState().dataset.ids.at(-1));
  },
};

export const editingOf = ({ request }: Answer): Editing | undefined =>
  isMovable(request) ? EDITING : undefined;

/** Adds a sample near the curve at the timeline's place, or with no curve near the first sample. */
export function addSample(): void {
  const { answer } = useAnalysis.getState();
  const scene = useScene.getState();
  const time = clamp(useView.getState().time, 0, 1);
  const fitted = answer?.name === 'fit' && answer.request.dataset.name === scene.dataset.name;
  const near = fitted ? curveAtShare(answer.result.curve, time) : embedOne(scene, 0);
  EDITING.add(scattered(seeded(scene.dataset.count, scene.past.length), near, 0.2), time);
}

export function removeSelected(): void {
  const { selected } = useView.getState();
  const { dataset, settings } = useScene.getState();
  if (selected === undefined || dataset.count < 2 || !dataset.ids.includes(selected)) return;
  if (isMovable({ dataset }) && !settings.exclude.includes(selected))
    editDataset((own) => withoutSpecimen(own, selected));
  else setExcluded(selected, true);
  useView.setState({ selected: undefined, hovered: undefined });
}

function nudge(id: string, way: [number, number], angle: number): void {
  const scene = useScene.getState();
  EDITING.move(id, turned(embedOne(scene, scene.dataset.ids.indexOf(id)), way, angle), id);
}

export const STAGE_KEYS =
  'N and P pick the next and previous sample, the arrow keys turn it, and Delete removes it.';

export function onStageKey(event: KeyboardEvent): void {
  if (event.target !== event.currentTarget || event.ctrlKey || event.metaKey || event.altKey) return;
  const scene = useScene.getState();
  const { ids } = scene.dataset;
  const place = ids.indexOf(useView.getState().selected ?? '');
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (key === 'n') select(ids[(place + 1) % ids.length]);
  else if (key === 'p') select(ids.at(Math.max(place, 0) - 1));
  else if (key === 'Escape') select(undefined);
  else if (key === 'Delete' || key === 'Backspace') removeSelected();
  else if (key in ARROWS && place >= 0 && isMovable(scene)) nudge(ids[place], ARROWS[key], keyStep(event));
  else return;
  event.preventDefault();
}
