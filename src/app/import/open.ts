import { create } from 'zustand';
import type { Preview } from '../../analysis/preview/preview';
import type { RequestFor } from '../../analysis/samples/request';
import type { Choices } from '../../analysis/settings/settings';
import { openingMode } from '../../document/choices';
import {
  newDocument,
  simulateSource,
  type LabDocument,
  type Source,
  type Work,
} from '../../document/document';
import { isProject, isZip } from '../../formats/names';
import { isOasisArchive, OASIS } from '../../formats/oasis';
import type { ImportOptions } from '../../formats/options';
import { sameValue, withoutUndefined } from '../../options/values';
import { InputError, messageOf, within } from '../../support/errors';
import { silent, type Progress } from '../../support/progress';
import type { Given } from '../../worker/api';
import { WorkerClient } from '../../worker/client';
import { notify, useNotices } from '../state/notices';
import { newKey } from '../state/savedWork';
import { get, set } from '../state/storage';
import { changeData, changeDocument, openNewWork, openWork, useWork, type OpenWork } from '../state/work';
import { spawnWorker } from '../state/workers';
import type { Draft, Import } from './draft';
import { pathsOf, readable } from './files';

export const useDraft = create<{ draft?: Draft | undefined }>(() => ({}));

/** Reading has a worker to itself, which keeps what it read while the user tries repairs. */
const client = new WorkerClient(spawnWorker);
let control = new AbortController();
let filesInWorker: Given[] | undefined;

function stopReading(): void {
  control.abort();
  client.stop();
  filesInWorker = undefined;
}

export function cancelOpening(): void {
  stopReading();
  useDraft.setState({ draft: undefined });
  notify(undefined);
}

/** Runs one piece of opening, with progress, in place of any other. A failure leaves the data on screen alone. */
async function runImportStep(
  label: string,
  work: (signal: AbortSignal, onProgress: Progress) => Promise<void>,
): Promise<void> {
  if (useNotices.getState().work) stopReading();
  const { signal } = (control = new AbortController());
  const onProgress: Progress = (step, share) =>
    signal.aborted ||
    useNotices.setState({ problem: undefined, work: { label: step, share, cancel: cancelOpening } });
  onProgress(label);
  try {
    await work(signal, onProgress);
    if (!signal.aborted) useNotices.setState({ work: undefined });
  } catch (error) {
    if (signal.aborted) return;
    stopReading();
    useDraft.setState({ draft: undefined });
    notify(messageOf(error));
  }
}

function previewOf(files: Given[], options: ImportOptions, onProgress: Progress): Promise<Preview> {
  const fresh = filesInWorker === files ? undefined : (filesInWorker = files);
  return client.call({ onProgress }, (remote) => remote.preview(options, fresh));
}

function ownSource(reading: ImportOptions, key = newKey()): Source {
  return { kind: 'own', key, data: newKey(), reading };
}

/** A project of built-in data opens as that data, with its sliders. Any other becomes an entry of the library. */
function openProject({ document, dataset, placed }: Work): void {
  const { source } = document;
  const identities = {
    source: source.kind === 'builtin' ? source : ownSource(source.kind === 'own' ? source.reading : {}),
    placed: placed && newKey(),
  };
  openWork({
    document: { ...document, ...identities },
    dataset: source.kind === 'builtin' ? simulateSource(source) : dataset,
    placed,
  });
}

/** Reads the archive of the real outlines, and keeps it for the next visit. */
async function realOutlinesIn(bytes: Uint8Array, onProgress: Progress): Promise<OpenWork> {
  const files = [{ name: OASIS.file, file: new File([bytes.slice()], OASIS.file) }];
  const { request, problem } = await previewOf(files, {}, onProgress);
  if (!request) throw new InputError(problem?.message);
  // The cache only saves a download, so a browser that refuses storage loses nothing.
  await set(OASIS.sha256, bytes).catch(() => {});
  const document = newDocument({ kind: 'real' }, useWork.getState().document.mode, request.settings);
  return { document, dataset: { ...request.dataset, paths: [OASIS.file] }, files };
}

/** The files and reading of the open work, unless it is simulated here. Where the files were not kept, the data set is passed as one. */
function currentImport(): (Import & { name: string }) | undefined {
  const { document, dataset, files } = useWork.getState();
  const { source, settings } = document;
  if (source.kind === 'builtin') return undefined;
  return {
    name: dataset.name,
    files: files ?? [{ name: dataset.name, file: new Blob(), dataset }],
    options: files && source.kind === 'own' ? source.reading : {},
    reviewed: { ...settings, subject: settings.subject },
  };
}

export function reviewImport(): void {
  const current = currentImport();
  if (!current) return;
  void runImportStep('Reading', async (_, onProgress) =>
    useDraft.setState({
      draft: { ...current, preview: await previewOf(current.files, current.options, onProgress) },
    }),
  );
}

