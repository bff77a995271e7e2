import {
  checkFileSize,
  endsIn,
  exportedProject,
  isDataFile,
  isVideo,
  isZip,
  VIDEO_ENDINGS,
} from '../../formats/names';
import { withContext, within } from '../../support/errors';
import { silent } from '../../support/progress';
import type { Given } from '../../worker/api';

const BESIDE_VIDEOS = ['.npy', '.csv', '.tsv', '.txt', '.xlsx'];

export const givenOf = (files: Iterable<File>): Given[] =>
  Array.from(files, (file) => ({ name: file.webkitRelativePath || file.name, file }));

async function walk(entry: FileSystemEntry): Promise<Given[]> {
  if (entry.isFile)
    return [
      {
        name: entry.fullPath.slice(1),
        file: await new Promise<File>((resolve, reject) =>
          (entry as FileSystemFileEntry).file(resolve, reject),
        ),
      },
    ];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Given[] = [];
  // A folder comes in batches, and an empty one is the end.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return found;
    found.push(...(await Promise.all(batch.map(walk))).flat());
  }
}

/** What was dropped, with folders opened. It must be called during the drop event, after which the items are gone. */
export async function dropped({ items, files }: DataTransfer): Promise<Given[]> {
  const entries = Array.from(items, (item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  return entries.some(({ isDirectory }) => isDirectory)
    ? (await Promise.all(entries.map(walk))).flat()
    : givenOf(files);
}

/** A zip of videos as its files, because they must be decoded here. Any other zip is left for the reader. */
async function withVideosUnpacked(given: Given): Promise<Given[]> {
  const { name, file } = given;
  if (!isZip(name)) return [given];
  checkFileSize(name, file.size);
  const [{ namesIn, unpack }, { EXTENSIONS }] = await Promise.all([
    import('../../formats/zip'),
    import('../../formats/readers'),
  ]);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const names = within(name, () => namesIn(bytes)).filter(isDataFile);
  if (!names.some((entry) => isVideo(entry) || isZip(entry)) || exportedProject(names) !== undefined)
    return [given];
  const wanted = (entry: string) => isDataFile(entry) && endsIn(entry, [...VIDEO_ENDINGS, ...BESIDE_VIDEOS]);
  const holdsLandmarks = (entry: string) =>
    isDataFile(entry) && endsIn(entry, EXTENSIONS) && !wanted(entry) && !isZip(entry);
  if (names.some(holdsLandmarks)) return [given];
  const { files, others } = unpack({ name, bytes }, wanted);
  if (!files.some((entry) => isVideo(entry.name)) || others.some(holdsLandmarks)) return [given];
  return [
    ...files.map((entry) => ({ name: entry.name, file: new Blob([entry.bytes as Uint8Array<ArrayBuffer>]) })),
    ...others.map((entry) => ({ name: entry, file: new Blob() })),
  ];
}

/** The files to read. A video keeps its name, and holds its decoded frames. */
export async function readable(given: Given[], signal?: AbortSignal, progress = silent): Promise<Given[]> {
  const project = exportedProject(given.map(({ name }) => name));
  if (project !== undefined) given = given.filter(({ name }) => name === project);
  given = (await Promise.all(given.map(withVideosUnpacked))).flat();
  // A folder of specimens also holds their photographs and meshes, which are listed and not loaded.
  const inFolder = given.some(({ name }) => name.includes('/'));
  const endings = inFolder ? [...(await import('../../formats/readers')).EXTENSIONS, ...VIDEO_ENDINGS] : [];
  const wanted = given.filter(
    ({ name }) => !name.includes('/') || name === project || (isDataFile(name) && endsIn(name, endings)),
  );
  for (const { name, file } of wanted) checkFileSize(name, file.size);
  const files: Given[] = [];
  for (const [k, { name, file }] of wanted.entries()) {
    signal?.throwIfAborted();
    try {
      const onShare = (share: number) => progress(`Decoding ${name}`, (k + share) / wanted.length);
      files.push(
        isVideo(name)
          ? { name, file: await (await import('./video')).greyFrames(file, onShare, signal) }
          : { name, file },
      );
    } catch (error) {
      throw withContext(name, error);
    }
  }
  const loaded = new Set(wanted);
  const others = given.filter((file) => !loaded.has(file));
  return [...files, ...others.map(({ name }) => ({ name, file: new File([], name) }))];
}

/** The paths that would give the command line the same files, unless one was pasted or is a video decoded here. */
export const pathsOf = (files: Given[]): string[] | undefined =>
  files.some(({ file }) => !(file instanceof File))
    ? undefined
    : // A folder stands for its files.
      [...new Set(files.map(({ name }) => name.replace(/\/.*/, '')))];
