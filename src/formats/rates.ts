import { bisectRight, min, pairs, range } from 'd3-array';
import { within } from '../support/errors';
import { checkLimit, MEGABYTE } from '../support/limits';
import { average, type Numbers } from '../support/numbers';
import { counted, listed, formatTrimmed } from '../support/words';
import { baseName, type Recordings } from './reader';

// A dynamical system counts time in frames, so every clip must have the same time between its frames.

/** Frames a second, from the usual gaps. Their mean undoes a container's rounding to milliseconds. */
function rateOf(times: Numbers): number | undefined {
  const gaps = pairs(times, (before, after) => after - before).filter((gap) => gap > 0);
  const usual = gaps.toSorted((a, b) => a - b)[gaps.length >> 1];
  return gaps.length > 0 ? 1 / average(gaps.filter((gap) => Math.abs(gap - usual) <= usual / 4)) : undefined;
}

/** Whether frames come evenly at this rate, to within the difference between 29.97 and 30. */
function keepsRate(times: Numbers, rate: number): boolean {
  const gaps = pairs(times, (before, after) => (after - before) * rate);
  return (
    gaps.length === 0 || (Math.abs(average(gaps) - 1) < 0.01 && gaps.every((gap) => Math.abs(gap - 1) < 0.3))
  );
}

/** Each new frame blends the two about its time. Taking the nearer would make steady motion jerk. */
function resampled(part: Recordings, times: Numbers, rate: number) {
  const [recording] = part.footage;
  if (!('pixels' in recording)) return { part };
  const size = part.height * part.width;
  const frames = 1 + Math.floor((times[times.length - 1] - times[0]) * rate + 0.05);
  checkLimit('megabytes', (frames * size) / MEGABYTE);
  const pixels = new Uint8Array(frames * size);
  const nearest = range(frames).map((k) => {
    const time = times[0] + k / rate;
    const before = Math.min(times.length - 2, bisectRight(times, time) - 1);
    const share = Math.min(1, (time - times[before]) / (times[before + 1] - times[before]) || 0);
    for (let i = 0, at = before * size; i < size; i++, at++)
      pixels[k * size + i] = Math.round(
        (1 - share) * recording.pixels[at] + share * recording.pixels[at + size],
      );
    return before + Math.round(share);
  });
  return { part: { ...part, footage: [{ frames, pixels }] }, nearest };
}

/**
 * The videos at one rate: `wanted`, or else the lowest of theirs, which invents the fewest frames. For one that was
 * resampled, `nearest` gives the original frame that is nearest each new one.
 */
export function atOneRate(parts: Recordings[], wanted?: number) {
  const rate = wanted ?? min(parts, ({ times }) => times && rateOf(times));
  const results = parts.map((part): { part: Recordings; nearest?: number[] } =>
    rate && part.times && !keepsRate(part.times, rate)
      ? within(part.file, () => resampled(part, part.times ?? [], rate))
      : { part },
  );
  const changed = results.flatMap(({ part, nearest }) => (nearest ? baseName(part.file) : []));
  const notes =
    rate && changed.length > 0
      ? [
          `${counted(changed.length, 'video')} with another or an uneven frame rate ${changed.length > 1 ? 'were' : 'was'} resampled to ${formatTrimmed(rate, 4)} frames a second: ${listed(changed, 3)}.`,
        ]
      : [];
  return {
    parts: results.map(({ part }) => part),
    nearest: results.map(({ nearest }) => nearest),
    rate,
    notes,
  };
}
