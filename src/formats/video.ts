import { InputError } from '../support/errors';
import { VIDEO_ENDINGS } from './names';
import type { Reader } from './reader';

// Only a browser can decode video. The app does, and passes on the frames under the video's own name: the numbers
// MARK, frames, height and width, then each frame's time in seconds, all as doubles, and then a byte for each pixel.

const MARK = -0x6672616d6573;
const HEADER = 4;

export const decodedVideo = (
  height: number,
  width: number,
  times: number[],
  grey: Uint8Array<ArrayBuffer>,
) => [
  Float64Array.from([MARK, times.length, height, width, ...times]),
  grey.subarray(0, times.length * height * width),
];

export const video: Reader = {
  extensions: VIDEO_ENDINGS,
  read({ name, bytes }) {
    const doubles = (from: number, count: number) =>
      new Float64Array(new Uint8Array(bytes.subarray(8 * from, 8 * (from + count))).buffer);
    const [mark, frames, height, width] = bytes.length < 8 * HEADER ? [] : doubles(0, HEADER);
    if (mark !== MARK || bytes.length !== 8 * (HEADER + frames) + frames * height * width)
      throw new InputError(
        'video is decoded by the browser, so open it in the app; or save its frames as .npy, time×height×width.',
      );
    const pixels = bytes.slice(8 * (HEADER + frames));
    return { file: name, height, width, footage: [{ frames, pixels }], times: doubles(HEADER, frames) };
  },
};
