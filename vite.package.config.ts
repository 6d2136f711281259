// Builds what the package has besides the page. Every dependency is bundled, so that installing it needs none.
import { defineConfig, type UserConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };

/** `--mode node` gives the command, its worker and the library. */
const forNode: UserConfig = {
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/node',
    rolldownOptions: {
      input: { command: 'src/cli/main.ts', worker: 'src/node/worker.ts', index: 'src/index.node.ts' },
      output: {
        // All files share one folder, because some of them find the worker and the page from their own URL.
        chunkFileNames: '[name]-[hash].js',
        // V8 compiles a `const` table or factor into the code that uses it, but must look a `var` up each time.
        topLevelVar: false,
        banner: ({ fileName }) => (fileName === 'command.js' ? '#!/usr/bin/env node' : ''),
      },
    },
  },
};

/** `--mode browser` gives the library, for a user's own bundler. */
const forBrowser: UserConfig = {
  build: {
    outDir: 'dist/browser',
    lib: { entry: 'src/index.ts', formats: ['es'], fileName: 'index' },
    // glTF-Transform names Node's modules in code that is never used here, and that the build leaves out.
    rolldownOptions: { external: [/^node:/] },
  },
};

export default defineConfig(({ mode }) => ({
  define: { APP_VERSION: JSON.stringify(manifest.version) },
  logLevel: 'warn',
  publicDir: false,
  ...(mode === 'node' ? forNode : forBrowser),
}));
