import { create } from 'zustand';
import type { AnalysisName } from '../../analysis/jobs';
import { openingSettings } from '../../analysis/opening';
import { spaceOf, type Request } from '../../analysis/request';
import type { Settings } from '../../analysis/settings';
import { simulate, startingValues, type BuiltinName, type KnobValues } from '../../datasets/builtin';
import type { Dataset } from '../../datasets/dataset';
import { MODELS } from '../../regression/models';

export type Source =
  | { kind: 'builtin'; name: BuiltinName; values: KnobValues }
  | { kind: 'real' }
  | { kind: 'own'; key: string };

/** The data and what is asked of it: everything that a result depends on. */
export interface Scene {
  source: Source;
  dataset: Dataset;
  settings: Settings;
  mode: AnalysisName;
  /** Whether a fit is made on the reduced samples. */
  reduceFirst: boolean;
}

/** What undo takes back. */
type Data = Pick<Scene, 'source' | 'dataset'> & Pick<Settings, 'exclude'>;

interface SceneState extends Scene {
  past: Data[];
  future: Data[];
}

export const FIRST_SCENE = 'callosum';

const UNDO_STEPS = 100;

export function sceneOf(source: Source, { dataset, settings }: Request, mode: AnalysisName): Scene {
  const { p, n } = sizeOfScene({ dataset, settings });
  const reducible = n - p >= 2;
  return {
    source,
    dataset,
    settings,
    reduceFirst: false,
    mode: !reducible ? 'fit' : settings.by === undefined ? 'reduce' : mode,
  };
}

export function builtinScene(name: BuiltinName, mode: AnalysisName): Scene {
  const values = startingValues(name);
  const dataset = simulate(name, values);
  return sceneOf({ kind: 'builtin', name, values }, { dataset, settings: openingSettings(dataset) }, mode);
}

export const useScene = create<SceneState>(() => ({
  ...builtinScene(FIRST_SCENE, 'fit'),
  past: [],
  future: [],
}));

export const enter = (scene: Scene): void => useScene.setState({ ...scene, past: [], future: [] });

export const showBuiltin = (name: BuiltinName): void => enter(builtinScene(name, useScene.getState().mode));

export const changeSettings = (change: Partial<Settings>): void =>
  useScene.setState(({ settings }) => ({ settings: { ...settings, ...change } }));

let lastGesture: unknown;

/** Ends a gesture: the next change is undone by itself. */
export const endGesture = (): void => (lastGesture = undefined);

const dataOf = ({ source, dataset, settings }: Scene): Data => ({
  source,
  dataset,
  exclude: settings.exclude,
});
const withData = ({ settings }: Scene, { exclude, ...data }: Data) => ({
  ...data,
  settings: exclude === settings.exclude ? settings : { ...settings, exclude },
});

/** Changes the data. Changes that name the same `gesture` one after another, as in a drag, undo as one. */
function changeData(change: Partial<Data>, gesture?: unknown): void {
  const continues = gesture !== undefined && gesture === lastGesture;
  lastGesture = gesture;
  useScene.setState((scene) => ({
    ...withData(scene, { ...dataOf(scene), ...change }),
    past: continues && scene.past.length > 0 ? scene.past : [...scene.past, dataOf(scene)].slice(-UNDO_STEPS),
    future: [],
  }));
}

export const editDataset = (edit: (dataset: Dataset) => Dataset, gesture?: unknown): void =>
  changeData({ dataset: edit(useScene.getState().dataset) }, gesture);

export function setExcluded(id: string, excluded: boolean): void {
  const others = useScene.getState().settings.exclude.filter((own) => own !== id);
  changeData({ exclude: excluded ? [...others, id] : others });
}

export function turnKnob(knob: keyof KnobValues, value: number): void {
  const { source } = useScene.getState();
  if (source.kind !== 'builtin') return;
  const values = { ...source.values, [knob]: value };
  changeData({ source: { ...source, values }, dataset: simulate(source.name, values), exclude: [] }, knob);
}

function travel(from: 'past' | 'future', to: 'past' | 'future'): void {
  endGesture();
  useScene.setState((state) => {
    const data = state[from].at(-1);
    return data
      ? { ...withData(state, data), [from]: state[from].slice(0, -1), [to]: [...state[to], dataOf(state)] }
      : {};
  });
}

export const undo = (): void => travel('past', 'future');
export const redo = (): void => travel('future', 'past');

/** The p and n of the scene's Grassmannian, known without embedding anything. */
export function sizeOfScene({ dataset, settings }: Request) {
  const { complex = false } = spaceOf({ dataset, settings });
  const p = dataset.clips ? settings.states : complex ? 1 : dataset.dimensions;
  return { p, n: dataset.rows * (dataset.clips ? p : 1), complex };
}

/** The m to reduce to: the user's where it is in range, and otherwise one with a few dimensions to look at. */
export function targetOf(scene: Pick<Scene, 'dataset' | 'settings'>): number {
  const { p, n } = sizeOfScene(scene);
  return Math.max(
    p + 1,
    Math.min(n - 1, scene.settings.to ?? p + (scene.settings.space === 'subspace' ? 2 : 3)),
  );
}

/** What the scene asks of the worker. Settings that its mode does not show are left out. */
export function requestOf(scene: Scene): Request {
  const { dataset, settings, mode, reduceFirst } = scene;
  const { method, labels, supervised, offset } = settings;
  const supervising = mode === 'reduce' && supervised && labels !== undefined && method !== 'pnss';
  return {
    dataset,
    settings: {
      ...settings,
      to: mode === 'reduce' || reduceFirst ? targetOf(scene) : undefined,
      groups: mode === 'fit' ? settings.groups : undefined,
      supervised: supervising,
      offset: offset && method === 'nested' && !supervising,
      breaks: MODELS[settings.model].hasBreaks ? settings.breaks : 'auto',
    },
  };
}
