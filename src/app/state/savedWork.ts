import { create } from 'zustand';
import type { Dataset } from '../../datasets/dataset';
import { parseDataset } from '../../document/dataset';
import { entryOf, type LabDocument, type Source } from '../../document/document';
import { FORMAT_VERSION, parseWork } from '../../document/versions';
import { InputError, within } from '../../support/errors';
import { CHUNK, chunkStarts } from '../../support/numbers';
import type { Given } from '../../worker/api';
import { notify } from './notices';
import { delMany, get, getMany, keys, set } from './storage';
import type { OpenWork } from './work';

// The user's own data, kept in this browser. The records of IndexedDB are:
//   work:KEY            an entry of the library: its name and its document, whose source names DATA
//   data:DATA           the data set without its coordinates
//   numbers:DATA:START  the coordinates, in chunks
//   files:DATA          the files that it was read from
//   placed:ENTRY:ID    samples placed on that entry's curve, built-in data included

interface Entry {
  version: number;
  name: string;
  /** Format 1 had none, and kept its data under the entry's own key. */
  document?: LabDocument;
}

const dataKeyOf = (key: string, { document }: Entry): string =>
  document?.source.kind === 'own' ? document.source.data : key;

export const useLibrary = create<{ entries: { key: string; name: string }[]; saving: boolean }>(() => ({
  entries: [],
  saving: false,
}));

/** Work that storage does not hold yet, or has refused. It lasts as long as the page. */
const unstored = new Map<string, OpenWork>();

/** Each entry's data, as this tab last read or wrote it. */
const storedData = new Map<string, string>();

/** Keys sort by age. */
export const newKey = (): string => `${Date.now().toString(36)}${Math.random().toString(36).slice(2, 8)}`;

async function storedNames(): Promise<(readonly [string, string])[]> {
  const all = new Set(await keys());
  const entryKeys = [...all].filter((key) => key.startsWith('work:'));
  return (await getMany<Entry>(entryKeys)).flatMap((entry, k) => {
    const key = entryKeys[k].slice('work:'.length);
    return entry && all.has(`data:${dataKeyOf(key, entry)}`) ? [[key, entry.name] as const] : [];
  });
}

export async function listLibrary(): Promise<void> {
  const stored = await storedNames().catch(() => []);
  const names = new Map([
    ...stored,
    ...Array.from(unstored, ([key, { dataset }]) => [key, dataset.name] as const),
  ]);
  const entries = Array.from(names, ([key, name]) => ({ key, name }));
  useLibrary.setState({ entries: entries.toSorted((a, b) => a.key.localeCompare(b.key)) });
}

/** Deletes the records of some kinds under a key. */
const erase = (key: string, kinds = ['data', 'numbers', 'files']): Promise<void> =>
  keys()
    .then((all) =>
      delMany(all.filter((name) => kinds.includes(name.split(':')[0]) && name.split(':')[1] === key)),
    )
    .catch(() => {});

async function readData(data: string): Promise<unknown> {
  const rest = await get<Omit<Dataset, 'coordinates'>>(`data:${data}`);
  if (!rest) return undefined;
  const coordinates = new Float64Array(rest.count * rest.rows * rest.dimensions).fill(NaN);
  for (const start of chunkStarts(coordinates.length))
    coordinates.set((await get<Float64Array>(`numbers:${data}:${start}`)) ?? [], start);
  return { ...rest, coordinates };
}

async function writeData(
  data: string,
  { dataset: { coordinates, ...rest }, files }: OpenWork,
): Promise<void> {
  // Yields first, so that storing does not delay the fit.
  await new Promise((resolve) => setTimeout(resolve));
  try {
    for (const start of chunkStarts(coordinates.length))
      await set(`numbers:${data}:${start}`, coordinates.slice(start, start + CHUNK));
    await set(`data:${data}`, rest);
  } catch (error) {
    await erase(data);
    throw error;
  }
  // Without the files the data can still be used, and only its import cannot be reviewed.
  if (files) await set(`files:${data}`, files).catch(() => {});
}

/** How another tab has changed an entry since this one read it. */
export type Conflict = 'forgotten' | 'replaced';

export async function conflictOver(key: string): Promise<Conflict | undefined> {
  const known = storedData.get(key);
  if (known === undefined) return undefined;
  const entry = await get<Entry>(`work:${key}`);
  return !entry ? 'forgotten' : dataKeyOf(key, entry) === known ? undefined : 'replaced';
}

