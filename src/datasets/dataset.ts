import type { Recipe } from '../films/films';
import type { Curve } from '../regression/curves/curve';
import type { Measurements } from '../spaces/space';
import type { SpaceName } from '../spaces/spaces';
import { pick } from '../support/numbers';

/** One covariate, with an entry for each specimen. */
export interface Column {
  name: string;
  /** As written; empty where missing. */
  text: string[];
  /** For a column of numbers; NaN where missing. */
  values?: Float64Array | undefined;
  unit?: string | undefined;
  /** Why a column that is mostly numbers could not be read as numbers. */
  flaw?: string | undefined;
  /** Whether it names repeated subjects, if the user has stated its role. */
  isSubject?: boolean | undefined;
}

/** A recording: its values frame after frame, or the recipe of a simulated one. */
export type Recording = { frames: number; pixels: Uint8Array | Float64Array } | Recipe;

/** The frames of one recording that make a clip. */
export interface Span {
  source: number;
  start: number;
  frames: number;
}

export interface Clips {
  /** A signal's frame is one row of channels. */
  height: number;
  width: number;
  footage: Recording[];
  /** One for each specimen. */
  spans: Span[];
  /** Whether the spans are sliding windows, which may overlap and whose frames are weighted by `frameWeights`. */
  windowed: boolean;
  /** Frames a second, where the clips came from video. */
  rate?: number | undefined;
}

/** Specimens as measured, before any space is chosen. Plain data that is never changed in place. */
export interface Dataset extends Measurements {
  name: string;
  /**
   * For landmarks, each row of a specimen is a point. For bases, its columns span a subspace. Clips have no
   * coordinates.
   */
  kind: 'landmarks' | 'bases' | 'clips';
  clips?: Clips | undefined;
  /** Unique. */
  ids: string[];
  covariates: Column[];
  warnings: string[];
  simulated?: boolean;
  /** The landmarks run round a closed outline, in order. */
  outline?: boolean | undefined;
  /** Pairs of landmarks, from 0, that the file says to join. */
  links?: [number, number][] | undefined;
  /** One for each row, where the files name their landmarks. */
  landmarkNames?: string[] | undefined;
  /** Each row's number in the files, where that is not its place counted from 1. */
  landmarkNumbers?: number[] | undefined;
  /** The places in the files, from 0, of landmarks that screening left out. */
  droppedLandmarks?: number[] | undefined;
  /** Why the specimens' sizes mean nothing, as a clause: some are in pixels, say, or all are already aligned. */
  sizeless?: string | undefined;
  /** How tables were joined and what screening changed, in sentences for a methods paragraph. */
  repairs?: string[] | undefined;
  /** The files or folders that it was read from, if the command line can read the same ones. */
  paths?: string[] | undefined;
  /** y grows downwards, as in an image. */
  yDown?: boolean;
  credit?: string;
  /** For a paper's demonstration, the paper's space. The app opens it in that one. */
  paperSpace?: SpaceName | undefined;
  /** The curve that a simulation drew its samples around. */
  truth?: Curve;
}

const DEFAULT_SPACES = { landmarks: 'kendall', bases: 'subspace', clips: 'dynamics' } as const;

export const defaultSpace = ({ kind }: Dataset): SpaceName => DEFAULT_SPACES[kind];

export const numberColumn = (name: string, values: Iterable<number>, unit?: string): Column => {
  const numbers = Float64Array.from(values);
  return {
    name,
    text: Array.from(numbers, (value) => (Number.isNaN(value) ? '' : String(value))),
    values: numbers,
    unit,
  };
};

const indices = new WeakMap<readonly string[], ReadonlyMap<string, number>>();

/** A map from ID to index. It is cached, because every view needs it after every refit. */
export function indexById(ids: readonly string[]): ReadonlyMap<string, number> {
  const index = indices.get(ids) ?? new Map(ids.map((id, i) => [id, i]));
  indices.set(ids, index);
  return index;
}

export const pickRows = (column: Column, rows: readonly number[]): Column => ({
  ...column,
  text: rows.map((i) => column.text[i] ?? ''),
  values: column.values && pick(column.values, rows),
});

/** The same data set with only these specimens, in this order. */
export function keepSpecimens(dataset: Dataset, kept: readonly number[]): Dataset {
  const { clips } = dataset;
  const size = dataset.rows * dataset.dimensions;
  const coordinates = new Float64Array(kept.length * size);
  kept.forEach((i, k) => coordinates.set(dataset.coordinates.subarray(i * size, (i + 1) * size), k * size));
  return {
    ...dataset,
    count: kept.length,
    coordinates,
    clips: clips && { ...clips, spans: kept.map((i) => clips.spans[i]) },
    ids: kept.map((i) => dataset.ids[i]),
    covariates: dataset.covariates.map((column) => pickRows(column, kept)),
  };
}
