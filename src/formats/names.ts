import { least } from 'd3-array';
import { within } from '../support/errors';
import { checkLimit, MEGABYTE } from '../support/limits';

/** Whether a file found in a folder or archive could be data, and is not a note or something a system left there. */
export const isDataFile = (name: string): boolean =>
  !/(^|\/)(__MACOSX\/|\.[^./]|~\$)/.test(name) && !/(^|\/)(readme|licen[cs]e)[^/]*$/i.test(name);

export const endsIn = (name: string, endings: readonly string[]): boolean =>
  endings.some((ending) => name.toLowerCase().endsWith(ending));

export const VIDEO_ENDINGS = ['.mp4', '.m4v', '.mov', '.webm', '.mkv', '.avi'];

export const isVideo = (name: string): boolean => endsIn(name, VIDEO_ENDINGS);

const PROJECT_ENDING = '.grassmann';

export const isProject = (name: string): boolean => endsIn(name, [PROJECT_ENDING]);

/** Whether a column's name says that it counts moments, as time_s and Frame (n) do. */
export const isClock = (name: string): boolean =>
  /^(t|time|timestamp|frame|index|sample|seconds?)([ ._-]?(m?s|sec|no|number|id|index))?(\s*[([].*)?$/i.test(
    name,
  );

export const isZip = (name: string): boolean => endsIn(name, ['.zip']);

export const checkFileSize = (name: string, bytes: number): void =>
  within(name, () => checkLimit(isProject(name) ? 'megabytes in a project' : 'megabytes', bytes / MEGABYTE));

export const PROJECT_FILE = `project${PROJECT_ENDING}`;
export const REPORT_FILE = 'report.html';

/** The name of every export, other than the project, the report and the figures. */
const EXPORTED = [
  ...'specimens synthesized measures aligned scores residual-shapes landmarks landmark-tests terms pairs geomorph comparison classification sequence prediction'
    .split(' ')
    .map((table) => `${table}.csv`),
  'synthesized.tps',
  'geomorph.R',
  'model.json',
];

const isExport = (name: string): boolean =>
  [PROJECT_FILE, REPORT_FILE, ...EXPORTED].includes(name.replace(/^.*\//, '')) ||
  /(\.svg|\.png|\bmorph\.\w+)$/.test(name);

/**
 * The project of a folder or zip that holds exports and nothing else: one with its report beside it. Of several, it is
 * the one in the `preferred` inner folder, or else the outermost.
 */
export function exportedProject(names: string[], preferred?: string): string | undefined {
  const projects = names.filter(
    (name) =>
      name.split('/').at(-1) === PROJECT_FILE &&
      names.includes(name.slice(0, -PROJECT_FILE.length) + REPORT_FILE),
  );
  if (projects.length === 0 || !names.filter(isDataFile).every(isExport)) return undefined;
  return (
    projects.find((name) => name === `${preferred}/${PROJECT_FILE}`) ?? least(projects, (name) => name.length)
  );
}
