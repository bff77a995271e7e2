import { Question } from '../support/errors';
import type { ReadOptions } from './options';
import type { CoordinateOrder, Layout, Role } from './roles';

// A reading says how each file, sheet, row and column was understood. It is filled in as the files are read, so that
// it can be shown, and corrected, even where reading stops at an error.

/** Something in a file that was not used, such as “line 12”, and why, as a phrase: “a region, not a landmark”. */
export interface Skipped {
  what: string;
  reason: string;
  /** For a row that the user can ask to keep. */
  line?: number | undefined;
}

export interface ColumnReading {
  name: string;
  role: Role;
  /** Why it is ignored, or what is wrong with it. */
  note?: string | undefined;
  /** Whether it holds a few small whole numbers, which may be codes for categories. */
  mayBeCodes?: boolean | undefined;
}

export interface TableReading {
  /** The header's line, or 0 if there is none. */
  header: number;
  /** The first lines that hold anything, among which the header is. */
  top: { line: number; text: string }[];
  layout?: Layout | undefined;
  /** 1 for lines. */
  dimensions?: number | undefined;
  /** Absent where the columns' names give each coordinate its place. */
  order?: CoordinateOrder | undefined;
}

export interface JoinReading {
  /** The columns that named the specimens. With none, the rows were paired by their order. */
  keys: string[];
  /** Each specimen that has a row, with that row's line and the name that it has there. */
  pairs: { specimen: string; line: number; name: string }[];
  unpaired: string[];
  /** Columns that an earlier file also gives for some of the same specimens. */
  repeats: { file: string; column: string }[];
}

export interface FileReading {
  /** With its folders. An archive is the folder of its files, and a workbook of several sheets is theirs. */
  name: string;
  role: 'specimens' | 'recordings' | 'covariates' | 'ignored' | 'unreadable';
  /** Why it is ignored or unreadable. */
  reason?: string | undefined;
  /** Its specimens, frames or rows of covariates. */
  count?: number | undefined;
  columns: ColumnReading[];
  /** The first few, with a cell for each column. */
  rows: { line?: number | undefined; cells: string[] }[];
  skipped: Skipped[];
  table?: TableReading | undefined;
  join?: JoinReading | undefined;
}

export type Reading = FileReading[];

export const SHOWN_ROWS = 3;

export const TAKEN_OUT = 'taken out of this import';

export const fileReading = (name: string, role: FileReading['role'], reason?: string): FileReading => ({
  name,
  role,
  reason,
  columns: [],
  rows: [],
  skipped: [],
});

/** One way to settle a question: options to set, or statements to add. */
export interface Answer {
  label: string;
  change: ReadOptions;
}

/** A question about the files that knows its possible answers. */
export class Ambiguity extends Question {
  constructor(
    option: keyof ReadOptions,
    message: string,
    readonly answers: Answer[],
  ) {
    super(option, message);
  }
}

/** The reading with the column that is taken for repeated subjects, which is guessed from the whole data set. */
export const withSubject = (reading: Reading, subject: string | undefined): Reading =>
  reading.map((file) => ({
    ...file,
    columns: file.columns.map((column) =>
      column.name === subject && (column.role === 'number' || column.role === 'category')
        ? { name: subject, role: 'subject' }
        : column,
    ),
  }));
