// In each list, a folder imports only from those after it. docs/architecture.md says what each is for.
const ORDERS = {
  src: [
    'app',
    'cli',
    'library',
    'worker',
    'export',
    'document',
    'figures',
    'analysis',
    'formats',
    'screening',
    'simulation',
    'datasets',
    'films',
    'inference',
    'regression',
    'reduction',
    'spaces',
    'geometry',
    'linalg',
    'options',
    'support',
  ],
  'src/app': [
    'learn',
    'workspace',
    'settings',
    'export',
    'results',
    'timeline',
    'stage',
    'navigation',
    'import',
    'parts',
    'state',
    'scenes',
    'controls',
    'view',
    'styles',
  ],
  'src/analysis': ['preview', 'settings', 'describe', 'studies', 'fitting', 'samples'],
  'src/regression': ['models', 'solvers', 'curves', 'design'],
};

/** The only files that stand outside the folders of an order. Nothing in a folder may import them. */
const ENTRY_POINTS = '^src/app/(main|App|Update)\\.tsx$';

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

const orderRules = Object.entries(ORDERS).flatMap(([parent, folders]) => {
  const inAny = (names) => `^${parent}/(${names.join('|')})/`;
  return [
    ...folders
      .slice(1)
      .map((folder, k) =>
        forbid(
          `${parent}/${folder} imports upwards`,
          { path: inAny([folder]) },
          { path: inAny(folders.slice(0, k + 1)) },
        ),
      ),
    forbid(
      `outside the folders of ${parent}`,
      { path: `^${parent}/`, pathNot: [inAny(folders), ENTRY_POINTS] },
      {},
    ),
  ];
});

export default {
  forbidden: [
    ...orderRules,
    forbid('imports an entry point', { pathNot: ENTRY_POINTS }, { path: ENTRY_POINTS }),
    forbid('the app imports the command', { path: '^src/app/' }, { path: '^src/cli/' }),
    forbid('Node outside the command', { pathNot: '^src/cli/' }, { dependencyTypes: ['core'] }),
    forbid(
      'an interface library outside the app',
      { pathNot: '^src/app/' },
      { path: 'node_modules/(react|react-dom|zustand|three|@react-three)/' },
    ),
    forbid('a cycle, even of types alone', {}, { circular: true }),
    forbid('unresolved', {}, { couldNotResolve: true, pathNot: '^virtual:' }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'default'] },
  },
};