async function write(key: string): Promise<Conflict | undefined> {
  const work = unstored.get(key);
  if (work?.document.source.kind !== 'own') return undefined;
  const { data } = work.document.source;
  const known = storedData.get(key);
  const conflict = await conflictOver(key);
  if (conflict) {
    unstored.delete(key);
    return conflict;
  }
  // The entry is what makes the data part of the library, so it is written after the new data and before the old goes.
  if (known !== data) await writeData(data, work);
  await set(`work:${key}`, {
    version: FORMAT_VERSION,
    name: work.dataset.name,
    document: work.document,
  } satisfies Entry);
  storedData.set(key, data);
  if (known !== undefined && known !== data) await erase(known);
  if (unstored.get(key) === work) unstored.delete(key);
  return undefined;
}

let queue: Promise<unknown> = Promise.resolve();

/** Changes to storage run one at a time. */
function inTurn<Value>(task: () => Promise<Value>): Promise<Value> {
  const result = queue.then(task);
  const settled: Promise<unknown> = result
    .catch(() => {})
    .then(() => queue === settled && useLibrary.setState({ saving: false }));
  queue = settled;
  return result;
}

/** Data that storage has refused, of which the user has been told. It is not tried again at every change. */
const refused = new Set<string>();

/** Keeps the work of an entry, unless another tab has forgotten or replaced its data. */
export async function storeWork(work: OpenWork): Promise<Conflict | undefined> {
  const { source } = work.document;
  if (source.kind !== 'own') return undefined;
  const { key, data } = source;
  unstored.set(key, work);
  if (refused.has(data)) return undefined;
  if (storedData.get(key) !== data) {
    useLibrary.setState(({ entries }) => {
      const entry = { key, name: work.dataset.name };
      const place = entries.findIndex((other) => other.key === key);
      return { saving: true, entries: place < 0 ? [...entries, entry] : entries.with(place, entry) };
    });
  }
  return inTurn(async () => (refused.has(data) ? undefined : write(key))).catch(() => {
    refused.add(data);
    notify(
      'This browser would not store the data, so a reload will lose it. Save a project file from Export.',
    );
    return undefined;
  });
}

/** Earlier scenes in the history may name other placed samples, so this many sets are kept for each entry. */
const KEPT_PLACED = 10;

const placedKey = (source: Source, id: string): string => `placed:${entryOf(source)}:${id}`;

export function storePlaced(source: Source, id: string, dataset: Dataset): void {
  useLibrary.setState({ saving: true });
  inTurn(async () => {
    await set(placedKey(source, id), dataset);
    const others = (await keys()).filter(
      (key) => key.startsWith(placedKey(source, '')) && key !== placedKey(source, id),
    );
    await delMany(others.toSorted().slice(0, 1 - KEPT_PLACED));
  }).catch(() => notify('This browser would not store the new samples, so a reload will lose them.'));
}

export const forgetPlaced = (source: Source, id: string): Promise<void> =>
  inTurn(() => delMany([placedKey(source, id)])).catch(() => {});

/** The work with the samples that its document has placed, or without that part if this browser does not hold them. */
export async function withPlaced(work: OpenWork): Promise<OpenWork> {
  const { document } = work;
  if (document.placed === undefined || work.placed) return work;
  const key = placedKey(document.source, document.placed);
  const placed = parseDataset(await inTurn(() => get(key)).catch(() => undefined));
  return { ...work, placed, document: { ...document, placed: placed && document.placed } };
}

export async function storedWork(key: string): Promise<OpenWork> {
  const kept = unstored.get(key);
  if (kept) return kept;
  const entry = await get<Entry>(`work:${key}`).catch(() => undefined);
  const data = entry ? dataKeyOf(key, entry) : key;
  const [dataset, files] = await Promise.all([readData(data), get<Given[]>(`files:${data}`)]).catch(() => []);
  if (!entry || !dataset)
    throw new InputError(
      'This address is for data that was opened in another browser, or has been removed from this one.',
    );
  const work = within(entry.name, () => parseWork({ ...entry, dataset }, key));
  storedData.set(key, data);
  return { ...work, files };
}

export async function forget(key: string): Promise<void> {
  unstored.delete(key);
  await inTurn(async () => {
    const entry = await get<Entry>(`work:${key}`).catch(() => undefined);
    await erase(key, ['work', 'placed']);
    if (entry) await erase(dataKeyOf(key, entry));
  });
  await listLibrary();
}
