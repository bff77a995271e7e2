import { groups, mode } from 'd3-array';
import type { Column } from '../datasets/dataset';
import type { Collection, SpecimenRecord } from '../screening/collection';
import { InputError, within } from '../support/errors';
import { checkLimit, checkSize } from '../support/limits';
import { listed } from '../support/words';
import { blankCodes } from './codes';
import { isIdName } from './idNames';
import { joinSheets } from './join';
import { matchedByName } from './labels';
import { isNamed } from './match';
import type { ReadOptions } from './options';
import { baseName, stemOf, type Batch, type Sheet, type Specimen } from './reader';
import { madeUnique, namesAll } from './table';

/** The batches' own columns end to end, empty for the specimens of a file that lacks one. */
function stackColumns(batches: Batch[]): Column[] {
  if (batches.length === 1) return batches[0].columns ?? [];
  const spellings = batches.map(({ columns = [] }) => columns.map(({ name }) => name));
  // Age in one file is age in another, unless some file has both.
  const hasBoth = spellings.some((names) => !namesAll(names.map((name) => name.toLowerCase())));
  const keyOf = (name: string) => (hasBoth ? name : name.toLowerCase());
  const names = groups(spellings.flat(), keyOf).map(([, [first]]) => first);
  return names.map((name) => {
    const parts = batches.map(({ columns, specimens }) => ({
      column: columns?.find((one) => keyOf(one.name) === keyOf(name)),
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

/** Every way in which the specimens are named, the likeliest first. IDs repeat in real files where image names do not. */
export function nameListsOf(batches: Batch[]): string[][] {
  const each = (nameOf: (specimen: Specimen, batch: Batch) => string | undefined) =>
    batches.flatMap((batch) => batch.specimens.map((specimen) => nameOf(specimen, batch) ?? ''));
  const ofFiles = (nameOf: (file: string) => string | undefined) =>
    each((_, { file, specimens }) => (batches.length > 1 && specimens.length === 1 ? nameOf(file) : ''));
  const folders = ofFiles((file) => file.split('/').at(-2));
  return [
    each(({ id }) => id),
    each(({ image }) => image),
    ofFiles(stemOf),
    namesAll(folders) ? folders : [],
  ].filter((names) => names.some(Boolean));
}

/** Every file's specimens in one system of units and axes, with every table joined to them. */
export function collect(name: string, batches: Batch[], sheets: Sheet[], options: ReadOptions): Collection {
  const codes = new Set(
    batches.flatMap((batch) => [...blankCodes(batch), ...(batch.missingCode ? [batch.missingCode] : [])]),
  );
  const { specimens, note, reordered, ...landmarks } = matchedByName(
    batches.flatMap((batch) => batch.specimens.map((specimen, place) => ({ ...specimen, batch, place }))),
    options,
  );
  if (specimens.length === 0) throw new InputError(`${name}: it holds no specimens.`);
  // Records that are empty or flawed never decide what is expected of the others.
  const sound = specimens.filter(
    ({ coordinates, flaw, scale }) => coordinates.length > 0 && !flaw && scale !== 0,
  );
  const deciding = sound.length > 0 ? sound : specimens;
  const dimensions = mode(deciding, ({ batch }) => batch.dimensions);
  const rows = mode(deciding, ({ coordinates, batch }) => coordinates.length / batch.dimensions);
  const { kind, links, outline, yDown } =
    batches.find((batch) => batch.dimensions === dimensions) ?? batches[0];
  within(name, () => {
    checkSize(specimens.length, rows, dimensions);
    if (kind === 'landmarks') checkLimit('landmarks', rows);
  });

  const nameLists = nameListsOf(batches);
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
  const written = specimens.map(({ id }) => id ?? '');
  const given = written.filter(Boolean);
  const idsRepeat = new Set(given).size < given.length && (new Set(given).size > 1 || repeated.length > 0);
  const idColumns = new Set(batches.map(({ idColumn }) => idColumn));
  const columns = stackColumns(batches).filter((column) => idsRepeat || !idColumns.has(column.name));
  if ((idsRepeat || repeated.length > 0) && !columns.some((column) => idColumns.has(column.name)))
    columns.push({ name: 'id', text: idsRepeat ? written : (names ?? []) });
  const isSharedKey = (column: string, values: Float64Array) =>
    nameLists.length === 0 &&
    values.every(Number.isInteger) &&
    sheets.some((sheet) => sheet.columns.some((one) => one.name === column));
  // A table may name each specimen, or each subject.
  const otherNames = columns.filter(
    ({ name: column, text, values, isSubject }) =>
      isSubject ||
      (isIdName(column) && isSubject === undefined) ||
      ((!values || isSharedKey(column, values)) && namesAll(text)),
  );
  const sourcesOf = (column: string) =>
    batches.flatMap(({ file, columns: its }) => (its?.some((one) => isNamed(one.name, column)) ? file : []));
  const joined = joinSheets(
    sheets,
    columns,
    [...nameLists, ...otherNames.map(({ text }) => text)],
    ids,
    options,
    sourcesOf,
  );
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
    repairs: [...(note ? [note] : []), ...joined.repairs],
    ...([landmarks.landmarkNames, landmarks.landmarkNumbers].some((list) => list?.length === rows) &&
      landmarks),
    warnings: [
      ...warnings.filter((warning) => warning !== false),
      ...batches.flatMap((batch) => batch.warnings ?? []),
      ...joined.warnings,
    ],
    missingCodes: [...codes],
    links: (reordered ? undefined : links)?.filter((ends) =>
      ends.every((end) => Number.isInteger(end) && end >= 0 && end < rows),
    ),
    outline,
    yDown,
    sizeless: mixedSizes ? 'only some specimens have a SCALE' : undefined,
  };
}
