import type { Column, Dataset, Recording } from '../datasets/dataset';
import { InputError, Question } from '../support/errors';
import type { DecimalMark } from './numbers';
import type { ReadOptions } from './options';
import type { FileReading, Skipped } from './reading';

export interface InputFile {
  /** With its folders, separated by slashes. */
  name: string;
  bytes: Uint8Array;
  /** In place of bytes: data that was read before, whose files are not at hand. */
  dataset?: Dataset | undefined;
}

export interface Specimen {
  id?: string | undefined;
  image?: string | undefined;
  /** Row by row, as written; NaN where a value is missing. */
  coordinates: Float64Array;
  /** Each landmark's name, where the file gives them. Specimens that name their landmarks are matched by name. */
  labels?: string[] | undefined;
  /** Units for each pixel. */
  scale?: number | undefined;
  /** What is wrong with its record, to finish a sentence about it. */
  flaw?: string | undefined;
}

/** Specimens from one file, with what the file says about them. */
export interface Batch {
  file: string;
  kind: Exclude<Dataset['kind'], 'clips'>;
  dimensions: number;
  specimens: Specimen[];
  columns?: Column[] | undefined;
  /** The one of those that gave the specimens their IDs. */
  idColumn?: string | undefined;
  /** Pairs of landmarks to join, counted from 0. */
  links?: [number, number][] | undefined;
  outline?: boolean | undefined;
  yDown?: boolean | undefined;
  /** How the file marks a missing value, if it says. */
  missingCode?: string | undefined;
  /** 3D Slicer's two systems, which differ by the signs of x and y. */
  system?: 'RAS' | 'LPS' | undefined;
  skipped?: Skipped[] | undefined;
  warnings?: string[] | undefined;
}

/** A table of covariates that has yet to be joined to the specimens. */
export interface Sheet {
  file: string;
  columns: Column[];
  /** Each column's cells as names, where a covariate might take one as missing. */
  spellings?: string[][] | undefined;
  /** The columns that the user stated to be IDs. */
  keys?: string[] | undefined;
  lines?: number[] | undefined;
  /** Whether it is left out, and not asked about, if it does not name the specimens. */
  mayBeNotes?: boolean | undefined;
  reading?: FileReading | undefined;
}

/** The cells of a text table or of a sheet, before its header is found. */
export interface Grid {
  file: string;
  /** Its name, in a workbook of several. */
  sheet?: string | undefined;
  cells: string[][];
  /** Each row's line, where that may not be its place. */
  lines?: number[] | undefined;
  /** The decimal mark to assume if the numbers do not show one. */
  mark?: DecimalMark | undefined;
  /** Whether it is known that no cell holds a comma, which saves looking at each. */
  commaless?: boolean | undefined;
}

/** Videos or signals from one file. */
export interface Recordings {
  file: string;
  height: number;
  width: number;
  footage: Recording[];
  /** For a video, when each frame is shown, in seconds. */
  times?: Float64Array | undefined;
  skipped?: Skipped[] | undefined;
}

export type Part = Batch | Sheet | Recordings;

export interface Reader {
  /** In lower case, with the dot. */
  extensions: string[];
  /** What the start of such a file looks like, when it is named .txt. */
  signature?: RegExp;
  read(file: InputFile, options: ReadOptions): Part | Grid | Part[] | Promise<(Part | Grid)[]>;
}

export const isBatch = (part: Part): part is Batch => 'specimens' in part;
export const isRecordings = (part: Part): part is Recordings => 'footage' in part;
export const isSheet = (part: Part): part is Sheet => !isBatch(part) && !isRecordings(part);

export const baseName = (path: string): string => path.replace(/^.*[\\/]/, '');

/** A file's name without its folders. A sheet keeps its workbook's. */
export const shortName = (path: string): string => /[^/]*\.xlsx\/[^/]*$/i.exec(path)?.[0] ?? baseName(path);

/** The name that a file gives to its one specimen. */
export const stemOf = (path: string): string => baseName(path).replace(/(\.mrk)?\.[^.]*$/i, '');

/** Windows saves “Unicode” text as UTF-16, in which every plain letter comes with a zero byte. */
export function checkNotUtf16({ bytes }: InputFile): void {
  if (bytes.subarray(0, 64).includes(0))
    throw new InputError('it is not UTF-8 text, and may be UTF-16. Save it as UTF-8, or as “CSV UTF-8”.');
}

export function decoded(file: InputFile): string {
  checkNotUtf16(file);
  return new TextDecoder().decode(file.bytes);
}

/** The text with every kind of line end as \n, and without the mark that DOS put at the end of a file. */
export const textOf = (file: InputFile): string => decoded(file).split('\x1a', 1)[0].replace(/\r\n?/g, '\n');

export interface Line {
  number: number;
  text: string;
}

/** The lines that hold something, trimmed. */
export const linesOf = (file: InputFile): Line[] =>
  textOf(file)
    .split('\n')
    .map((text, k) => ({ number: k + 1, text: text.trim() }))
    .filter(({ text }) => text !== '' && !text.startsWith('```'));

/** For a flat run of coordinates: 2 or 3, whichever divides their number, or the user's word where both do. */
export function dimensionsOf(values: number, { dimensions }: ReadOptions): 2 | 3 {
  const fitting = ([2, 3] as const).filter((d) => values % d === 0);
  const chosen = fitting.length === 1 ? fitting[0] : fitting.find((d) => d === dimensions);
  if (chosen) return chosen;
  throw new Question(
    'dimensions',
    fitting.length > 0
      ? `its ${values} coordinates could be ${values / 2} landmarks in 2D or ${values / 3} in 3D, and it does not say which. Give the dimensions.`
      : `its ${values} coordinates make neither whole 2D nor whole 3D landmarks.`,
  );
}
