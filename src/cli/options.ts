import { InvalidArgumentError, type Command } from 'commander';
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

export const withFiles = (command: Command): Command =>
  command
    .argument('<files...>', 'landmark files, a folder or zip of them, .npy arrays, and a table of covariates')
    .option('--json', 'print one JSON object at full precision');

export const withAnalysisOptions = (command: Command): Command =>
  withFiles(command)
    .option('--space <name>', `${choices(SPACES)} (default: affine for landmarks, else subspace)`)
    .option('--folds <k|loo|column>', 'cross-validate', (text) =>
      /^-?[\d.]+$/.test(text) ? number(text) : text,
    )
    .option('--subject <column>', 'rows of one subject stay together in every test')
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
  withAnalysisOptions(command.requiredOption('--by <column>', 'the covariate'))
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
