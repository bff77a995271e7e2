import { create } from 'zustand';
import { shallow } from 'zustand/shallow';
import type { Mode } from '../../analysis/samples/request';
import { openingChoices } from '../../analysis/settings/opening';
import type { Choices } from '../../analysis/settings/settings';
import type { Dataset } from '../../datasets/dataset';
import { editsBetween, withEdits } from '../../datasets/edit';
import { openingMode } from '../../document/choices';
import {
  DEFAULT_VIEW,
  newDocument,
  simulateSource,
  type Drawing,
  type LabDocument,
  type Work,
} from '../../document/document';
import { sameValue, withoutUndefined } from '../../options/values';
import { BUILTINS, type BuiltinName, type ParameterValues } from '../../simulation/builtin';
import { clamp } from '../../support/numbers';
import type { Given } from '../../worker/api';
import { changeView, isPlaying, replaceView, savedView, useView } from '../view/view';
import { notify } from './notices';
import { workRequestOf, type WorkRequest } from './request';

// The open document. `openWork` and `currentWork` are the only ways in and out of it, for the address, the history,
// the library and project files alike.

/** The document but for its view, which `useView` holds. This is what undo takes back. */
type Undoable = Omit<LabDocument, 'view'>;

interface Snapshot extends Work<Undoable> {
  /** The files that the data was read from, so that its import can be reviewed. */
  files?: Given[] | undefined;
  /** The data set with the document's edits. */
  edited: Dataset;
}

export type OpenWork = Work & Pick<Snapshot, 'files'>;

interface WorkState extends Snapshot {
  request: WorkRequest;
  past: Snapshot[];
  future: Snapshot[];
  /** Counts the documents that have been opened. Each gets an entry in the history. */
  visit: number;
}

export const FIRST_SCENE = 'callosum';

const UNDO_STEPS = 100;

/** Built-in data at its default parameters and opening choices. */
export function builtinWork(name: BuiltinName, mode: Mode): Work {
  const source = { kind: 'builtin', name, parameters: { ...BUILTINS[name].parameters, seed: 1 } } as const;
  const dataset = simulateSource(source);
  const settings = openingChoices(dataset);
  return { document: newDocument(source, openingMode(dataset, settings, mode), settings), dataset };
}

function opened({ document: { view: _view, ...document }, dataset, placed, files }: OpenWork) {
  const edited = withEdits(dataset, document.edits);
  return {
    document,
    dataset,
    placed,
    files,
    edited,
    request: workRequestOf({ document, dataset, placed }, edited),
    past: [],
    future: [],
  };
}

export const useWork = create<WorkState>(() => ({ ...opened(builtinWork(FIRST_SCENE, 'fit')), visit: 0 }));

export const useRequest = (): WorkRequest => useWork((work) => work.request);

export const useDrawing = <Value>(pick: (drawing: Drawing) => Value): Value =>
  useWork(({ document }) => pick(document.drawing));

export function currentWork(): OpenWork {
  const { document, dataset, placed, files } = useWork.getState();
  const view = savedView();
  // While the timeline sweeps, its place changes every frame and is not kept.
  const sweeping = isPlaying(view) && !dataset.clips;
  return { document: { ...document, view: sweeping ? { ...view, time: 0 } : view }, dataset, placed, files };
}

/** Puts a document on the screen, in place of all that was there. */
export function openWork(work: OpenWork): void {
  const state = opened(work);
  notify(undefined);
  useWork.setState(({ visit }) => ({ ...state, visit: visit + 1 }));
  replaceView(work.document.view);
}

/** Opens data that has no view of its own yet. It plays if the last did, and the same sections are open. */
export function openNewWork(work: OpenWork): void {
  const { time, playing, sections } = useView.getState();
  openWork({
    ...work,
    document: { ...work.document, view: { ...DEFAULT_VIEW, time: clamp(time, 0, 1), playing, sections } },
  });
}

