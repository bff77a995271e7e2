/** What a simulated recording is rendered from. The analysis sees only the pixels. */
export interface FilmParameters {
  frames: number;
  /** What is to be predicted: a frequency, a speed or a number of people. */
  value: number;
  noise: number;
  /** Shared by all the recordings of a data set. */
  seed: number;
  /** Selects this recording's random stream, so that two recordings with the same value differ. */
  take: number;
}

/** A simulator of recordings: videos, or signals, whose frame is one row of channels. */
export interface Film {
  height: number;
  width: number;
  /** The values frame after frame, and row after row. */
  render(parameters: FilmParameters): Uint8Array | Float64Array;
}
