import {
  BlobSource,
  CanvasSink,
  Input,
  IsobmffInputFormat,
  MATROSKA,
  MP4,
  QTFF,
  WEBM,
  type InputVideoTrack,
} from 'mediabunny';
import { decodedVideo } from '../../formats/video';
import { InputError, messageOf } from '../../support/errors';
import { checkLimit, MEGABYTE } from '../../support/limits';
import { formatTrimmed } from '../../support/words';
import { editedEnd } from './edits';

/** Frames are shrunk to this many pixels on their longer side, about the size of the paper's. */
const LONGER_SIDE = 60;

const CONVERT = 'Convert it, for example with: ffmpeg -i clip -c:v libvpx-vp9 clip.webm';

/** Times in a container are rounded, to a millisecond at worst. */
const ROUNDING = 0.001;

/** When a track should end, in seconds, by what its file declares and not by what can be decoded. */
async function declaredEnd(input: Input, track: InputVideoTrack, file: Blob) {
  const last = await track.computeDuration();
  if ((await input.getFormat()) instanceof IsobmffInputFormat) {
    const shownUntil = await editedEnd(file, track.id, CONVERT);
    return { shownUntil, end: Math.min(last, shownUntil) };
  }
  // Matroska declares one duration for all tracks, and the sound may outlast the picture.
  const lacking = ((await input.getDurationFromMetadata()) ?? 0) - (await input.computeDuration());
  return { shownUntil: Infinity, end: last + Math.max(0, lacking) };
}

/** The frames that a player would show, grey and small, with their times. */
export async function greyFrames(
  file: Blob,
  onShare: (share: number) => void,
  signal?: AbortSignal,
): Promise<Blob> {
  const input = new Input({ source: new BlobSource(file), formats: [MP4, QTFF, WEBM, MATROSKA] });
  try {
    const track = await input.getPrimaryVideoTrack().catch(() => null);
    if (!track)
      throw new InputError(
        `it is not an MP4, MOV, WebM or MKV file with video in it, or it is cut short. ${CONVERT}`,
      );
    if (!(await track.canDecode()))
      throw new InputError(
        `this browser lacks its codec (${(await track.getCodec()) ?? 'unknown'}). ${CONVERT}`,
      );

    const sides = [await track.getDisplayWidth(), await track.getDisplayHeight()];
    const [width, height] = sides.map((side) =>
      Math.max(2, Math.round(side * Math.min(1, LONGER_SIDE / Math.max(...sides)))),
    );
    const { packetCount } = await track.computePacketStats();
    checkLimit('megabytes', (packetCount * width * height) / MEGABYTE);
    const grey = new Uint8Array(packetCount * width * height);
    const context = new OffscreenCanvas(width, height).getContext('2d', {
      willReadFrequently: true,
    }) as OffscreenCanvasRenderingContext2D;
    const { shownUntil, end } = await declaredEnd(input, track, file);
    const times: number[] = [];
    let reached = 0;
    const sink = new CanvasSink(track, { width, height, fit: 'fill', poolSize: 2 });
    try {
      for await (const { canvas, timestamp, duration } of sink.canvases(-ROUNDING, shownUntil - ROUNDING)) {
        signal?.throwIfAborted();
        // The frames before time 0 are there only for later ones to be decoded from.
        if (timestamp < -ROUNDING) continue;
        context.drawImage(canvas, 0, 0);
        const { data } = context.getImageData(0, 0, width, height);
        for (let k = 0; k < width * height; k++)
          grey[times.length * width * height + k] = Math.round(
            0.299 * data[4 * k] + 0.587 * data[4 * k + 1] + 0.114 * data[4 * k + 2],
          );
        reached = timestamp + duration;
        if (times.push(timestamp) % 10 === 0) onShare(timestamp / end);
      }
    } catch (error) {
      signal?.throwIfAborted();
      throw new InputError(
        `it is damaged or cut short after ${formatTrimmed(reached, 3)} seconds (${messageOf(error)}).`,
      );
    }
    // Some containers do not say how long the last frame lasts.
    if (times.length === 0 || end - reached > (1.5 * reached) / times.length + ROUNDING)
      throw new InputError(
        `it is cut short: it should last ${formatTrimmed(end, 3)} seconds, and ends after ${formatTrimmed(reached, 3)}. Copy it again, or keep what is left. ${CONVERT}`,
      );
    return new Blob(decodedVideo(height, width, times, grey));
  } finally {
    input.dispose();
  }
}
