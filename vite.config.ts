import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';

import manifest from './package.json' with { type: 'json' };

export default defineConfig({
  base: './',
  define: { APP_VERSION: JSON.stringify(manifest.version) },
  plugins: [react()],
  // glTF-Transform names Node's modules in code that is never reached here.
  worker: { format: 'es', rolldownOptions: { external: [/^node:/] } },
  build: { chunkSizeWarningLimit: 1200 },
  server: { host: '127.0.0.1' },
  preview: { host: '127.0.0.1' },
  // The dev server does not see what only the worker imports, and would reload the page on meeting it.
  optimizeDeps: {
    include: [
      'comlink',
      'fflate',
      'fast-png',
      'papaparse',
      'image-q',
      'mediabunny',

      '@gltf-transform/core',
      '@gltf-transform/extensions',
    ],
  },
  test: { include: ['src/**/*.test.js'], testTimeout: 30_000 },
});
