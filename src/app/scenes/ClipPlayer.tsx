import { range } from 'd3-array';
import { useEffect, useMemo, useRef, useState } from 'react';
import { pixelsOf } from '../../datasets/clips';
import type { Clips } from '../../datasets/dataset';
import { polyline } from '../../figures/viewport';
import { bounds } from '../../support/numbers';
import { useFrames } from '../controls/hooks';
import { isPlaying, useView } from '../view/view';

interface GreyImageProps {
  values: ArrayLike<number>;
  width: number;
  /** The values that are drawn black and white. */
  levels: [number, number];
  label: string;
}

export function GreyImage({ values, width, levels: [black, white], label }: GreyImageProps) {
  const ref = useRef<HTMLCanvasElement>(null);
  const height = values.length / width;
  useEffect(() => {
    const image = new ImageData(width, height);
    for (let k = 0; k < values.length; k++) {
      image.data.fill((255 * (values[k] - black)) / (white - black || 1), 4 * k, 4 * k + 3);
      image.data[4 * k + 3] = 255;
    }
    ref.current?.getContext('2d')?.putImageData(image, 0, 0);
  }, [values, width, height, black, white]);
  return <canvas ref={ref} className="film" width={width} height={height} role="img" aria-label={label} />;
}

const FRAMES_PER_SECOND = 15;
const [MAX_CHANNELS, MAX_FRAMES_SHOWN] = [6, 200];

/** A video as it plays, or a signal's first channels as they scroll by. */
export function ClipPlayer({
  clips: { footage, spans, height, width },
  index,
  label,
  playing,
}: {
  clips: Clips;
  index: number;
  label: string;
  /** By default it follows the workspace's play button. */
  playing?: boolean;
}) {
  const { source, start, frames } = spans[index];
  const size = height * width;
  const recording = footage[source];
  const values = useMemo(
    () => pixelsOf(recording).subarray(start * size, (start + frames) * size),
    [recording, start, frames, size],
  );
  const levels = useMemo(
    (): [number, number] => (values instanceof Uint8Array ? [0, 255] : bounds(values)),
    [values],
  );
  const [frame, setFrame] = useState(0);
  const elapsedFrames = useRef(0);
  const workspacePlaying = useView(isPlaying);
  useFrames(playing ?? workspacePlaying, (seconds) =>
    setFrame(Math.floor((elapsedFrames.current += seconds * FRAMES_PER_SECOND * (height === 1 ? 2 : 1)))),
  );
  const current = frame % frames;
  if (height > 1)
    return (
      <GreyImage
        values={values.subarray(current * size, (current + 1) * size)}
        width={width}
        levels={levels}
        label={`The clip ${label}`}
      />
    );

  const [channels, shown] = [Math.min(width, MAX_CHANNELS), Math.min(frames, MAX_FRAMES_SHOWN)];
  const first = frame % (frames - shown + 1);
  const trace = (channel: number) =>
    range(shown).map((k): [number, number] => [
      (420 * k) / (shown - 1),
      (300 / channels) *
        (channel + (levels[1] - values[(first + k) * size + channel]) / (levels[1] - levels[0] || 1)),
    ]);
  return (
    <svg
      className="film traces"
      viewBox="0 0 420 300"
      role="img"
      aria-label={`${channels} channels of the signal ${label}`}
    >
      <path
        d={range(channels)
          .map((channel) => polyline(trace(channel)))
          .join('')}
      />
    </svg>
  );
}
