import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import type { Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { defineConfig } from 'vitest/config';
import manifest from './package.json' with { type: 'json' };
import { CONTENT_SECURITY_POLICY } from './src/cli/policy.ts';
import { renderGuide } from './src/page/shell/guide/render-guide.ts';

/** Puts the content policy into the page itself, so that it holds on any static host. The dev server needs inline scripts, so it has none. */
const policy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [
    {
      tag: 'meta',
      attrs: { 'http-equiv': 'Content-Security-Policy', content: CONTENT_SECURITY_POLICY },
      injectTo: 'head-prepend',
    },
  ],
};

/** Gives the page its guide, from the same files that are read in the repository. */
const guide: Plugin = {
  name: 'guide',
  resolveId: (id) => (id === 'virtual:guide' ? '\0guide' : undefined),
  load(id) {
    if (id !== '\0guide') return undefined;
    const chapters = ['guide.md', 'modding.md'].map((name) => {
      const path = fileURLToPath(new URL(`docs/${name}`, import.meta.url));
      this.addWatchFile(path);
      return [name, readFileSync(path, 'utf8')];
    });
    return `export default ${JSON.stringify(renderGuide(Object.fromEntries(chapters)))}`;
  },
};

/**
 * WebKit runs a worker's first file again when a later one imports it, which would start a second set of jobs that
 * answers every call too. So that file holds only `worker.ts`, and the build fails if anything imports it.
 */
const workerChunks = {
  groups: [{ name: 'jobs', tags: ['$initial' as const], test: (id: string) => !id.endsWith('/workers/worker.ts') }],
};
const workerRunsOnce: Plugin = {
  name: 'worker-runs-once',
  generateBundle(_options, bundle) {
    const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
    const entries = chunks.filter(({ isEntry }) => isEntry).map(({ fileName }) => fileName);
    const importer = chunks.find(({ imports }) => imports.some((name) => entries.includes(name)));
    if (importer) this.error(`${importer.fileName} imports a worker's first file, which WebKit would run twice.`);
  },
};

const offline = VitePWA({
  injectRegister: false,
  manifest: {
    name: 'Mashed Viewer',
    short_name: 'Mashed Viewer',
    description: manifest.description,
    theme_color: '#16181c',
    background_color: '#1b1d22',
    icons: [192, 512].map((side) => ({ src: `icon-${side}.png`, sizes: `${side}x${side}`, type: 'image/png' })),
  },
  workbox: {
    globPatterns: ['**/*.{html,js,css,svg,png,webp}'],
    clientsClaim: true,
    // See src/page/shell/offline.ts.
    runtimeCaching: [{ urlPattern: /\/assets\//, handler: 'CacheFirst', options: { cacheName: 'earlier-versions' } }],
  },
});

/** The page and the unit tests. The command and the library are built by vite.package.config.ts. */
export default defineConfig(({ mode }) => ({
  base: './',
  define: { APP_VERSION: JSON.stringify(manifest.version) },
  plugins: [react(), policy, guide, offline],
  worker: {
    format: 'es',
    plugins: () => [workerRunsOnce],
    // glTF-Transform names Node's modules in code that is never reached here.
    rolldownOptions: { external: [/^node:/], output: { codeSplitting: workerChunks } },
  },
  build: { chunkSizeWarningLimit: 1200 },
  server: { host: '127.0.0.1' },
  preview: { host: '127.0.0.1' },
  // The dev server does not see what only the worker imports, and would reload the page on meeting it.
  optimizeDeps: {
    include: [
      'comlink',
      'fflate',
      '@zip.js/zip.js/lib/zip-core-native.js',
      'jpeg-js',
      'papaparse',
      'mediabunny',
      '@gltf-transform/core',
      '@gltf-transform/extensions',
    ],
  },
  test: {
    testTimeout: 60_000,
    maxWorkers: '100%',
    // Loading the modules afresh for each file doubles the time. Only the page needs it, since its modules hold its state.
    projects: [
      { extends: true, mode, test: { name: 'page', include: ['src/page/**/*.test.js'] } },
      {
        extends: true,
        mode,
        test: { name: 'core', include: ['src/**/*.test.js'], exclude: ['src/page/**'], isolate: false },
      },
    ],
  },
}));
