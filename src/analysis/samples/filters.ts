import * as z from 'zod/mini';
import type { ValueType } from '../../options/option';
import { listed, formatTrimmed } from '../../support/words';

/** Keeps the rows whose value in a column is one of `values`, or else lies from `low` to `high`. */
export interface Filter {
  column: string;
  values?: string[] | undefined;
  low?: number | undefined;
  high?: number | undefined;
}

const MESSAGE =
  'a list of filters: { column, values } or { column, low, high }, which the command line writes as column=value or column=low..high';

const filterSchema = z.strictObject(
  {
    column: z.string(MESSAGE),
    values: z.optional(z.array(z.string(MESSAGE), MESSAGE)),
    low: z.optional(z.number(MESSAGE)),
    high: z.optional(z.number(MESSAGE)),
  },
  MESSAGE,
);

/** Reads `column=value`, or `column=low..high` with either end left out. Values of one column are alternatives. */
function withFilter(text: string, filters: Filter[] = []): Partial<Filter>[] {
  const [, column, value = ''] = /^(.+?)=(.*)$/s.exec(text) ?? [];
  const ends = value.split('..').map((end) => (end === '' ? undefined : Number(end)));
  if (ends.length === 2 && !ends.some(Number.isNaN))
    return [...filters, { column, low: ends[0], high: ends[1] }];
  const earlier = filters.find((filter) => filter.column === column && filter.values);
  return [
    ...filters.filter((filter) => filter !== earlier),
    { column, values: [...(earlier?.values ?? []), value] },
  ];
}

export const FILTERS: ValueType<Filter[]> = {
  kind: 'other',
  schema: z.array(filterSchema, MESSAGE),
  placeholder: 'column=value',
  repeats: true,
  fromText: withFilter,
  toTexts: (filters) =>
    filters.flatMap(({ column, values, low, high }) =>
      (values ?? [`${low ?? ''}..${high ?? ''}`]).map((value) => `${column}=${value}`),
    ),
};

export function describeFilter({ column, values, low, high }: Filter): string {
  if (values) return `${column} ${listed(values, 8, 'or') || 'none'}`;
  return `${column}${low === undefined ? '' : ` from ${formatTrimmed(low)}`}${high === undefined ? '' : ` up to ${formatTrimmed(high)}`}`;
}
