#!/usr/bin/env node
import { Command } from 'commander';
import { version } from '../../package.json';
import { describe } from '../analysis/describe/sentences';
import type { Mode } from '../analysis/samples/request';
import { checkedRequest } from '../analysis/settings/request';
import { COMMAND_OPTIONS } from '../analysis/settings/settings';
import { withEdits } from '../datasets/edit';
import { sentenceOf, summaryOf, tablesOf } from '../export/summary';
import { IMPORT_OPTIONS } from '../formats/options';
import type { Reading } from '../formats/reading';
import { flagOf } from '../options/arguments';
import { simulate } from '../simulation/builtin';
import { messageOf, Question, SubjectError } from '../support/errors';
import { formatInteger } from '../support/words';
import { fitReport } from './fit';
import { inspectReport, readingParagraphs } from './inspect';
import {
  givenValues,
  OUT_OPTIONS,
  PRINT_OPTIONS,
  remedyFor,
  SERVE_OPTIONS,
  THREAD_OPTIONS,
  withOptions,
} from './options';
import { posterReport } from './poster';
import { reduceReport } from './reduce';
import { openRequest, readWork, type Flags } from './request';
import { withStudies } from './studies';
import { aligned, clearProgress, print, printable } from './terminal';

const REPORTS = { fit: fitReport, reduce: reduceReport };

const FILES = 'landmark files, clips, a folder or zip of them, and tables of covariates; or a project file';

async function analyse(mode: Mode, paths: string[], given: Flags): Promise<void> {
  const options = givenValues({ ...PRINT_OPTIONS, ...THREAD_OPTIONS, ...OUT_OPTIONS }, given);
  const { request, work } = await openRequest(mode, paths, given);
  const { dataset } = request;
  const { results, json, paragraphs } = await withStudies(request, options.threads, (run) =>
    REPORTS[mode](request, run, { placed: work.placed, exporting: options.out !== undefined }),
  ).catch((error: unknown) => {
    const guessed = given.subject === undefined && request.settings.subject;
    if (guessed && error instanceof SubjectError)
      error.message += ` Column ${guessed} was taken as the subject; if it is not, use --independent.`;
    throw error;
  });
  const written =
    options.out === undefined
      ? undefined
      : (await import('./output')).writeOutputs(results, work, options.out, [
          ...paths,
          ...(given.predict ?? []),
        ]);

  const used = (results.fit ?? results.reduce)?.ids.length ?? dataset.count;
  const opening = [
    `${dataset.name}: ${describe(dataset)}${used < dataset.count ? `; ${formatInteger(used)} used` : ''}`,
    sentenceOf(results),
    ...[summaryOf(results), ...tablesOf(results)].map(aligned),
  ];
  const { subject } = request.settings;
  const closing = [
    subject === undefined ? '' : `Rows with the same value in column ${subject} count as one subject.`,
    (dataset.repairs ?? []).join(' '),
    dataset.credit ?? '',
    written ? `Wrote ${written.join(', ')} to ${options.out}.` : '',
  ];
  print(
    {
      json: { ...json, subject, written },
      paragraphs: [...opening, ...paragraphs, ...closing],
    },
    options.json,
  );
}

async function poster(paths: string[], given: Flags): Promise<void> {
  const { json, threads } = givenValues({ ...PRINT_OPTIONS, ...THREAD_OPTIONS }, given);
  // The simulations take nothing from a data set, so with no files any will do.
  const request =
    paths.length > 0
      ? (await openRequest('poster', paths, given)).request
      : checkedRequest(simulate('lines3d'), 'reduce', givenValues(COMMAND_OPTIONS.poster, given), {
          nameOf: flagOf,
        });
  print(await withStudies(request, threads, (run) => posterReport(run, paths.length > 0)), json);
}

async function inspect(paths: string[], given: Flags): Promise<void> {
  const { json } = givenValues(PRINT_OPTIONS, given);
  const reading: Reading = [];
  const { dataset, document } = await readWork(paths, given, { account: reading }).catch((error: unknown) => {
    // What was understood so far is what the user needs to answer a question.
    if (!json && error instanceof Question && reading.length > 0)
      print({ json: { warnings: [] }, paragraphs: readingParagraphs(reading) }, false);
    throw error;
  });
  print(inspectReport(withEdits(dataset, document.edits), reading), json);
}

const program = withOptions(new Command('grassmann-lab'), SERVE_OPTIONS)
  .description('Fit and draw curves through subspaces. With no command, serves the app.')
  .version(version)
  .enablePositionalOptions()
  .action(async (given: Flags) => (await import('./serve')).serve(givenValues(SERVE_OPTIONS, given)));

const analysisOptions = (mode: Mode) => ({
  ...COMMAND_OPTIONS[mode],
  ...IMPORT_OPTIONS,
  ...OUT_OPTIONS,
  ...THREAD_OPTIONS,
  ...PRINT_OPTIONS,
});

withOptions(program.command('inspect'), { ...IMPORT_OPTIONS, ...PRINT_OPTIONS })
  .description('show what is read from the files')
  .argument('<files...>', FILES)
  .action(inspect);

withOptions(program.command('fit'), analysisOptions('fit'))
  .description('fit a curve along a covariate')
  .argument('<files...>', FILES)
  .option('--predict <files...>', 'predict the covariate of the specimens in these files')
  .action((paths: string[], given: Flags) => analyse('fit', paths, given));

withOptions(program.command('reduce'), analysisOptions('reduce'))
  .description('reduce to a smaller Grassmannian')
  .argument('<files...>', FILES)
  .action((paths: string[], given: Flags) => analyse('reduce', paths, given));

withOptions(program.command('poster'), {
  ...COMMAND_OPTIONS.poster,
  ...IMPORT_OPTIONS,
  ...THREAD_OPTIONS,
  ...PRINT_OPTIONS,
})
  .description('repeat the studies of the nested Grassmann poster')
  .argument('[files...]', '2D landmarks, for Tables 2 and 3')
  .action(poster);

function fail(message: string): void {
  clearProgress();
  console.error(`grassmann-lab: ${printable(message)}`);
  process.exitCode = 1;
}

// A reader such as `head` may close the pipe early, which is no failure. A full disk is one.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') fail(`The output could not be written (${error.message}).`);
});

try {
  await program.parseAsync();
} catch (error) {
  fail(messageOf(error) + (error instanceof Question ? remedyFor(error) : ''));
}
