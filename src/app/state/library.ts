import { create } from 'zustand';
import type { Dataset } from '../../datasets/dataset';
import { FORMAT_VERSION, parseSaved } from '../../export/saved';
import { InputError, within } from '../../support/errors';
import { PIECE, pieceStarts } from '../../support/numbers';
import { notify } from './notices';
import type { Scene } from './scene';
import { delMany, get, getMany, keys, set } from './storage';

// Imported data is kept in this browser, each data set under a key of its own, so two tabs never overwrite each other's.

interface Work extends Pick<Scene, 'settings' | 'mode' | 'reduceFirst'> {
  version: number;
  name: string;
}

export const useLibrary = create<{ entries: { key: string; name: string }[] }>(() => ({ entries: [] }));

/** Scenes that storage does not hold yet, or has refused. They last as long as the page. */
const unstored = new Map<string, Scene>();

export async function listLibrary(): Promise<void> {
  const stored = await keys()
    .then(async (all) => {
      const own = all.filter((key) => key.startsWith('work:'));
      return (await getMany<Work>(own)).map(
        (work, k) => [own[k].slice('work:'.length), work?.name ?? ''] as const,
      );
    })
    .catch(() => []);
  const names = new Map([
    ...stored,
    ...Array.from(unstored, ([key, { dataset }]) => [key, dataset.name] as const),
  ]);
  useLibrary.setState({
    entries: Array.from(names, ([key, name]) => ({ key, name })).toSorted((a, b) =>
      a.key.localeCompare(b.key),
    ),
  });
}

const workOf = ({ dataset, settings, mode, reduceFirst }: Scene): Work => ({
  version: FORMAT_VERSION,
  name: dataset.name,
  settings,
  mode,
  reduceFirst,
});

/** Keys sort by age. */
export const newKey = (): string => `${Date.now().toString(36)}${Math.random().toString(36).slice(2, 8)}`;

const erase = (key: string): Promise<void> =>
  keys()
    .then((all) => delMany(all.filter((own) => own.split(':')[1] === key)))
    .catch(() => {});

async function storedDataset(key: string): Promise<unknown> {
  const rest = await get<Omit<Dataset, 'coordinates'>>(`data:${key}`);
  if (!rest) return undefined;
  const coordinates = new Float64Array(rest.count * rest.rows * rest.dimensions).fill(NaN);
  for (const start of pieceStarts(coordinates.length))
    coordinates.set((await get<Float64Array>(`numbers:${key}:${start}`)) ?? [], start);
  return { ...rest, coordinates };
}

export async function storeData(key: string, scene: Scene): Promise<void> {
  unstored.set(key, scene);
  useLibrary.setState(({ entries }) => ({ entries: [...entries, { key, name: scene.dataset.name }] }));
  // The click that opened the data is busy enough with sending it to be fitted.
  await new Promise((resolve) => setTimeout(resolve));
  try {
    const { coordinates, ...rest } = scene.dataset;
    for (const start of pieceStarts(coordinates.length))
      await set(`numbers:${key}:${start}`, coordinates.slice(start, start + PIECE));
    await set(`data:${key}`, rest);
    // It may have been forgotten meanwhile. This entry is what lists it, so it comes last.
    if (!unstored.has(key)) return await erase(key);
    await set(`work:${key}`, workOf(unstored.get(key) ?? scene));
    unstored.delete(key);
  } catch {
    await erase(key);
    notify(
      'This browser would not store the data, so a reload will lose it. Save a project file from Export.',
    );
  }
}

export async function storeWork(key: string, scene: Scene): Promise<void> {
  if (unstored.has(key)) unstored.set(key, scene);
  else await set(`work:${key}`, workOf(scene)).catch(() => unstored.set(key, scene));
}

export async function storedScene(key: string): Promise<Scene> {
  const kept = unstored.get(key);
  if (kept) return kept;
  const [work, dataset] = await Promise.all([get<Work>(`work:${key}`), storedDataset(key)]).catch(() => []);
  if (!work || !dataset)
    throw new InputError(
      'This address is for data that was opened in another browser, or has been removed from this one.',
    );
  return {
    ...within(work.name, () => parseSaved({ ...work, dataset })),
    reduceFirst: work.reduceFirst,
    source: { kind: 'own', key },
  };
}

export async function forget(key: string): Promise<void> {
  unstored.delete(key);
  await erase(key);
  await listLibrary();
}
