import { get, set } from 'idb-keyval';
import { create } from 'zustand';
import { isOasisArchive, OASIS } from '../../datasets/oasis';
import type { InputFile } from '../../formats/reader';
import { InputError, messageOf, within } from '../../support/errors';
import { checkLimit, MEGABYTE } from '../../support/limits';
import { showOpened } from '../state/scene';
import { pool } from '../state/workers';

interface OpeningState {
  work?: { label: string; share?: number; control: AbortController } | undefined;
  problem?: string | undefined;
}

export const useOpening = create<OpeningState>(() => ({}));

export function cancelOpening(): void {
  useOpening.getState().work?.control.abort();
  useOpening.setState({ work: undefined, problem: undefined });
}

export async function bytesOf(files: File[]): Promise<InputFile[]> {
  for (const { name, size } of files) within(name, () => checkLimit('megabytes', size / MEGABYTE));
  return Promise.all(
    files.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })),
  );
}

/** Reads files on a worker. The data on screen is replaced only once they have been read and embedded. */
async function open(label: string, fetchFiles: (signal: AbortSignal) => Promise<InputFile[]>): Promise<void> {
  cancelOpening();
  const control = new AbortController();
  const { signal } = control;
  useOpening.setState({ work: { label, control } });
  try {
    const files = await fetchFiles(signal);
    const onProgress = (step: string, share?: number) =>
      !signal.aborted && useOpening.setState({ work: { label: step, share, control } });
    const request = await pool.call({ onProgress }, (remote) => remote.open(files), signal);
    const real = files.length === 1 && request.dataset.name === OASIS.name;
    showOpened(real ? 'real' : 'own', request);
    useOpening.setState({ work: undefined });
    // The cache only saves a download, so a browser that refuses storage loses nothing.
    if (real) await set(OASIS.sha256, files[0].bytes).catch(() => {});
  } catch (error) {
    if (!signal.aborted) useOpening.setState({ work: undefined, problem: messageOf(error) });
  }
}

export const openFiles = (files: File[]): void => void open('Reading', () => bytesOf(files));

async function download(url: string, signal: AbortSignal): Promise<Uint8Array | undefined> {
  const response = await fetch(url, { signal, referrerPolicy: 'no-referrer' });
  return response.status === 200 ? new Uint8Array(await response.arrayBuffer()) : undefined;
}

/** From the cache, or the folder given to `--data`, or their author's repository: the first with the right checksum. */
async function realOutlines(signal: AbortSignal): Promise<InputFile[]> {
  const sources = [
    () => get<Uint8Array>(OASIS.sha256),
    () => download(`data/${OASIS.file}`, signal),
    () => download(OASIS.url, signal),
  ];
  let bytes: Uint8Array | undefined;
  for (const source of sources) {
    bytes = await source().catch(() => undefined);
    if (bytes && (await isOasisArchive(bytes))) return [{ name: OASIS.file, bytes }];
  }
  const cause = bytes ? 'did not match their checksum' : 'could not be downloaded';
  throw new InputError(
    `The real outlines ${cause}. Get ${OASIS.file} from ${OASIS.url} and drop it on this page.`,
  );
}

export const openRealOutlines = (): void => void open('Downloading the outlines', realOutlines);
