import { spaceNameOf } from '../analysis/samples/embedding';
import { requestOf, type Request } from '../analysis/settings/request';
import { COMMAND_OPTIONS } from '../analysis/settings/settings';
import { choicesOf } from '../document/choices';
import type { Work } from '../document/document';
import { PROJECT_FILE } from '../formats/names';
import { IMPORT_OPTIONS } from '../formats/options';
import { argumentsOf } from '../options/arguments';
import { likelySubject } from '../screening/subjects';

/** For a POSIX shell. */
export const quoted = (word: string): string =>
  /^[\w%+,./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

const asArguments = (paths: string[]): string[] =>
  paths.map((path) => (path.startsWith('-') ? `./${path}` : path));

/** The arguments that read the same files in the same way, if the command line can read them all. */
function fromFiles({ dataset, mode, settings }: Request, { document, placed }: Work): string[] | undefined {
  const newcomers = mode === 'fit' ? placed : undefined;
  if (!dataset.paths || document.edits.length > 0 || (newcomers && !newcomers.paths)) return undefined;
  const independent = settings.subject === undefined && likelySubject(dataset) !== undefined;
  return [
    ...asArguments(dataset.paths),
    ...argumentsOf(IMPORT_OPTIONS, document.source.kind === 'own' ? document.source.reading : {}),
    ...argumentsOf(COMMAND_OPTIONS[mode], { ...settings, independent }),
    ...(newcomers?.paths ? ['--predict', ...asArguments(newcomers.paths)] : []),
  ];
}

/** The project file, and the studies that ran without the document asking for them. */
function fromProject({ dataset, mode, settings }: Request, { document }: Work): string[] {
  const saved = requestOf(dataset, mode, choicesOf(document, dataset)).settings;
  return [PROJECT_FILE, ...argumentsOf(COMMAND_OPTIONS[mode], settings, { ...saved, space: undefined })];
}

/** The command that repeats a request. It always names the space, so that it does not depend on a default. */
export function commandOf(request: Request, work: Work): string {
  const named = { ...request, settings: { ...request.settings, space: spaceNameOf(request) } };
  return ['grassmann-lab', named.mode, ...(fromFiles(named, work) ?? fromProject(named, work))]
    .map(quoted)
    .join(' ');
}
