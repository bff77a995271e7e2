import { create } from 'zustand';
import type { Preview } from '../../analysis/preview';
import type { Request } from '../../analysis/request';
import type { Settings } from '../../analysis/settings';
import { isOasisArchive, OASIS } from '../../datasets/oasis';
import { originOf } from '../../export/command';
import { isDecodedVideo, isProject } from '../../formats/names';
import type { ImportOptions } from '../../formats/read';

import { InputError, messageOf } from '../../support/errors';
import type { Progress } from '../../support/progress';
import type { Given } from '../../worker/api';
import { Lane } from '../../worker/lane';
import { newKey, storeData } from '../state/library';
import { notify, useNotices } from '../state/notices';
import { changeSettings, enter, sceneOf, useScene, type Scene } from '../state/scene';
import { get, set } from '../state/storage';
import { spawnWorker } from '../state/workers';
import { readable } from './files';

/** Files that have been read, and wait for the user to look them over. */
export interface Draft {
  files: Given[];
  options: ImportOptions;
  preview: Preview;
  /** The settings of the work that is being reviewed. */
  reviewed?: Settings | undefined;
}

export const useDraft = create<{ draft?: Draft | undefined }>(() => ({}));

/** Reading has a worker to itself, which keeps what it read while the user tries repairs. */
const lane = new Lane(spawnWorker);
let control = new AbortController();
let held: Given[] | undefined;

/** The draft that the data on screen came from, so that its repairs can be changed, or a table added to it. */
let accepted: { key: string; draft: Draft } | undefined;

export function acceptedDraft({ source }: Pick<Scene, 'source'>): Draft | undefined {
  return source.kind === 'own' && source.key === accepted?.key ? accepted.draft : undefined;
}

function stopReading(): void {
  control.abort();
  lane.stop();
  held = undefined;
}

export function cancelOpening(): void {
  stopReading();
  useDraft.setState({ draft: undefined });
  notify(undefined);
}

/** Runs one piece of opening, with progress, in place of any other. A failure leaves the data on screen alone. */
async function opening(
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
  const fresh = held === files ? undefined : (held = files);
  return lane.call({ onProgress }, (remote) => remote.preview(options, fresh));
}

function keep(request: Request, mode: Scene['mode'], reduceFirst = false): string {
  const key = newKey();
  const scene = { ...sceneOf({ kind: 'own', key }, request, mode), reduceFirst };
  void storeData(key, scene);
  enter(scene);
  return key;
}

async function showReal(bytes: Uint8Array, onProgress: Progress, rest?: Partial<Scene>): Promise<void> {
  const zip = { name: OASIS.file, file: new Blob([bytes.slice()]) };
  const { request, problem } = await previewOf([zip], {}, onProgress);
  if (!request) throw new InputError(problem?.message);
  enter({
    ...sceneOf(
      { kind: 'real' },
      { ...request, dataset: { ...request.dataset, origin: [OASIS.file] } },
      useScene.getState().mode,
    ),
    ...rest,
  });
  useDraft.setState({ draft: undefined });
  // The cache only saves a download, so a browser that refuses storage loses nothing.
  await set(OASIS.sha256, bytes).catch(() => {});
}

export const FIRST_WINDOWS = { window: 60, step: 15 };

/** The settings to carry over to the same specimens with a new table, which may well hold a better covariate. */
const workSoFar = (): Settings => ({ ...useScene.getState().settings, by: undefined });

const lacksSpecimens = ({ problem }: Preview): boolean => problem?.option === 'specimens';

