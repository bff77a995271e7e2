import { create } from 'zustand';
import { shallow } from 'zustand/shallow';
import {
  DEFAULT_VIEW,
  entryOf,
  parseDocument,
  simulateSource,
  type LabDocument,
  type View,
} from '../../document/document';
import { LINK_FAILURE, linkOf, parseLink } from '../../document/link';
import { FORMAT_VERSION } from '../../document/versions';
import { sameValue } from '../../options/values';
import { attempt, messageOf, within } from '../../support/errors';
import { cancelOpening, linkedRealOutlines } from '../import/open';
import { notify } from '../state/notices';
import { storedWork, storeWork, withPlaced } from '../state/savedWork';
import { builtinWork, currentWork, FIRST_SCENE, openWork, useWork, type OpenWork } from '../state/work';
import { replaceView, savedView, useView } from '../view/view';
import { followLibrary, settleConflict } from './entries';

// The address and the history follow the document, so that a reload, Back, Forward and a copied link all restore it.
// A link holds a document of built-in data. For the user's own data the address holds only the key of its entry in
// the library, and the document is the state of the history entry.

/** `#/explore/…`, `#/own/…`, `#/embed/…`, `#/learn/…` or `#/figure/…`, as its parts. */
const partsOf = (): string[] => location.hash.split('/').slice(1);

const showsDocument = ([page]: string[]): boolean => page !== 'learn' && page !== 'figure';

/** `workspace` is the address that leads back from the lessons. */
export const useRoute = create<{ parts: string[]; workspace: string }>(() => ({
  parts: partsOf(),
  workspace: '#/',
}));

const hashOf = (document: LabDocument): string =>
  document.source.kind === 'own'
    ? `#/own/${document.source.key}`
    : `#/${partsOf()[0] === 'embed' ? 'embed' : 'explore'}/${linkOf(document)}`;

/** The visit that the current history entry holds. A document that is opened later gets an entry of its own. */
let recordedVisit = 0;
/** True while the document that the address names is being opened, which must not change the address. */
let restoring = false;

// Browsers refuse more than 100 changes of the history in ten seconds. A few are made at once, and a drag's are spaced.
const [INTERVAL_MS, BURST_MS] = [150, 3000];
let busyUntil = 0;
let scheduled = false;

function record(): void {
  scheduled = false;
  if (restoring || !showsDocument(partsOf())) return;
  busyUntil = Math.max(busyUntil, performance.now()) + INTERVAL_MS;
  const work = currentWork();
  const { document } = work;
  const { visit } = useWork.getState();
  const state = document.source.kind === 'own' ? { version: FORMAT_VERSION, document } : null;
  history[visit === recordedVisit ? 'replaceState' : 'pushState'](state, '', hashOf(document));
  recordedVisit = visit;
  void storeWork(work).then((conflict) => settleConflict(entryOf(document.source), conflict));
}

function recordSoon(): void {
  if (scheduled) return;
  scheduled = true;
  const wait = busyUntil - BURST_MS - performance.now();
  if (wait > 0) setTimeout(record, wait);
  else queueMicrotask(record);
}

/** The stored work of an entry, with this history entry's own document if that is of the same data. */
async function ownWork(key: string): Promise<OpenWork> {
  const state = history.state as { version?: number; document?: unknown } | null;
  const work = await storedWork(key);
  const document =
    state?.version === FORMAT_VERSION ? attempt(() => parseDocument(state.document)) : undefined;
  return document && sameValue(document.source, work.document.source) ? { ...work, document } : work;
}

async function workAt([page, text]: string[]): Promise<OpenWork> {
  if (!text) return builtinWork(FIRST_SCENE, 'fit');
  if (page === 'own') return withPlaced(await ownWork(text));
  const document = parseLink(text);
  const { source } = document;
  return withPlaced(
    source.kind === 'builtin'
      ? { document, dataset: simulateSource(source) }
      : await linkedRealOutlines(document),
  );
}

function isOnScreen([page, text]: string[]): boolean {
  const { document } = currentWork();
  if (page !== 'own') return text !== undefined && text === linkOf(document);
  const state = history.state as { document?: unknown } | null;
  return text === entryOf(document.source) && (!state || sameValue(state.document, document));
}

/** The document's view, while the lessons use the view's store for their own figures. */
let workspaceView: View | undefined;
let restores = 0;

async function restore(): Promise<void> {
  const turn = ++restores;
  const parts = partsOf();
  restoring = false;
  cancelOpening();
  if (!showsDocument(parts)) {
    if (!workspaceView && turn > 1) useRoute.setState({ workspace: hashOf(currentWork().document) });
    workspaceView ??= savedView();
    replaceView(DEFAULT_VIEW);
    return useRoute.setState({ parts });
  }
  if (workspaceView) replaceView(workspaceView);
  workspaceView = undefined;
  useRoute.setState({ parts });
  if (isOnScreen(parts) || (turn === 1 && !parts[1])) return undefined;
  restoring = true;
  const { visit } = useWork.getState();
  try {
    const work = await workAt(parts);
    // The user may have gone elsewhere, or opened something else, while it loaded.
    if (turn !== restores || visit !== useWork.getState().visit) return undefined;
    within(LINK_FAILURE, () => openWork(work));
    recordedVisit = useWork.getState().visit;
  } catch (error) {
    if (turn === restores) notify(messageOf(error));
  } finally {
    if (turn === restores) restoring = false;
    if (recordedVisit !== useWork.getState().visit) recordSoon();
  }
  return undefined;
}

export async function followAddress(): Promise<void> {
  addEventListener('popstate', () => void restore());
  followLibrary();
  useWork.subscribe(() => restoring || recordSoon());
  let view = currentWork().document.view;
  useView.subscribe(() => {
    const before = view;
    view = currentWork().document.view;
    if (!restoring && !shallow(view, before)) recordSoon();
  });
  await restore();
}
