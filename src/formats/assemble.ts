import { mode } from 'd3-array';
import type { Column, Dataset } from '../datasets/dataset';
import { formsOutline } from '../datasets/outline';
import { InputError, within } from '../support/errors';
import { checkLimit, checkSize } from '../support/limits';
import { counted, listed } from '../support/words';
import { joinSheet } from './join';
import { baseName, type Batch, type Sheet } from './reader';

/** Numbers the second and later uses of a name. */
function madeUnique(names: string[]): string[] {
  const taken = new Set(names);
  const uses = new Map<string, number>();
  return names.map((name) => {
    let use = (uses.get(name) ?? 0) + 1;
    while (use > 1 && taken.has(`${name} (${use})`)) use++;
    uses.set(name, use);
    return use === 1 ? name : `${name} (${use})`;
  });
}

/** The batches' own columns end to end, empty for the specimens of a file that lacks one. */
function stackColumns(batches: Batch[]): Column[] {
  if (batches.length === 1) return batches[0].columns ?? [];
  const names = new Set(batches.flatMap(({ columns = [] }) => columns.map(({ name }) => name)));
  return [...names].map((name) => {
    const parts = batches.map(({ columns, specimens }) => ({
      column: columns?.find((own) => own.name === name),
      specimens,
    }));
    const numeric = parts.every(({ column }) => !column || column.values);
    return {
      name,
      text: parts.flatMap(({ column, specimens }) => column?.text ?? specimens.map(() => '')),
      values: numeric
        ? Float64Array.from(
            parts.flatMap(({ column, specimens }) => specimens.map((_, i) => column?.values?.[i] ?? NaN)),
          )
        : undefined,
      flaw: parts.find(({ column }) => column?.flaw)?.column?.flaw,
    };
  });
}

/** One data set from every file's specimens, with every table joined to them. */
export function assemble(name: string, batches: Batch[], sheets: Sheet[]): Dataset {
  const specimens = batches.flatMap((batch) => batch.specimens.map((specimen) => ({ ...specimen, batch })));
  const ids = madeUnique(specimens.map(({ id }, i) => id ?? String(i + 1)));
  const { kind } = batches[0];
  const dimensions = mode(specimens, ({ batch }) => batch.dimensions);
  const rows = mode(specimens, ({ coordinates, batch }) => coordinates.length / batch.dimensions);
  const noun = kind === 'landmarks' ? 'landmark' : 'row';
  within(name, () => {
    checkSize(specimens.length, rows, dimensions);
    if (kind === 'landmarks') checkLimit('landmarks', rows);
  });

  const coordinates = new Float64Array(specimens.length * rows * dimensions);
  specimens.forEach(({ coordinates: own, batch }, i) => {
    const fault = (problem: string) => new InputError(`${batch.file}: specimen ${ids[i]} ${problem}.`);
    if (batch.dimensions !== dimensions)
      throw fault(`is ${batch.dimensions}D, where the others are ${dimensions}D`);
    if (own.length !== rows * dimensions)
      throw fault(`has ${counted(own.length / dimensions, noun)}, where the others have ${rows}`);
    for (let k = 0; k < own.length; k++) {
      if (Number.isFinite(own[k])) continue;
      throw fault(
        `has ${Number.isNaN(own[k]) ? 'no value' : 'an infinite value'} for ${noun} ${Math.floor(k / dimensions) + 1}`,
      );
    }
    coordinates.set(own, i * own.length);
  });

  const own = stackColumns(batches);
  const names = specimens.some(({ id }) => id !== undefined) ? [specimens.map(({ id }) => id ?? '')] : [];
  const joins = sheets.map((sheet) => within(sheet.file, () => joinSheet(sheet, names, ids)));
  const columns = [...own, ...joins.flatMap((join) => join.columns)];
  const columnNames = madeUnique(columns.map((column) => column.name));
  const repeated = ids.filter((id, i) => specimens[i].id !== undefined && id !== specimens[i].id);
  const measured = { count: specimens.length, rows, dimensions, coordinates };
  return {
    ...measured,
    name: baseName(name),
    kind,
    ids,
    covariates: columns.map((column, k) => ({ ...column, name: columnNames[k] })),
    warnings: [
      ...batches.flatMap((batch) => batch.warnings ?? []),
      ...(repeated.length > 0
        ? [`Some IDs repeat, and were numbered to tell them apart: ${listed(repeated, 3)}.`]
        : []),
      ...joins.flatMap((join) => join.warnings),
    ],
    outline: kind === 'landmarks' && formsOutline(measured),
    yDown: batches[0].yDown,
  };
}
