#!/usr/bin/env node
import { Command } from 'commander';
import { version } from '../../package.json';
import { describe } from '../analysis/sentences';
import { parseSettings } from '../analysis/settings';
import { simulate } from '../datasets/builtin';
import { flagOf } from '../export/command';
import { sentenceOf, summaryOf, tablesOf } from '../export/summary';
import { isInputError, messageOf, Question } from '../support/errors';
import { fitReport } from './fit';
import { inspectReport } from './inspect';
import {
  ANSWERS,
  wholeNumber,
  withFiles,
  withFitOptions,
  withPosterOptions,
  withReduceOptions,
} from './options';
import { posterReport } from './poster';
import { reduceReport } from './reduce';
import { requestOf, type Options } from './request';
import { withStudies } from './studies';
import { aligned, clearProgress, print, printable } from './terminal';
import { unusedOptions } from './unused';

const analysis = (report: typeof fitReport) => async (files: string[], options: Options) => {
  const request = await requestOf(files, options);
  const { dataset } = request;
  const { outcome, json, paragraphs } = await withStudies(request, options.threads, (run) =>
    report(request, run, options),
  ).catch((error: unknown) => {
    const guessed = options.subject === undefined && request.settings.subject;
    if (guessed && isInputError(error) && error.message.includes('subject'))
      error.message += ` Column ${guessed} was taken as the subject; if it is not, use --independent.`;
    throw error;
  });
  const written =
    options.out === undefined
      ? undefined
      : (await import('./output')).writeOutputs(outcome, options.out, files);
  const opening = [
    `${dataset.name}: ${describe(dataset)}`,
    sentenceOf(outcome),
    ...[summaryOf(outcome), ...tablesOf(outcome)].map(aligned),
  ];
  const { subject } = request.settings;
  const closing = [
    subject === undefined ? '' : `Rows with the same ${subject} count as one subject.`,
    (dataset.repairs ?? []).join(' '),
    dataset.credit ?? '',
    written ? `Wrote ${written.join(', ')} to ${options.out}.` : '',
  ];
  print(
    {
      json: { ...json, warnings: [...json.warnings, ...unusedOptions(request, options)], subject, written },
      paragraphs: [...opening, ...paragraphs, ...closing],
    },
    options.json,
  );
};

const program = new Command('grassmann-lab')
  .description('Fit and draw curves through subspaces. With no command, serves the app.')
  .version(version)
  .enablePositionalOptions()
  .option('--port <n>', 'the port to serve on', wholeNumber(0, 65_535))
  .option('--data <dir>', 'a folder with cc-shapes.zip, for a machine that cannot download it')
  .action(async (options: { port?: number; data?: string }) => (await import('./serve')).serve(options));

withFiles(program.command('inspect').description('show what is read from the files')).action(
  async (files: string[], options: Options) =>
    print(inspectReport((await requestOf(files, options)).dataset), options.json),
);

withFitOptions(program.command('fit').description('fit a curve along a covariate')).action(
  analysis(fitReport),
);

withReduceOptions(program.command('reduce').description('reduce to a smaller Grassmannian')).action(
  analysis(reduceReport),
);

withPosterOptions(
  program.command('poster').description('repeat the studies of the nested Grassmann poster'),
).action(async (files: string[], options: Options) => {
  // The simulations take nothing from a data set, so with no files any will do.
  const request =
    files.length > 0
      ? await requestOf(files, options)
      : { dataset: simulate('lines3d'), settings: parseSettings(options, flagOf) };
  print(
    await withStudies(request, options.threads, (run) => posterReport(run, files.length > 0)),
    options.json,
  );
});

try {
  await program.parseAsync();
} catch (error) {
  clearProgress();
  const remedy =
    error instanceof Question && error.option in ANSWERS
      ? ` Use ${flagOf(error.option)}${ANSWERS[error.option]}.`
      : '';
  console.error(`grassmann-lab: ${printable(messageOf(error))}${remedy}`);
  process.exitCode = 1;
}
