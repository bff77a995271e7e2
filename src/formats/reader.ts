import type { Column, Dataset } from '../datasets/dataset';

export interface InputFile {
  /** With its folders, separated by slashes. */
  name: string;
  bytes: Uint8Array;
}

export interface Specimen {
  id?: string | undefined;
  /** Row by row; NaN where a value is missing. */
  coordinates: Float64Array;
}

/** Specimens from one file, with any covariates that stood beside them. */
export interface Batch {
  file: string;
  kind: Dataset['kind'];
  dimensions: number;
  specimens: Specimen[];
  columns?: Column[];
  warnings?: string[];
  yDown?: boolean;
}

/** A table of covariates that has yet to be joined to the specimens. */
export interface Sheet {
  file: string;
  columns: Column[];
}

export interface Reader {
  /** In lower case, with the dot. */
  extensions: string[];
  read(file: InputFile): Batch | Sheet;
}

export const isBatch = (part: Batch | Sheet): part is Batch => 'specimens' in part;

export const baseName = (path: string): string => path.replace(/^.*[\\/]/, '');

/** The text with every kind of line end as \n. */
export const textOf = ({ bytes }: InputFile): string =>
  new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n');
