import { mode } from 'd3-array';
import type { Column } from '../datasets/dataset';
import type { Collection, SpecimenRecord } from '../screening/collection';
import { InputError, within } from '../support/errors';
import { checkLimit, checkSize } from '../support/limits';
import { listed } from '../support/words';
import { blankCodes } from './codes';
import { joinSheets, madeUnique } from './join';
import type { ReadOptions } from './options';
import { baseName, stemOf, type Batch, type Sheet } from './reader';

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
      ...parts.find(({ column }) => column)?.column,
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

const namesAll = (names: string[]): boolean => !names.includes('') && new Set(names).size === names.length;

/** Every file's specimens in one system of units and axes, with every table joined to them. */
export function collect(name: string, batches: Batch[], sheets: Sheet[], options: ReadOptions): Collection {
  const codes = new Set(
    batches.flatMap((batch) => [...blankCodes(batch), ...(batch.missingCode ? [batch.missingCode] : [])]),
  );
  const specimens = batches.flatMap((batch) =>
    batch.specimens.map((specimen, place) => ({ ...specimen, batch, place })),
  );
  if (specimens.length === 0) throw new InputError(`${name}: it holds no specimens.`);
  // Records that are empty or flawed never decide what is expected of the others.
  const sound = specimens.filter(({ coordinates, flaw }) => coordinates.length > 0 && !flaw);
  const deciding = sound.length > 0 ? sound : specimens;
  const dimensions = mode(deciding, ({ batch }) => batch.dimensions);
  const rows = mode(deciding, ({ coordinates, batch }) => coordinates.length / batch.dimensions);
  const { kind, links, outline, yDown } =
    batches.find((batch) => batch.dimensions === dimensions) ?? batches[0];
  within(name, () => {
    checkSize(specimens.length, rows, dimensions);
    if (kind === 'landmarks') checkLimit('landmarks', rows);
  });

  // IDs repeat in real files where image names do not.
  const nameLists = [
    specimens.map(({ id }) => id ?? ''),
    specimens.map(({ image }) => image ?? ''),
    specimens.map(({ batch }) =>
      batches.length > 1 && batch.specimens.length === 1 ? stemOf(batch.file) : '',
    ),
  ].filter((names) => names.some(Boolean));
  const names = nameLists.find(namesAll) ?? nameLists.at(0);
  const ids = madeUnique(specimens.map((_, i) => names?.[i] || String(i + 1)));
  const repeated = ids.filter((id, i) => names?.[i] && id !== names[i]);

  const systems = new Set(batches.flatMap(({ system }) => system ?? []));
  const scaled = deciding.filter(({ scale }) => scale).length;
  const records = specimens.map(
    ({ coordinates, scale, batch, place, image, id, flaw }, i): SpecimenRecord => {
      const flips = systems.size > 1 && batch.system === 'RAS';
      return {
        id: ids[i],
        file: batch.file,
        number: place + 1,
        name: image ?? id,
        coordinates:
          scale || flips
            ? coordinates.map((value, k) => value * (scale || 1) * (flips && k % 3 < 2 ? -1 : 1))
            : coordinates,
        flaw:
          flaw ??
          (batch.dimensions === dimensions
            ? undefined
            : `is ${batch.dimensions}D where the others are ${dimensions}D`),
        zeroScale: scale === 0,
      };
    },
  );

  // IDs that repeat, in one file or across several, may be subjects, and so stay as a column.
  const idColumns = new Set(batches.map(({ idColumn }) => idColumn));
  const own = stackColumns(batches).filter((column) => repeated.length > 0 || !idColumns.has(column.name));
  if (names && repeated.length > 0 && !own.some((column) => idColumns.has(column.name)))
    own.push({ name: 'id', text: names });
  const ownNames = own.filter(({ text, values }) => !values && namesAll(text)).map(({ text }) => text);
  const joined = joinSheets(sheets, own, [...nameLists, ...ownNames], ids, options);
  const mixedSizes = scaled > 0 && scaled < deciding.length;
  const warnings = [
    repeated.length > 0 && `Some IDs repeat, and were numbered to tell them apart: ${listed(repeated, 3)}.`,
    mixedSizes &&
      `Only ${scaled} of ${deciding.length} specimens have a SCALE, so their sizes are not comparable. Their shapes are.`,
    systems.size > 1 && 'The files mix RAS and LPS coordinates. All were brought into LPS.',
  ];
  return {
    name: baseName(name),
    kind,
    rows,
    dimensions,
    records,
    covariates: joined.columns,
    joins: joined.joins,
    repairs: joined.repairs,
    warnings: [...warnings.filter((warning) => warning !== false), ...joined.warnings],
    missingCodes: [...codes],
    links: links?.filter((ends) => ends.every((end) => Number.isInteger(end) && end >= 0 && end < rows)),
    outline,
    yDown,
    sizeless: mixedSizes ? 'only some specimens have a SCALE' : undefined,
  };
}
