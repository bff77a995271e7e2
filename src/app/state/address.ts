import { create } from 'zustand';
import { messageOf } from '../../support/errors';
import { cancelOpening, openRealOutlines } from '../import/open';
import { listLibrary, storedScene, storeWork } from './library';
import { linkOf, parseLink } from './link';
import { notify } from './notices';
import { enter, FIRST_SCENE, showBuiltin, useScene, type Scene, type Source } from './scene';
import { sharedView, useView } from './view';

// The address follows the scene, so that a reload, Back and Forward, and a copied link all restore it.

/** `#/explore/…`, `#/own/…`, `#/embed/…`, `#/learn/…` or `#/figure/…`, as its parts. */
const partsOf = (): string[] => location.hash.split('/').slice(1);

const isWorkspace = (): boolean => !['learn', 'figure', 'embed'].includes(partsOf()[0]);

export const useRoute = create<{ parts: string[] }>(() => ({ parts: partsOf() }));

export const identityOf = (source: Source): string =>
  source.kind === 'builtin' ? source.name : source.kind === 'own' ? source.key : 'real';

export function workspaceHash(scene: Scene = useScene.getState()): string {
  return scene.source.kind === 'own'
    ? `#/own/${scene.source.key}`
    : `#/explore/${linkOf(scene, sharedView())}`;
}

/** The data that the current history entry shows. Other data gets an entry of its own. */
let shown = identityOf(useScene.getState().source);
let timer: ReturnType<typeof setTimeout> | undefined;

function record(): void {
  const scene = useScene.getState();
  if (!isWorkspace()) return;
  const isNew = identityOf(scene.source) !== shown;
  shown = identityOf(scene.source);
  const hash = workspaceHash(scene);
  if (hash !== location.hash) history[isNew ? 'pushState' : 'replaceState'](null, '', hash);
}

function recordSoon(): void {
  clearTimeout(timer);
  timer = setTimeout(record, 150);
}

export async function showStored(key: string): Promise<void> {
  cancelOpening();
  const before = useScene.getState().source;
  await storedScene(key).then(
    (scene) => useScene.getState().source === before && enter(scene),
    (error: unknown) => notify(messageOf(error)),
  );
}

async function restore(): Promise<void> {
  clearTimeout(timer);
  const parts = partsOf();
  const [page, text] = parts;
  useRoute.setState({ parts });
  if (!isWorkspace() && page !== 'embed') return;
  if (!text) {
    if (shown !== FIRST_SCENE) showBuiltin((shown = FIRST_SCENE));
    return;
  }
  if (location.hash === workspaceHash()) return;
  if (page === 'own') {
    shown = text;
    await showStored(text);
    return;
  }
  try {
    const { data, rest, view } = parseLink(text);
    shown = data ? identityOf(data.source) : 'real';
    if (data) enter({ ...data, ...rest });
    else await openRealOutlines(rest);
    useView.setState(view);
  } catch (error) {
    notify(messageOf(error));
  }
}

export async function followAddress(): Promise<void> {
  addEventListener('hashchange', () => void restore());
  // Another tab may have added data.
  addEventListener('focus', () => void listLibrary());
  void listLibrary();
  await restore();
  useScene.subscribe((scene, before) => {
    if (scene.source.kind === 'own' && scene.source === before.source)
      void storeWork(scene.source.key, scene);
    if (identityOf(scene.source) === shown) recordSoon();
    else record();
  });
  useView.subscribe((view, before) => {
    if (JSON.stringify(sharedView(view)) !== JSON.stringify(sharedView(before))) recordSoon();
  });
}
