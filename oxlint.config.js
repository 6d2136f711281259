/** A folder of `src` imports only those before it. */
const LAYERS = [
  'core/assets',
  'core/formats',
  'core/library',
  'core/compose',
  'core/exporters',
  'core/importers',
  'core/inspect',
  'core/mods',
  'core/jobs',
  'core/workspace',
  'games/mashed',
  'api',
  'node',
  'cli',
  'page/drawing',
  'page/workers',
  'page/state',
  'page/panels',
  'page/shell',
];

/** The packages that tie code to one host, and the first and last layer that may use each. */
const HOST_PACKAGES = [
  { group: ['node:*'], from: 'node', to: 'cli' },
  { group: ['**/node/**', '**/cli/**'], from: 'node', to: 'cli' },
  { group: ['three', 'three/**'], from: 'page/drawing' },
  { group: ['react', 'react-dom', 'zustand', 'zustand/**'], from: 'page/state' },
];

/** What only a page has. */
const PAGE_GLOBALS = [
  'window',
  'document',
  'navigator',
  'location',
  'localStorage',
  'indexedDB',
  'ImageData',
  'OffscreenCanvas',
];

function rulesOf(layer, index) {
  // An import names a layer of its own group without the group's folder: `../formats/`, not `core/formats/`.
  const later = LAYERS.slice(index + 1).map((other) => {
    const [group, name] = other.split('/');
    return name && layer.startsWith(`${group}/`) ? `../**/${name}/**` : `../**/${other}/**`;
  });
  const foreign = HOST_PACKAGES.filter(
    ({ from, to = LAYERS.at(-1) }) => index < LAYERS.indexOf(from) || index > LAYERS.indexOf(to),
  );
  const patterns = [
    ...(later.length > 0 ? [{ group: later, message: 'A folder imports only those before it in LAYERS.' }] : []),
    ...foreign.map(({ group }) => ({ group, message: `${layer} must run where this is not to be had.` })),
  ];
  return {
    files: [`src/${layer}/**/*.ts`, `src/${layer}/**/*.tsx`],
    rules: {
      'no-restricted-imports': ['error', { patterns }],
      ...(!layer.startsWith('page/') && { 'no-restricted-globals': ['error', ...PAGE_GLOBALS] }),
    },
  };
}

export default {
  plugins: ['typescript', 'import', 'react', 'unicorn', 'oxc'],
  categories: { correctness: 'error' },
  rules: {
    'typescript/no-explicit-any': 'error',
    'typescript/no-non-null-assertion': 'error',
    'import/no-cycle': 'error',
    'react/rules-of-hooks': 'error',
    'react/exhaustive-deps': ['error', { additionalHooks: 'useJob|useLibraryJob' }],
    eqeqeq: 'error',
    // The formats match control characters on purpose, such as the game's button icons.
    'no-control-regex': 'off',
    // `void` marks a result that is dropped on purpose, whatever its type.
    'typescript/no-meaningless-void-operator': 'off',
    // These say what the React Compiler cannot optimise. It is not used, and three.js objects are changed in place.
    'react/immutability': 'off',
    'react/incompatible-library': 'off',
    'react/use-memo': 'off',
    'react/set-state-in-effect': 'off',
    'react/refs': 'off',
    'react/purity': 'off',
    'react/static-components': 'off',
    'react/preserve-manual-memoization': 'off',
    'react/globals': 'off',
  },
  overrides: [
    ...LAYERS.map(rulesOf),
    // The type checker does not read JavaScript, and no test runs the benchmark.
    { files: ['**/*.js'], env: { browser: true, node: true, es2026: true }, rules: { 'no-undef': 'error' } },
  ],
};