export function openFiles(given: Promise<Given[]> | Given[], earlier?: Draft): void {
  void opening('Reading', async (signal, onProgress) => {
    const added = await readable(await given, signal, onProgress);
    signal.throwIfAborted();
    if (added.length === 1 && isProject(added[0].name)) {
      const { mode, ...request } = await lane.call({}, (remote) => remote.project(added[0]));
      keep(request, mode, mode === 'fit' && request.settings.to !== undefined);
      return useDraft.setState({ draft: undefined });
    }
    if (added.length === 1 && added[0].file.size === OASIS.bytes) {
      const bytes = new Uint8Array(await added[0].file.arrayBuffer());
      if (await isOasisArchive(bytes)) return showReal(bytes, onProgress);
    }

    const tried = async (before: Given[], options: ImportOptions): Promise<Draft> => {
      const files = [...before.filter(({ name }) => !added.some((file) => file.name === name)), ...added];
      return {
        files,
        options,
        preview: await previewOf(files, options, onProgress),
        reviewed: earlier?.reviewed,
      };
    };
    let draft = await tried(earlier?.files ?? [], earlier?.options ?? {});
    // A table by itself belongs to the specimens that are open. Several tables of numbers are signals.
    const open = useDraft.getState().draft ?? acceptedDraft(useScene.getState());
    if (lacksSpecimens(draft.preview) && added.length === 1 && open)
      draft = {
        ...(await tried(open.files, open.options)),
        reviewed: useDraft.getState().draft ? open.reviewed : workSoFar(),
      };
    else if (lacksSpecimens(draft.preview) && added.length > 2) draft = await tried([], { clips: true });
    // One recording is of use only as windows.
    if (draft.preview.problem?.option === 'window')
      draft = await tried(draft.files, { ...draft.options, ...FIRST_WINDOWS });
    useDraft.setState({ draft });
  });
}

/** Reads the draft's files again with other options. */
export function reviseDraft(draft: Draft, change: ImportOptions): void {
  const { files } = draft;
  const options = { ...draft.options, ...change };
  useDraft.setState({ draft: { ...draft, options } });
  void opening('Reading', async (_, onProgress) =>
    useDraft.setState({ draft: { ...draft, options, preview: await previewOf(files, options, onProgress) } }),
  );
}

export function acceptDraft(draft: Draft, { dataset, settings }: Request): void {
  if (acceptedDraft(useScene.getState())?.preview === draft.preview) {
    cancelOpening();
    return changeSettings(settings);
  }
  const names = draft.files.map(({ name }) => name);
  // A folder stands for its files. Pasted text and decoded video are in no file that the command line could read.
  const paths = [...new Set(names.map((name) => name.replace(/\/.*/, '')))];
  const origin = names.some((name) => name.startsWith('pasted table') || isDecodedVideo(name))
    ? undefined
    : originOf(paths, draft.options);
  cancelOpening();
  accepted = {
    key: keep({ dataset: { ...dataset, origin }, settings }, useScene.getState().mode),
    draft: { ...draft, reviewed: undefined },
  };
}

async function download(url: string, signal: AbortSignal): Promise<Uint8Array | undefined> {
  const response = await fetch(url, { signal, referrerPolicy: 'no-referrer' });
  return response.status === 200 ? new Uint8Array(await response.arrayBuffer()) : undefined;
}

/** The settings of a link to the real outlines that could not be followed yet. */
let awaited: Partial<Scene> | undefined;

/**
 * From the cache, or the folder given to `--data`, or their author's repository: the first with the right
 * checksum. A link, which gives `linked`, is not the user's request to download anything.
 */
export function openRealOutlines(linked?: Partial<Scene>): Promise<void> {
  awaited = linked ?? awaited;
  return opening('Fetching the outlines', async (signal, onProgress) => {
    const sources = [
      () => get<Uint8Array>(OASIS.sha256),
      () => download(`data/${OASIS.file}`, signal),
      ...(linked ? [] : [() => download(OASIS.url, signal)]),
    ];
    let bytes: Uint8Array | undefined;
    for (const source of sources) {
      bytes = await source().catch(() => undefined);
      signal.throwIfAborted();
      if (!bytes || !(await isOasisArchive(bytes))) continue;
      await showReal(bytes, onProgress, awaited);
      awaited = undefined;
      return;
    }
    if (linked)
      throw new InputError(
        'This link shows the 32 real outlines, which this browser does not have yet. “Get the real 32” downloads them from GitHub.',
      );
    throw new InputError(
      `The real outlines ${bytes ? 'did not match their checksum' : 'could not be downloaded'}. Get ${OASIS.file} from ${OASIS.url} and drop it on this page.`,
    );
  });
}
