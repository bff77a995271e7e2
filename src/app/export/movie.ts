import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  QUALITY_HIGH,
  WebMOutputFormat,
} from 'mediabunny';
import { painted } from './raster';

const [FRAMES, RATE, SCALE] = [120, 30, 1.5];

/** The trend from end to end and back, as MP4 where the browser can write it, and otherwise WebM. */
export async function movieOf(
  frameAt: (time: number) => string,
  onShare: (share: number) => void,
  signal: AbortSignal,
) {
  const canvas = await painted(frameAt(0), SCALE);
  const codec = await getFirstEncodableVideoCodec(['avc', 'vp9', 'vp8'], {
    width: canvas.width,
    height: canvas.height,
  });
  if (!codec) throw new Error('This browser cannot encode video.');
  const output = new Output({
    format: codec === 'avc' ? new Mp4OutputFormat() : new WebMOutputFormat(),
    target: new BufferTarget(),
  });
  const source = new CanvasSource(canvas, { codec, bitrate: QUALITY_HIGH });
  output.addVideoTrack(source, { frameRate: RATE });
  await output.start();
  for (let frame = 0; frame < FRAMES && !signal.aborted; frame++) {
    await painted(frameAt((1 - Math.cos((2 * Math.PI * frame) / FRAMES)) / 2), SCALE, canvas);
    await source.add(frame / RATE, 1 / RATE);
    onShare(frame / FRAMES);
  }
  await (signal.aborted ? output.cancel() : output.finalize());
  signal.throwIfAborted();
  return {
    name: `morph${output.format.fileExtension}`,
    bytes: new Uint8Array(output.target.buffer as ArrayBuffer),
  };
}
