import { entryOf } from '../../document/document';
import { messageOf } from '../../support/errors';
import { cancelOpening } from '../import/open';
import { notify } from '../state/notices';
import {
  conflictOver,
  forgetPlaced,
  listLibrary,
  storedWork,
  storePlaced,
  useLibrary,
  withPlaced,
  type Conflict,
} from '../state/savedWork';
import { FIRST_SCENE, openBuiltin, openWork, useWork } from '../state/work';

let latestChoice = 0;

export async function openStored(key: string): Promise<void> {
  const choice = ++latestChoice;
  cancelOpening();
  const { visit } = useWork.getState();
  try {
    const work = await withPlaced(await storedWork(key));
    if (choice === latestChoice && useWork.getState().visit === visit) openWork(work);
  } catch (error) {
    notify(messageOf(error));
    await listLibrary();
  }
}

/** Follows what another tab has done to the entry on screen. */
export async function settleConflict(key: string, conflict: Conflict | undefined): Promise<void> {
  const { document, dataset } = useWork.getState();
  if (!conflict) return;
  await listLibrary();
  if (entryOf(document.source) !== key || useWork.getState().dataset !== dataset) return;
  if (conflict === 'forgotten') openBuiltin(FIRST_SCENE);
  else await openStored(key);
  notify(`${dataset.name} was ${conflict === 'forgotten' ? 'forgotten' : 'imported again'} in another tab.`);
}

/** Keeps the list of entries and the placed samples in step with storage. */
export function followLibrary(): void {
  void listLibrary();
  addEventListener('focus', () => {
    const key = entryOf(useWork.getState().document.source);
    void listLibrary();
    if (!useLibrary.getState().saving)
      conflictOver(key).then(
        (conflict) => settleConflict(key, conflict),
        () => {},
      );
  });
  addEventListener('beforeunload', (event) => useLibrary.getState().saving && event.preventDefault());
  useWork.subscribe(({ document: { source, placed: id }, placed, visit }, before) => {
    if (placed === before.placed) return;
    if (placed && id !== undefined) storePlaced(source, id, placed);
    if (visit === before.visit && before.document.placed !== undefined)
      void forgetPlaced(source, before.document.placed);
  });
}
