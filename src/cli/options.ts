import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Filter } from '../analysis/settings';
import { METHODS } from '../reduction/methods';
import { MODELS, SOLVERS } from '../regression/models';
import { SPACES } from '../spaces/spaces';

// Values are only converted here. The settings' schema says what is wrong with one.

const number = (text: string): number => (text.trim() === '' ? NaN : Number(text));
const numbers = (text: string): number[] => text.split(',').map(number);
const choices = (table: object): string => Object.keys(table).join(', ');

export const wholeNumber = (least: number, most: number) => (text: string) => {
  const value = number(text);
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
};

const oneOf = (flags: string, about: string, values: string[]) => new Option(flags, about).choices(values);

/** `column=value`, or `column=low..high` with either end left out. Values of one column are alternatives. */
function addFilter(text: string, filters: Filter[] = []): Filter[] {
  const [, column, value] = /^(.+?)=(.*)$/s.exec(text) ?? [];
  if (column === undefined) throw new InvalidArgumentError('Write it as column=value, or column=low..high.');
  const ends = value.split('..').map((end) => (end === '' ? undefined : Number(end)));
  if (ends.length === 2 && !ends.some(Number.isNaN))
    return [...filters, { column, low: ends[0], high: ends[1] }];
  const earlier = filters.find((filter) => filter.column === column && filter.values);
  return [
    ...filters.filter((filter) => filter !== earlier),
    { column, values: [...(earlier?.values ?? []), value] },
  ];
}

/** What each option that settles a question takes, for the end of an error message. */
export const ANSWERS: Record<string, string> = {
  dimensions: ' 2 or 3',
  join: ' with the column to join on',
  runs: ' specimens or parts',
  clips: ' if the arrays are recordings over time',
  blankConflicts: ' to leave such values blank',
  window: ' with a number of frames',
  unusable: ' drop to leave out such specimens',
  missing: ' drop-specimens, drop-landmarks or estimate',
};

export const withFiles = (command: Command): Command =>
  command
    .argument(
      '<files...>',
      'landmark files, clips, a folder or zip of them, and tables of covariates; or a project file',
    )
    .option('--json', 'print one JSON object at full precision')
    .option('--dimensions <2|3>', 'of the landmarks, where the file does not say', wholeNumber(2, 3))
    .option('--join <column>', 'the table’s column that names the specimens (default: the one that matches)')
    .option('--blank-conflicts', 'leave blank a value that a table gives twice, differently')
    .addOption(
      oneOf('--missing <how>', 'what to do about missing landmarks', [
        'drop-specimens',
        'drop-landmarks',
        'estimate',
      ]),
    )
    .addOption(
      oneOf('--runs <what>', 'what runs of rows are, in a long table with no landmark numbers', [
        'specimens',
        'parts',
      ]),
    )
    .addOption(oneOf('--unusable <how>', 'about miscounted or empty specimens', ['drop']))
    .addOption(oneOf('--mirrored <how>', 'about mirrored specimens', ['fix', 'drop']))
    .addOption(
      oneOf('--misordered <how>', 'about outlines that run backwards or start elsewhere', ['fix', 'drop']),
    )
    .option('--clips', 'read arrays and tables as recordings over time (as --space dynamics does)')
    .option('--window <frames>', 'cut recordings into windows', wholeNumber(3, 1e6))
    .option('--step <frames>', 'between windows (default: a quarter of one)', wholeNumber(1, 1e6));

const withAnalysisOptions = (command: Command): Command =>
  withFiles(command)
    .option('--space <name>', `${choices(SPACES)} (default: affine for landmarks, else subspace)`)
    .option('--folds <k|loo|column>', 'cross-validate', (text) =>
      /^-?[\d.]+$/.test(text) ? number(text) : text,
    )
    .option(
      '--where <column=value>',
      'keep only these specimens; also column=low..high; may be repeated',
      addFilter,
    )
    .option('--exclude <id>', 'leave out a specimen; may be repeated', (id, ids?: string[]) => [
      ...(ids ?? []),
      id,
    ])
    .option('--states <p>', 'of each clip’s dynamical system (default: 10)', number)
    .option('--keep-mean', 'do not remove each clip’s mean frame')
    .option(
      '--leak <overlap|interleave>',
      'let held-out frames into training, to see how it flatters the error',
    )
    .option('--out <dir>', 'write the report, figures, tables and project')
    .option(
      '--subject <column>',
      'rows of one subject stay together in every test (default: one that looks so)',
    )
    .addOption(new Option('--independent', 'take no column as the subject').conflicts('subject'))
    .option('--seed <n>', 'the same seed gives the same output (default: 1)', number)
    .option(
      '--threads <n>',
      'threads for tests and cross-validation (default: one for each core)',
      wholeNumber(1, 64),
    )
    .option('--to <m>', 'reduce to G(p,m); PGA and PNSS take p(m − p) components', number)
    .option('--method <name>', `${choices(METHODS)} (default: nested)`)
    .option('--offset', 'give the nested reduction its offset B')
    .option('--distance <name>', 'projection or geodesic (default: projection)');

export const withFitOptions = (command: Command): Command =>
  withAnalysisOptions(
    command.option('--by <column>', 'the covariate; for allometry, centroid-size or log-centroid-size'),
  )
    .option('--model <name>', `${choices(MODELS)} (default: geodesic)`)
    .option('--solver <name>', `${choices(SOLVERS)} (default: newton)`)
    .option('--alpha <a>', 'the penalty on the slope (default: 0)', number)
    .option('--sigma <s>', 'the scale of the residuals in the energy (default: 1)', number)
    .option('--breaks <r,…|auto>', 'for piecewise and continuous (default: auto)', (text) =>
      text === 'auto' ? text : numbers(text),
    )
    .option('--threshold <radians>', 'for ransac, the farthest inlier (default: from the data)', number)
    .option('--permutations <n>', 'test the trend with this many shuffles', number)
    .option('--bootstrap <n>', 'find 95% intervals from this many resamples', number)
    .option('--margin <f>', 'predict this share of the range beyond either end (default: 0)', number)
    .option('--at <r,…>', 'synthesize at these values of the covariate', numbers)
    .option('--groups <column>', 'also fit a geodesic to each group, and compare them')
    .option('--between <a,b>', 'measure the distance between two landmarks along the curve', numbers)
    .option('--models <name,…>', 'those that --compare takes (default: all)', (text) => text.split(','))
    .option('--compare', 'cross-validate every model')
    .option('--predict <files...>', 'predict the covariate of the specimens in these files');

export const withReduceOptions = (command: Command): Command =>
  withAnalysisOptions(command)
    .option('--labels <column>', 'classes, for --supervised and for accuracy with --folds')
    .option('--bins <n>', 'cut numeric labels into this many classes of equal size', number)
    .option('--supervised', 'choose the reduction that separates the classes')
    .option('--neighbours <k>', 'how many neighbours vote (default: 1)', number)
    .option('--sequence', 'also measure each method over the sequence of dimensions');

export const withPosterOptions = (command: Command): Command =>
  command
    .argument('[files...]', '2D landmarks, for Tables 2 and 3')
    .option('--json', 'print one JSON object at full precision')
    .option('--samples <n>', 'in each simulation (default: 50)', number)
    .option('--noise <radians>', 'for Table 1 (default: 0.1)', number)
    .option('--labels <column>', 'the classes of Table 3')
    .option('--bins <n>', 'cut numeric labels into this many classes', number)
    .option('--seed <n>', 'the same seed gives the same output (default: 1)', number);
