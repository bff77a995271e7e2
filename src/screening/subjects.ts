import { greatest, groups, range } from 'd3-array';
import { columnNamed, levelsOf } from '../datasets/columns';
import type { Column, Dataset } from '../datasets/dataset';
import { FEWEST_SUBJECTS, resemblanceOf } from './resemblance';

/** What a name says of a column: that it holds subjects, that it identifies something, nothing, or that it does not. */
type Claim = 'subject' | 'identifier' | 'none' | 'other';

const INDIVIDUAL = 'subject|subj|sub|patient|participant|individual|indiv|ind|person|child|mouse|rat';
const NUMBER = '( ?(id|no|nr|num|number|code|name))?';
const SUBJECT_NAME = new RegExp(`^((${INDIVIDUAL})s?${NUMBER}|animal ?(id|no|number)|subject in id)$`);
const SPECIMEN_NAME = new RegExp(`^(id|specimens?${NUMBER})$`);
const IDENTIFIER_NAME = new RegExp(
  `(id|\\b(no|nr|number|code|tag))$|\\b(${INDIVIDUAL}|animal|specimen)s?\\b`,
);
const OTHER_NAME = new RegExp(
  `^(species|genus|taxon|family|strain|breed|genotype|population|pop|site|cent(er|re)|locality|location|region|country|habitat|scanner|group|class|label|category|treatment|diagnosis|condition|fold|visit|session|stage|age|time|date|day|week|month|year|frame)(e?s)?${NUMBER}$`,
);

