import { Command } from 'commander';
import { expect, test } from 'vitest';
import { ANALYSES, STUDIES } from '../../src/analysis/settings/jobs';
import { COMMAND_OPTIONS, OPTIONS } from '../../src/analysis/settings/settings';
import { givenValues, withOptions } from '../../src/cli/options';
import { IMPORT_OPTIONS } from '../../src/formats/options';
import { argumentsOf } from '../../src/options/arguments';
import { accepts } from '../../src/options/values';

test('a name means one option, whichever model, study or reader declares it', () => {
  const declarations = [...Object.values(ANALYSES), ...Object.values(STUDIES)].flatMap(({ options }) =>
    Object.entries(options),
  );
  expect(declarations.filter(([name, { type }]) => type !== OPTIONS[name].type)).toEqual([]);
  expect(Object.keys(IMPORT_OPTIONS).filter((name) => name in OPTIONS)).toEqual([]);
});

test('every default is a value that its option accepts', () => {
  const refused = Object.entries(OPTIONS).filter(
    ([, declared]) => declared.default !== undefined && !accepts(declared, declared.default),
  );
  expect(refused).toEqual([]);
});

test.for([
  {
    by: '-x',
    breaks: [-1.5, 2],
    at: [-3],
    model: 'piecewise',
    alpha: 1e-7,
    compare: true,
    models: ['geodesic', 'ransac'],
  },
  { breaks: [], folds: 'loo', between: [2, 9], exclude: ['a,b', '-c'], keepMean: true },
  {
    folds: 7,
    where: [
      { column: 'sex', values: ['F', 'a=b'] },
      { column: 'age', low: -2 },
    ],
  },
])('settings that are written as a command are read back as they were: %#', (settings) => {
  const command = withOptions(new Command().exitOverride(), COMMAND_OPTIONS.fit);
  command.parse(argumentsOf(COMMAND_OPTIONS.fit, settings), { from: 'user' });
  expect(givenValues(COMMAND_OPTIONS.fit, command.opts())).toEqual(settings);
});
