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

export const PROJECT_ENDING = '.grassmann';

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

/** The project among the names in a folder or zip of exports: the outermost that has its report beside it. */
export function exportedProject(names: string[]): string | undefined {
  const projects = names.filter(
    (name) =>
      name.split('/').at(-1) === PROJECT_FILE &&
      names.includes(name.slice(0, -PROJECT_FILE.length) + REPORT_FILE),
  );
  return least(projects, (name) => name.length);
}