const wordsOf = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[\s._#-]+/g, ' ')
    .trim();

function claimOf(column: Column): Claim {
  const words = wordsOf(column.name);
  // With two values, patient or child says whether a specimen is one.
  if (levelsOf(column) === 2 && !/^subj|id$/.test(words)) return 'other';
  if (SUBJECT_NAME.test(words)) return 'subject';
  if (OTHER_NAME.test(words)) return 'other';
  return IDENTIFIER_NAME.test(words) ? 'identifier' : 'none';
}

/** Whether some of these rows share a value, and not all do. */
export function repeatsIn({ text }: Column, rows = range(text.length)): boolean {
  const given = rows.map((i) => text[i]).filter(Boolean);
  const levels = new Set(given).size;
  return levels >= 2 && levels < given.length;
}

const setsOf = ({ text }: Column): number[][] =>
  groups(range(text.length), (i) => text[i]).flatMap(([value, rows]) => (value === '' ? [] : [rows]));

/**
 * The resemblance within a column's values, if it is enough for subjects. To miss subjects gives false trends, and
 * to take false ones only costs power, so a column that is named as an identifier needs little.
 */
function evidenceFor(dataset: Dataset, column: Column, claim: Claim): number | undefined {
  const few = levelsOf(column) < FEWEST_SUBJECTS;
  if (claim === 'other' || (few && !SPECIMEN_NAME.test(wordsOf(column.name)))) return undefined;
  // Clips are too slow to compare here, so a name has to do.
  if (dataset.clips) return claim === 'identifier' && !few ? 0 : undefined;
  const sets = setsOf(column);
  const isMeasured = column.values?.some((value) => value % 1 !== 0 && !Number.isNaN(value));
  if (claim === 'none' && (isMeasured || sets.filter((set) => set.length > 1).length < 4)) return undefined;
  const { correlation, z } = resemblanceOf(dataset, column, sets, claim === 'none');
  const enough = claim === 'identifier' && !few ? z > 2 : z > 3 && correlation > 0.15;
  return enough ? correlation : undefined;
}

function findSubject(dataset: Dataset): Column | undefined {
  const stated = dataset.covariates.find(({ isSubject }) => isSubject);
  if (stated) return stated;
  const repeating = dataset.covariates.filter((column) => column.isSubject !== false && repeatsIn(column));
  const named = repeating.filter((column) => claimOf(column) === 'subject');
  if (named.length === 1) return named[0];
  const supported = (named.length > 0 ? named : repeating).flatMap((column) => {
    const evidence = evidenceFor(dataset, column, named.length > 0 ? 'identifier' : claimOf(column));
    return evidence === undefined ? [] : { column, evidence };
  });
  return greatest(supported, ({ evidence }) => evidence)?.column ?? named.at(0);
}

const subjects = new WeakMap<Column[], Column | undefined>();

/**
 * The column of repeated subjects: the one that the user or its name says is, or else the one whose rows resemble
 * each other most. Moving a specimen keeps the same covariates, and so the same answer.
 */
export function likelySubject(dataset: Dataset): Column | undefined {
  const { covariates } = dataset;
  if (!subjects.has(covariates)) subjects.set(covariates, findSubject(dataset));
  return subjects.get(covariates);
}

/** Where one field of an ID ends: at a separator, or where letters follow a number, as in P01V2. */
const FIELD_END = /(?<=[^\s_./-])[\s_./-]|(?<=\d)(?=[a-z])/gi;
const DATE = /(19|20)\d\d([._-]?)[01]\d\2[0-3]\d/;
const MOST_FIELDS = 6;

/** The parts of the IDs that might name subjects, the likeliest first. Each is empty where an ID lacks it. */
function partsOfIds(ids: string[]): { text: string[]; claim: Claim }[] {
  const matching = (pattern: RegExp) => ids.map((id) => pattern.exec(id)?.[0] ?? '');
  const ends = ids.map((id) => Array.from(id.matchAll(FIELD_END), ({ index }) => index));
  return [
    // The Brain Imaging Data Structure defines this field as the subject.
    { text: matching(/(?<![a-z\d])sub-[a-z\d]+/i), claim: 'subject' },
    ...range(MOST_FIELDS).map((k) => ({
      text: ids.map((id, i) => id.slice(0, ends[i][k])),
      claim: 'none' as const,
    })),
    { text: matching(new RegExp(`(?<![a-z])(${INDIVIDUAL})[ _-]?\\d+`, 'i')), claim: 'identifier' },
  ];
}

/** Whether two columns divide the rows in the same way. */
const divideAlike = (a: Column, b: Column): boolean =>
  levelsOf(a) === levelsOf(b) &&
  new Set(a.text.map((value, i) => `${value}\n${b.text[i]}`)).size === levelsOf(a);

/**
 * The rest of an ID should name a visit or a side, which subjects share. Where it does not, the part may as well be a
 * genus or a museum's year, so it must be a code that most rows repeat, and the resemblance must be strong.
 */
function leastResemblance(ids: string[], part: Column): number | undefined {
  const repeated = setsOf(part).flatMap((set) => (set.length > 1 ? set : []));
  const rests = new Set(repeated.map((i) => ids[i].replace(part.text[i], '').replace(DATE, '')));
  if (rests.size <= repeated.length / 2) return 0;
  return repeated.length > 0.75 * ids.length && part.text.every((code) => /\d/.test(code)) ? 0.6 : undefined;
}

/** Where no column holds the subjects but the IDs do, as in sub-01_ses-2, adds them as a column. */
export function withSubjectFromIds(dataset: Dataset): Dataset {
  const { ids, covariates, clips } = dataset;
  const name = columnNamed(dataset, 'subject') ? 'subject in ID' : 'subject';
  if (clips?.windowed || columnNamed(dataset, name) || likelySubject(dataset)) return dataset;
  const found = partsOfIds(ids).find(({ text, claim }) => {
    const column = { name, text };
    if (text.includes('') || !repeatsIn(column)) return false;
    // A part that is already a column has been judged as one.
    if (covariates.some((other) => divideAlike(column, other))) return false;
    if (claim === 'subject') return true;
    const least = leastResemblance(ids, column);
    return least !== undefined && (evidenceFor(dataset, column, claim) ?? -1) >= least;
  });
  if (!found) return dataset;
  return {
    ...dataset,
    covariates: [...covariates, { name, text: found.text }],
    repairs: [
      ...(dataset.repairs ?? []),
      `Subjects were read from the IDs, as ${found.text[0]} from ${ids[0]}.`,
    ],
  };
}

/** A caution for tests and cross-validation that are about to treat repeated visits as independent. */
export function repeatsWarning(
  dataset: Dataset,
  subject: string | undefined,
  termColumns: string[] = [],
): string[] {
  const likely = subject === undefined && likelySubject(dataset);
  if (!likely || !repeatsIn(likely)) return [];
  const remedy = termColumns.includes(likely.name) ? 'drop it from the terms, and name it' : 'name it';
  return [
    `Rows were treated as independent, but column ${likely.name} looks like repeated subjects. If it is, ${remedy} as the subject.`,
  ];
}
