import { BlobSource, CanvasSink, Input, MATROSKA, MP4, QTFF, WEBM } from 'mediabunny';
import { dump } from 'npyjs';
import { InputError } from '../../support/errors';
import { checkLimit, MEGABYTE } from '../../support/limits';

/** Frames are shrunk to this many pixels on their longer side, about the size of the paper's. */
const LONGER_SIDE = 60;

const CONVERT = 'Convert it, for example with: ffmpeg -i clip -c:v libvpx-vp9 clip.webm';

/** A video's frames, grey and small, as an .npy of time×height×width. */
export async function greyFrames(
  file: Blob,
  onShare: (share: number) => void,
  signal?: AbortSignal,
): Promise<Blob> {
  const input = new Input({ source: new BlobSource(file), formats: [MP4, QTFF, WEBM, MATROSKA] });
  try {
    const track = await input.getPrimaryVideoTrack().catch(() => null);
    if (!track) throw new InputError(`it is not an MP4, MOV, WebM or MKV file with video in it. ${CONVERT}`);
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
    let frames = 0;
    for await (const { canvas } of new CanvasSink(track, {
      width,
      height,
      fit: 'fill',
      poolSize: 2,
    }).canvases()) {
      signal?.throwIfAborted();
      context.drawImage(canvas, 0, 0);
      const { data } = context.getImageData(0, 0, width, height);
      for (let k = 0; k < width * height; k++)
        grey[frames * width * height + k] = Math.round(
          0.299 * data[4 * k] + 0.587 * data[4 * k + 1] + 0.114 * data[4 * k + 2],
        );
      if (++frames % 10 === 0) onShare(frames / packetCount);
    }
    return new Blob([dump(grey.slice(0, frames * width * height), [frames, height, width]) as ArrayBuffer]);
  } finally {
    input.dispose();
  }
}
