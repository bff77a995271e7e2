import {
  checkFileSize,
  endsIn,
  exportedProject,
  isDataFile,
  isVideo,
  VIDEO_ENDINGS,
} from '../../formats/names';
import { withContext } from '../../support/errors';
import { silent } from '../../support/progress';
import type { Given } from '../../worker/api';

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

/** The files to read. A video becomes the .npy of its frames. */
export async function readable(given: Given[], signal?: AbortSignal, progress = silent): Promise<Given[]> {
  const project = exportedProject(given.map(({ name }) => name));
  if (project !== undefined) given = given.filter(({ name }) => name === project);
  // A folder of specimens also holds their photographs and meshes, which are not even loaded.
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
          ? { name: `${name}.npy`, file: await (await import('./video')).greyFrames(file, onShare, signal) }
          : { name, file },
      );
    } catch (error) {
      throw withContext(name, error);
    }
  }
  return files;
}

/** The paths that would give the command line the same files, unless one was pasted or is a video decoded here. */
export const pathsOf = (files: Given[]): string[] | undefined =>
  files.some(({ file }) => !(file instanceof File))
    ? undefined
    : // A folder stands for its files.
      [...new Set(files.map(({ name }) => name.replace(/\/.*/, '')))];
