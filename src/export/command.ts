import { parseSettings, type Filter, type Settings } from '../analysis/settings';
import { defaultSpace } from '../datasets/dataset';
import { likelySubject } from '../datasets/subjects';
import type { ImportOptions } from '../formats/read';
import { PROJECT_ENDING } from '../formats/names';
import type { Outcome } from './outcome';

export const flagOf = (key: string): string =>
  `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

/** For a POSIX shell. */
const quoted = (word: string): string =>
  /^[\w%+,./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

function wordsOf(key: string, value: unknown): string[] {
  if (value === undefined || value === false) return [];
  if (value === true) return [flagOf(key)];
  const text = [value].flat().map(String).join(',');
  return text.startsWith('-') ? [`${flagOf(key)}=${text}`] : [flagOf(key), text];
}

/** The words that make the command line read the same files in the same way. */
export const originOf = (files: string[], options: ImportOptions): string[] => [
  ...files.map((file) => (file.startsWith('-') ? `./${file}` : file)),
  ...Object.entries(options).flatMap(([key, value]) => wordsOf(key, value)),
];

/** A filter as `--where` takes it: once for a range, and once for each value. */
const filterTexts = ({ column, values, low, high }: Filter): string[] =>
  (values ?? [`${low ?? ''}..${high ?? ''}`]).map((value) => `${column}=${value}`);

const SHARED: (keyof Settings)[] = ['space', 'states', 'keepMean', 'subject', 'folds', 'leak', 'seed', 'to'];
const REDUCTION: (keyof Settings)[] = ['method', 'distance', 'offset'];
const OF_FIT: (keyof Settings)[] = [
  'by',
  'model',
  'solver',
  'alpha',
  'sigma',
  'breaks',
  'threshold',
  'margin',
  'permutations',
  'bootstrap',
  'groups',
  'models',
  'between',
  'at',
];
const OF_REDUCE: (keyof Settings)[] = ['labels', 'bins', 'supervised', 'neighbours'];

export const PROJECT_FILE = `project${PROJECT_ENDING}`;

/** The command that repeats an outcome: from its files, or for data that came from none, from its project file. */
export function commandOf({ request: { dataset, settings }, fit, comparison, sequence }: Outcome): string {
  const defaults = dataset.origin ? parseSettings({ space: defaultSpace(dataset) }) : settings;
  const keys = [...(fit ? OF_FIT : OF_REDUCE), ...SHARED, ...(settings.to === undefined ? [] : REDUCTION)];
  const changed = keys.filter((key) => JSON.stringify(settings[key]) !== JSON.stringify(defaults[key]));
  const words = [
    'grassmann-lab',
    fit ? 'fit' : 'reduce',
    ...(dataset.origin ?? [PROJECT_FILE]),
    ...changed.flatMap((key) => wordsOf(key, settings[key])),
    ...(dataset.origin ? settings.where.flatMap(filterTexts).flatMap((text) => wordsOf('where', text)) : []),
    ...(dataset.origin ? settings.exclude.flatMap((id) => wordsOf('exclude', id)) : []),
    ...wordsOf(
      'independent',
      Boolean(dataset.origin && settings.subject === undefined && likelySubject(dataset)),
    ),
    ...wordsOf('compare', comparison !== undefined),
    ...wordsOf('sequence', sequence !== undefined),
  ];
  return words.map(quoted).join(' ');
}
