import type { Preview } from '../../analysis/preview/preview';
import type { Choices } from '../../analysis/settings/settings';
import type { ImportOptions } from '../../formats/options';
import { covers, isAbout, withAnswer } from '../../formats/statements';
import type { Given } from '../../worker/api';

/** Files, and how to read them. */
export interface Import {
  files: Given[];
  options: ImportOptions;
  /** The choices of the open work, if this is a new reading of its data. */
  reviewed?: Choices | undefined;
}

/** Files that have been read, and wait for the user to look them over. */
export interface Draft extends Import {
  preview: Preview;
  /** Tables that were dropped by themselves. They go with any specimens that are dropped next. */
  loose?: Given[] | undefined;
  /** The open data, which those tables did not seem to belong to. */
  partner?: (Import & { name: string }) | undefined;
}

type Read = (files: Given[], options: ImportOptions) => Promise<Preview>;

const STATEMENTS = ['role', 'layout', 'header', 'keepLine', 'skipLine', 'skip', 'byOrder'] as const;

/** The options without some kinds of statement about these files. */
function withoutStatements(
  options: ImportOptions,
  names: string[],
  kinds: readonly (typeof STATEMENTS)[number][] = STATEMENTS,
) {
  const isOf = (statement: string) =>
    names.some(
      (name) =>
        statement.replace(/^\//, '') === name ||
        (!name.includes('/') && isAbout(statement, name)) ||
        statement.startsWith(`${name}:`) ||
        statement.startsWith(`${name}/`),
    );
  const kept = kinds.map((kind) => {
    const statements = options[kind]?.filter((statement) => !isOf(statement));
    return [kind, statements?.length ? statements : undefined];
  });
  return { ...options, ...Object.fromEntries(kept) } as ImportOptions;
}

/** The options without anything that the user stated about tables. */
export const guessedAgain = (options: ImportOptions): ImportOptions => ({
  ...options,
  ...Object.fromEntries(
    [...STATEMENTS, 'join', 'idOffset', 'coordinateOrder', 'dateOrder', 'matchLandmarks'].map((key) => [
      key,
      undefined,
    ]),
  ),
});

/** An import as it is kept: a file that was given by itself and then taken out is no longer part of it. */
export function withoutTakenOut({ files, options }: Import): Import {
  const gone = files.filter(
    ({ name }) => !name.includes('/') && options.skip?.some((scope) => scope.replace(/^\//, '') === name),
  );
  if (gone.length === 0) return { files, options };
  return {
    files: files.filter((file) => !gone.includes(file)),
    options: withoutStatements(
      options,
      gone.map(({ name }) => name),
    ),
  };
}

/** Windows that suit a lone recording: 60 frames, or a third of a short one. */
export function windowsFor({ reading }: Preview) {
  const frames = reading.find(({ role }) => role === 'recordings')?.count ?? Infinity;
  const window = frames >= 120 ? 60 : Math.max(3, Math.floor(frames / 3));
  return { window, step: Math.ceil(window / 4) };
}

/** The statements by which newly added tables replace the columns that earlier files gave. */
function replacements({ reading }: Preview, added: Given[]): ImportOptions | undefined {
  const isNew = (file: string) => added.some(({ name }) => covers(`/${name}`, file));
  const replaced = reading.flatMap(({ name, join }) =>
    (join?.repeats ?? []).flatMap(({ file, column }) =>
      isNew(name) === isNew(file) ? [] : { file: isNew(name) ? file : name, column: column.toLowerCase() },
    ),
  );
  if (replaced.length === 0) return undefined;
  const [skip, role]: [string[], string[]] = [[], []];
  for (const { name, role: holds, columns } of reading) {
    const gone = columns.filter((one) =>
      replaced.some(({ file, column }) => file === name && column === one.name.toLowerCase()),
    );
    const emptied = columns.every((one) => gone.includes(one) || one.role === 'id' || one.role === 'ignored');
    if (gone.length > 0 && holds === 'covariates' && emptied) skip.push(name);
    else role.push(...gone.map((column) => `${name}:${column.name}=ignored`));
  }
  return { ...(skip.length > 0 && { skip }), ...(role.length > 0 && { role }) };
}

/** A new table may hold a better covariate, or the subjects, so those are guessed again. */
const forNewTable = ({
  by: _by,
  terms: _terms,
  hold: _hold,
  breaks: _breaks,
  subject,
  ...choices
}: Choices): Choices => (subject === undefined ? choices : { ...choices, subject });

/** An import with more files. One with the name of an earlier file replaces it, and a table replaces the columns that it repeats. */
export async function withFiles(base: Import | Draft, added: Given[], read: Read): Promise<Draft> {
  const names = added.map(({ name }) => name);
  const others = base.files.filter(({ name }) => !names.includes(name));
  const files = [...others, ...added];
  let options = withoutStatements(base.options, names, ['skip', 'keepLine', 'skipLine']);
  // Windows that were chosen for a lone recording are chosen again.
  if (
    'preview' in base &&
    options.window === windowsFor(base.preview).window &&
    base.preview.reading.filter(({ role }) => role === 'recordings').length === 1
  )
    options = { ...options, window: undefined, step: undefined };
  let preview = await read(files, options);
  const retry = async (next: ImportOptions) => (preview = await read(files, (options = next)));
  if (preview.problem?.option === 'role' && !preview.problem.answers)
    await retry(withoutStatements(options, names));
  // One recording is of use only as windows.
  if (preview.problem?.option === 'window') await retry({ ...options, ...windowsFor(preview) });
  const replacing = replacements(preview, added);
  if (replacing) await retry(withAnswer(options, replacing));
  const corrects = replacing !== undefined || others.length < base.files.length;
  return {
    files,
    options,
    preview,
    reviewed: base.reviewed && (corrects ? base.reviewed : forNewTable(base.reviewed)),
  };
}

const lacksSpecimens = ({ preview }: Draft): boolean => preview.problem?.option === 'specimens';

/** The draft for files that were dropped while `waiting` was in the dialog and `open` on the screen. */
export async function draftOf(
  added: Given[],
  waiting: Draft | undefined,
  open: Draft['partner'],
  read: Read,
): Promise<Draft> {
  const alone = await withFiles({ files: [], options: {} }, added, read);
  if (!lacksSpecimens(alone)) {
    if (!waiting?.loose) return alone;
    const options = waiting.reviewed || !lacksSpecimens(waiting) ? {} : waiting.options;
    return withFiles({ files: waiting.loose, options }, added, read);
  }
  // Tables by themselves belong to the specimens that are waiting or open, if they name them.
  const loose = [
    ...(waiting?.loose ?? []).filter(({ name }) => !added.some((file) => file.name === name)),
    ...added,
  ];
  if (waiting && !lacksSpecimens(waiting))
    return { ...(await withFiles(waiting, added, read)), loose: waiting.loose && loose };
  const joined = open && (await withFiles(open, loose, read));
  if (joined && joined.preview.problem?.option !== 'join') return { ...joined, loose };
  // Several tables of numbers are signals.
  const signals = added.length > 2 && (await withFiles({ files: [], options: { clips: true } }, added, read));
  if (signals && !lacksSpecimens(signals)) return signals;
  return { ...(waiting ? await withFiles(waiting, added, read) : alone), loose, partner: open };
}
