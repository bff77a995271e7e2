#!/usr/bin/env node
import { Command } from 'commander';
import { version } from '../../package.json';
import type { Request } from '../analysis/request';
import { parseSettings } from '../analysis/settings';
import { simulate } from '../datasets/builtin';
import { messageOf } from '../support/errors';
import { readPaths } from './files';
import { fitReport } from './fit';
import { inspectReport } from './inspect';
import { wholeNumber, withFiles, withFitOptions, withPosterOptions, withReduceOptions } from './options';
import { posterReport } from './poster';
import { reduceReport } from './reduce';
import { withStudies } from './studies';
import { clearProgress, print, printable } from './terminal';

/** The options that are not settings of an analysis. */
interface Options {
  json?: boolean;
  threads?: number;
  compare?: boolean;
  sequence?: boolean;
  predict?: string[];
}

async function requestOf(files: string[], options: Options): Promise<Request> {
  const settings = parseSettings(options, (key) => `--${key}`);
  return { settings, dataset: await readPaths(files) };
}

const program = new Command('grassmann-lab')
  .description('Fit and draw curves through subspaces. With no command, serves the app.')
  .version(version)
  .enablePositionalOptions()
  .option('--port <n>', 'the port to serve on', wholeNumber(0, 65_535))
  .option('--data <dir>', 'a folder with cc-shapes.zip, for a machine that cannot download it')
  .action(async (options: { port?: number; data?: string }) => (await import('./serve')).serve(options));

withFiles(program.command('inspect').description('show what is read from the files')).action(
  async (files: string[], { json }: Options) => print(inspectReport(await readPaths(files)), json),
);

withFitOptions(program.command('fit').description('fit a curve along a covariate')).action(
  async (files: string[], options: Options) => {
    const request = await requestOf(files, options);
    const extras = {
      compare: options.compare,
      newcomers: options.predict && (await readPaths(options.predict)),
    };
    print(
      await withStudies(request, options.threads, (run) => fitReport(request, run, extras)),
      options.json,
    );
  },
);

withReduceOptions(program.command('reduce').description('reduce to a smaller Grassmannian')).action(
  async (files: string[], options: Options) => {
    const request = await requestOf(files, options);
    print(
      await withStudies(request, options.threads, (run) => reduceReport(request, run, options)),
      options.json,
    );
  },
);

withPosterOptions(
  program.command('poster').description('repeat the studies of the nested Grassmann poster'),
).action(async (files: string[], options: Options) => {
  const settings = parseSettings(options, (key) => `--${key}`);
  // The simulations take nothing from a data set, so with no files any will do.
  const request = { settings, dataset: files.length > 0 ? await readPaths(files) : simulate('lines3d') };
  print(
    await withStudies(request, options.threads, (run) => posterReport(run, files.length > 0)),
    options.json,
  );
});

try {
  await program.parseAsync();
} catch (error) {
  clearProgress();
  console.error(`grassmann-lab: ${printable(messageOf(error))}`);
  process.exitCode = 1;
}
