// Imports run one way. test/architecture.test.ts checks the same of native/.

/** Each folder of lib/ may import those before it, and the files that lie in lib/ itself. */
const LAYERS = [
  'addon',
  'text',
  'messages',
  'data',
  'thresholds',
  'scores',
  'model',
  'pretrained',
  'evaluation',
  'review',
  'report',
  'training',
  'cli',
];
const ENTRIES = '^lib/(index|parts)\\.ts$';
/** Each stage of training knows the one before only by its output. */
const STAGE = '^lib/training/(encoder|head|threshold)/';
const anyOf = (folders) => `^lib/(${folders.join('|')})/`;

const rules = {
  'entries-are-for-users': { from: { path: '^lib/', pathNot: '^lib/cli/' }, to: { path: ENTRIES } },
  'nothing-imports-the-cli': { from: { path: ENTRIES }, to: { path: '^lib/cli/' } },
  'shared-files-import-no-folder': {
    from: { path: '^lib/[^/]+$', pathNot: ENTRIES },
    to: { path: anyOf(LAYERS) },
  },
  'every-folder-has-a-layer': { from: {}, to: { path: '^lib/[^/]+/', pathNot: anyOf(LAYERS) } },
  'no-cycle': { from: {}, to: { circular: true } },
  'stages-import-no-other-stage': {
    from: { path: STAGE },
    to: { path: STAGE, pathNot: '^lib/training/$1/' },
  },
  'samplers-import-no-objective': {
    from: { path: '^lib/training/encoder/samplers/' },
    to: { path: '^lib/training/encoder/objectives/' },
  },
  // scripts/bundle.js bundles these with what they import.
  'only-installed-packages': {
    from: {
      path: '^lib/',
      pathNot: '^lib/(report/page/|pretrained/hub/client|training/messages/detector|data/detector)',
    },
    to: { dependencyTypes: ['npm-dev', 'npm-no-pkg'], dependencyTypesNot: ['type-only'] },
  },
  ...Object.fromEntries(
    LAYERS.slice(0, -1).map((layer, at) => [
      `${layer}-imports-no-later-layer`,
      { from: { path: anyOf([layer]) }, to: { path: anyOf(LAYERS.slice(at + 1)) } },
    ]),
  ),
};

export default {
  forbidden: Object.entries(rules).map(([name, rule]) => ({ name, severity: 'error', ...rule })),
  options: {
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'node', 'default'],
    },
  },
};
