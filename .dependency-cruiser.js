// Each layer imports only from those after it in this list. docs/architecture.md says what each is for.
const LAYERS = [
  'app',
  'cli',
  'library',
  'worker',
  'export',
  'figures',
  'analysis',
  'formats',
  'datasets',
  'inference',
  'regression',
  'reduction',
  'spaces',
  'geometry',
  'linalg',
  'support',
];

const inAny = (layers) => `^src/(${layers.join('|')})/`;

export default {
  forbidden: [
    ...LAYERS.slice(1).map((layer, k) => ({
      name: `${layer}-imports-upwards`,
      severity: 'error',
      from: { path: inAny([layer]) },
      to: { path: inAny(LAYERS.slice(0, k + 1)) },
    })),
    { name: 'app-imports-cli', severity: 'error', from: { path: '^src/app/' }, to: { path: '^src/cli/' } },
    { name: 'outside-any-layer', severity: 'error', from: { path: '^src/', pathNot: inAny(LAYERS) }, to: {} },
    {
      name: 'node-outside-cli',
      severity: 'error',
      from: { pathNot: '^src/cli/' },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'interface-library-outside-app',
      severity: 'error',
      from: { pathNot: '^src/app/' },
      to: { path: 'node_modules/(react|react-dom|zustand|three|@react-three)/' },
    },
    {
      name: 'scenes-know-the-data',
      comment: 'Scenes draw the picture that they are given, so that anything can embed them.',
      severity: 'error',
      from: { path: '^src/app/scenes/' },
      to: { path: '^src/app/(stage|results|workspace|state/(scene|analysis|studies))' },
    },
    {
      name: 'circular',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only', 'dynamic-import'] } },
    },
    { name: 'unresolved', severity: 'error', from: {}, to: { couldNotResolve: true, pathNot: '^virtual:' } },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'default'] },
  },
};
