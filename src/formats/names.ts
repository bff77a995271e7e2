/** Whether a file found in a folder or archive could be data, and is not a note or something a system left there. */
export const isDataFile = (name: string): boolean =>
  !/(^|\/)(__MACOSX\/|\.[^./]|~\$)/.test(name) && !/(^|\/)(readme|licen[cs]e)[^/]*$/i.test(name);

export const isVideo = (name: string): boolean => /\.(mp4|m4v|mov|webm|mkv|avi)$/i.test(name);

export const PROJECT_ENDING = '.grassmann';

export const isProject = (name: string): boolean => name.toLowerCase().endsWith(PROJECT_ENDING);