export const openBuiltin = (name: BuiltinName): void =>
  openNewWork(builtinWork(name, useWork.getState().document.mode));

const snapshotOf = ({ document, dataset, placed, files, edited }: Snapshot): Snapshot => ({
  document,
  dataset,
  placed,
  files,
  edited,
});

/** A snapshot with its request, which is the last one again if nothing that it depends on has changed. */
function withRequest(snapshot: Snapshot, last: WorkRequest) {
  const request = workRequestOf(snapshot, snapshot.edited);
  const same =
    shallow({ ...request, settings: last.settings }, last) && sameValue(request.settings, last.settings);
  return { ...snapshot, request: same ? last : request };
}

let lastGesture: unknown;

/** Ends a gesture: the next change is undone by itself. */
export const endGesture = (): void => (lastGesture = undefined);

/** Changes that name the same `gesture` one after another, as in a drag, undo as one. */
export function changeDocument(
  change: Partial<Undoable>,
  { gesture, ...data }: Partial<Omit<Snapshot, 'document'>> & { gesture?: unknown } = {},
): void {
  const continues = gesture !== undefined && gesture === lastGesture;
  lastGesture = gesture;
  useWork.setState((state) => {
    const before = snapshotOf(state);
    const after = { ...before, ...data, document: { ...state.document, ...change } };
    if (Object.keys(data).length === 0 && sameValue(after.document, before.document)) return state;
    const past = continues && state.past.length > 0 ? state.past : [...state.past, before].slice(-UNDO_STEPS);
    return { ...withRequest(after, state.request), past, future: [] };
  });
}

export const changeSettings = (change: Choices): void =>
  changeDocument(
    { settings: withoutUndefined({ ...useWork.getState().document.settings, ...change }) },
    { gesture: Object.keys(change).join() },
  );

export const changeDrawing = (change: Partial<Drawing>): void =>
  changeDocument(
    { drawing: { ...useWork.getState().document.drawing, ...change } },
    { gesture: Object.keys(change).join() },
  );

/** Gives the document other data, without the edits of the data before. */
export const changeData = (
  change: Partial<Undoable>,
  data: { dataset: Dataset; files?: Given[]; gesture?: unknown },
): void => changeDocument({ ...change, edits: [] }, { ...data, edited: data.dataset });

export function editDataset(edit: (dataset: Dataset) => Dataset, gesture?: unknown): void {
  const { dataset, edited: before } = useWork.getState();
  const edited = edit(before);
  changeDocument({ edits: editsBetween(dataset, edited) }, { edited, gesture });
}

export function setExcluded(id: string, excluded: boolean): void {
  const others = useWork.getState().request.settings.exclude.filter((other) => other !== id);
  endGesture();
  changeSettings({ exclude: excluded ? [...others, id] : others });
}

export function changeParameter(parameter: keyof ParameterValues, value: number): void {
  const { source, settings } = useWork.getState().document;
  if (source.kind !== 'builtin') return;
  const changed = { ...source, parameters: { ...source.parameters, [parameter]: value } };
  const { exclude: _exclude, ...kept } = settings;
  changeData({ source: changed, settings: kept }, { dataset: simulateSource(changed), gesture: parameter });
}

function travel(from: 'past' | 'future', to: 'past' | 'future'): void {
  endGesture();
  useWork.setState((state) => {
    const snapshot = state[from].at(-1);
    return snapshot
      ? {
          ...withRequest(snapshot, state.request),
          [from]: state[from].slice(0, -1),
          [to]: [...state[to], snapshotOf(state)],
        }
      : state;
  });
}

export const undo = (): void => travel('past', 'future');
export const redo = (): void => travel('future', 'past');

/** Moves the timeline. With clips it picks the nearest one, and they go on playing. */
export const scrubTo = (time: number): void =>
  changeView(useWork.getState().dataset.clips ? { time, selected: undefined } : { time, playing: false });
