import { defineConfig } from 'playwright/test';
import { launchOptions } from './e2e/support/browser.js';

const port = process.env.TEST_PORT ?? 4179;
// A sub path, because the build must work from one.
const baseURL = `http://127.0.0.1:${port}/viewer/`;

export default defineConfig({
  testDir: 'e2e',
  testMatch: '*.spec.js',
  fullyParallel: true,
  // One more than a small machine has cores, since a test spends some of its time waiting for a sound or a timer.
  workers: 3,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  use: {
    baseURL,
    actionTimeout: 30_000,
    serviceWorkers: 'block',
    viewport: { width: 1280, height: 760 },
    launchOptions: launchOptions(),
  },
  webServer: { command: `vite preview --port ${port} --strictPort --bypass-lock --base /viewer/`, url: baseURL },
});
