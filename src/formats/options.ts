import * as z from 'zod/mini';
import { option, type Values, type ValueType } from '../options/option';
import {
  ANY_WHOLE_NUMBER,
  choice,
  COLUMN,
  FLAG,
  repeatedText,
  toNumber,
  wholeNumber,
} from '../options/types';
import { REPAIR_OPTIONS, type Repairs } from '../screening/collection';
import { COORDINATE_ORDERS, DATE_ORDERS, LAYOUTS, ROLES } from './roles';

/** Statements of one form, as statements.ts reads them. */
function statements(placeholder: string, ending: string, form = placeholder): ValueType<string[]> {
  const pattern = new RegExp(`${ending}$`, 's');
  return {
    ...repeatedText(placeholder),
    schema: z.array(z.string(form).check(z.regex(pattern, form)), `a list, each ${form}`),
  };
}

const LINES = statements('[file:]line', String.raw`(^|:)\d+`, 'the number of a line, or file:number');
const [roles, layouts] = [ROLES, LAYOUTS].map((table) => Object.keys(table).join('|'));

/** The user's answers, where files leave something open. */
const READ_OPTIONS = {
  dimensions: option<2 | 3>(
    { kind: 'number', schema: z.literal([2, 3], '2 or 3'), placeholder: '2|3', fromText: toNumber },
    { help: 'of the landmarks, where the file does not say' },
  ),
  join: option(COLUMN, {
    help: 'the table’s column that names the specimens; by default the one that matches',
  }),
  role: option(statements('[file:]columns=role', `.=(${roles})`, `column=${roles}`), {
    help: `what a column is: ${roles}; columns are a name, #3 or first..last`,
  }),
  layout: option(statements(`[file:]${layouts}`, `(^|:)(${layouts})`), {
    help: 'whether a table has a specimen in each row, a landmark, or only covariates',
  }),
  coordinateOrder: option(choice(COORDINATE_ORDERS), {
    help: 'the order of a wide table’s coordinates, where their names do not give it',
  }),
  header: option(LINES, { help: 'the line that names a table’s columns, or 0 for none' }),
  keepLine: option(LINES, { help: 'read a table’s line as data, though it looks like a note or summary' }),
  skipLine: option(LINES, { help: 'leave a table’s line out' }),
  skip: option(repeatedText('file'), { help: 'leave out a file, folder or sheet; * stands for any text' }),
  dateOrder: option(choice(DATE_ORDERS), { help: 'the order of day, month and year in dates' }),
  matchLandmarks: option(choice({ name: 'By name', order: 'By order' }), {
    help: 'how landmarks match between files; by default by name, where they have names',
  }),
  byOrder: option(repeatedText('file'), { help: 'pair this table’s rows with the specimens by their order' }),
  idOffset: option(ANY_WHOLE_NUMBER, { help: 'add this to the specimens’ numbers before joining a table' }),
  blankConflicts: option(FLAG, { help: 'leave blank a value that a table gives twice, differently' }),
  runs: option(choice({ specimens: 'Separate specimens', parts: 'Parts of one' }), {
    help: 'what runs of rows are, where a long table does not say',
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
