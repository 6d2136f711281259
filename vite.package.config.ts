// Builds what the package has besides the page. Every dependency is bundled, so that installing it needs none.
import { defineConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };

export default defineConfig({
  define: { APP_VERSION: JSON.stringify(manifest.version) },
  logLevel: 'warn',
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/node',
    rolldownOptions: {
      input: { command: 'src/cli/main.ts', worker: 'src/node/worker.ts' },
      // All files share one folder, because some of them find the worker and the page from their own URL.
      output: {
        chunkFileNames: '[name]-[hash].js',
        banner: ({ fileName }) => (fileName === 'command.js' ? '#!/usr/bin/env node' : ''),
      },
    },
  },
});
