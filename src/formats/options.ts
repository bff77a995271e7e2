import * as z from 'zod/mini';
import { option, type Values } from '../options/option';
import { choice, COLUMN, FLAG, toNumber, wholeNumber } from '../options/types';
import { REPAIR_OPTIONS, type Repairs } from '../screening/collection';

/** The user's answers, where files leave something open. */
export const READ_OPTIONS = {
  dimensions: option<2 | 3>(
    { kind: 'number', schema: z.literal([2, 3], '2 or 3'), placeholder: '2|3', fromText: toNumber },
    { help: 'of the landmarks, where the file does not say' },
  ),
  join: option(COLUMN, {
    help: 'the table’s column that names the specimens; by default the one that matches',
  }),
  blankConflicts: option(FLAG, { help: 'leave blank a value that a table gives twice, differently' }),
  runs: option(choice({ specimens: 'Separate specimens', parts: 'Parts of one' }), {
    help: 'what runs of rows are, in a long table with no landmark numbers',
  }),
  clips: option(FLAG, { help: 'read arrays and tables as recordings over time, as --space dynamics does' }),
  window: option(wholeNumber(3, 1e6), { help: 'cut recordings into windows of this many frames' }),
  step: option(wholeNumber(1, 1e6), { help: 'frames between windows; by default a quarter of one' }),
};

export interface ReadOptions extends Partial<Values<typeof READ_OPTIONS>> {
  /** Whether one whole recording will do, as it does for a sample to predict. */
  whole?: boolean | undefined;
}

/** How files are read and repaired. */
export const IMPORT_OPTIONS = { ...READ_OPTIONS, ...REPAIR_OPTIONS };

export type ImportOptions = ReadOptions & Repairs;
