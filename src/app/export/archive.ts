import { strToU8, zipSync, type Zippable } from 'fflate';
import type { ExportFile } from '../../export/files';
import { messageOf } from '../../support/errors';
import { pngOf } from './raster';

/** Makes the video of a trend. */
export type Morph = (
  onShare: (share: number) => void,
  signal: AbortSignal,
) => Promise<{ name: string; bytes: Uint8Array }>;

/** Pictures and video are compressed already. */
const STORED = { level: 0 } as const;

/** A zip of the files, each figure as a PNG too, and the video. `lacking` says why the video could not be made. */
export async function archiveOf(
  files: ExportFile[],
  morph: Morph | undefined,
  onShare: (share: number) => void,
  signal: AbortSignal,
): Promise<{ bytes: Uint8Array; lacking?: string | undefined }> {
  const entries: Zippable = {};
  const ofFiles = morph ? 0.3 : 1;
  for (const [k, { name, kind, content }] of files.entries()) {
    signal.throwIfAborted();
    const made = content();
    entries[name] = typeof made === 'string' ? strToU8(made) : made;
    if (kind === 'figure') {
      const png = await pngOf(String(made));
      entries[name.replace(/svg$/, 'png')] = [new Uint8Array(await png.arrayBuffer()), STORED];
    }
    onShare((ofFiles * (k + 1)) / files.length);
  }
  let lacking: string | undefined;
  try {
    const video = await morph?.((share) => onShare(ofFiles + (1 - ofFiles) * share), signal);
    if (video) entries[video.name] = [video.bytes, STORED];
  } catch (error) {
    lacking = messageOf(error);
  }
  signal.throwIfAborted();
  return { bytes: zipSync(entries), lacking };
}