/** Opens files: by themselves, or as more files of an `earlier` import. */
export function openFiles(given: Promise<Given[]> | Given[], earlier?: Import): void {
  void runImportStep('Reading', async (signal, onProgress) => {
    const added = await readable(await given, signal, onProgress);
    signal.throwIfAborted();
    const mayBeProject = added.length === 1 && (isProject(added[0].name) || isZip(added[0].name));
    const project = mayBeProject && (await client.call({}, (remote) => remote.project(added[0])));
    if (project) {
      within(added[0].name, () => openProject(project));
      return useDraft.setState({ draft: undefined });
    }
    if (added.length === 1 && added[0].file.size === OASIS.bytes) {
      const bytes = new Uint8Array(await added[0].file.arrayBuffer());
      if (await isOasisArchive(bytes)) return openReal(await realOutlinesIn(bytes, onProgress));
    }

    const { draftOf, withFiles } = await import('./draft');
    const read = (files: Given[], options: ImportOptions) => previewOf(files, options, onProgress);
    const draft = await (earlier
      ? withFiles(earlier, added, read)
      : draftOf(added, useDraft.getState().draft, currentImport(), read));
    signal.throwIfAborted();
    useDraft.setState({ draft });
  });
}

/** Reads the draft's files again with other options. */
export function reviseDraft(draft: Draft, change: ImportOptions): void {
  const { files } = draft;
  const options = { ...draft.options, ...change };
  useDraft.setState({ draft: { ...draft, options } });
  void runImportStep('Reading', async (_, onProgress) =>
    useDraft.setState({ draft: { ...draft, options, preview: await previewOf(files, options, onProgress) } }),
  );
}

/** Opens the draft's data. A new reading of the open work replaces its data, in the same entry of the library. */
export function acceptDraft({ files, options, reviewed }: Import, request: RequestFor<Choices>): void {
  cancelOpening();
  const { document } = useWork.getState();
  const { source } = document;
  const dataset = { ...request.dataset, paths: pathsOf(files) };
  const settings = withoutUndefined(request.settings);
  const reading = withoutUndefined(options);
  const mode = openingMode(dataset, settings, document.mode);
  const current = reviewed && currentImport();
  const contentOf = (given: Given) => given.dataset ?? given.file;
  const unchanged =
    current?.files.length === files.length &&
    current.files.every((given, k) => contentOf(given) === contentOf(files[k])) &&
    sameValue(reading, current.options);
  if (unchanged) changeDocument({ settings });
  else if (current && source.kind === 'own')
    changeData({ source: ownSource(reading, source.key), mode, settings }, { dataset, files });
  else openNewWork({ document: newDocument(ownSource(reading), mode, settings), dataset, files });
}

async function download(url: string, signal?: AbortSignal): Promise<Uint8Array | undefined> {
  const response = await fetch(url, { signal, referrerPolicy: 'no-referrer' });
  return response.status === 200 ? new Uint8Array(await response.arrayBuffer()) : undefined;
}

/** The archive from the cache, the folder given to `--data`, or further addresses: the first with the right checksum. */
async function findArchive(
  urls: string[],
  signal?: AbortSignal,
): Promise<{ bytes?: Uint8Array; mismatch: boolean }> {
  const sources = [
    () => get<Uint8Array>(OASIS.sha256),
    ...[`data/${OASIS.file}`, ...urls].map((url) => () => download(url, signal)),
  ];
  let mismatch = false;
  for (const source of sources) {
    const bytes = await source().catch(() => undefined);
    signal?.throwIfAborted();
    if (bytes && (await isOasisArchive(bytes))) return { bytes, mismatch: false };
    mismatch = bytes !== undefined;
  }
  return { mismatch };
}

/** The document of a link to the real outlines that could not be followed yet. */
let pendingRealLink: LabDocument | undefined;

function openReal(work: OpenWork): void {
  useDraft.setState({ draft: undefined });
  if (pendingRealLink) openWork({ ...work, document: { ...pendingRealLink, placed: undefined } });
  else openNewWork(work);
  pendingRealLink = undefined;
}

/** A link is not the user's request to download anything, so it opens only outlines that are already here. */
export async function linkedRealOutlines(document: LabDocument): Promise<OpenWork> {
  const { bytes } = await findArchive([]);
  pendingRealLink = bytes ? undefined : document;
  if (!bytes)
    throw new InputError(
      'This link shows the 32 real outlines, which this browser does not have yet. “Get the real 32” downloads them from GitHub.',
    );
  return { ...(await realOutlinesIn(bytes, silent)), document };
}

export const openRealOutlines = (): Promise<void> =>
  runImportStep('Fetching the outlines', async (signal, onProgress) => {
    const { bytes, mismatch } = await findArchive([OASIS.url], signal);
    if (!bytes)
      throw new InputError(
        `The real outlines ${mismatch ? 'did not match their checksum' : 'could not be downloaded'}. Get ${OASIS.file} from ${OASIS.url} and drop it on this page.`,
      );
    openReal(await realOutlinesIn(bytes, onProgress));
  });
