// Runs the same steps in Firefox or WebKit: npm run test:firefox, npm run test:webkit. Without a screen, use xvfb-run.
// Use it for WebKit in any case, because its window is taller than most screens.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { preview } from 'vite';
import { writeSample } from '../bench/folder.js';
import { startFirefox } from './firefox.js';
import { moddingSteps } from './modding-steps.js';
import { savingSteps } from './saving-steps.js';
import { User } from './user.js';
import { viewingSteps } from './viewing-steps.js';
import { startWebKit } from './webkit.js';

const engine = process.argv[2];
const start = { firefox: startFirefox, webkit: startWebKit }[engine];
if (!start) throw new Error('Name the engine: firefox or webkit.');

const port = Number(process.env.TEST_PORT ?? 4181);
const scratch = mkdtempSync(join(tmpdir(), `mashed-${engine}-`));
const downloads = mkdtempSync(join(scratch, 'downloads-'));
const server = await preview({ logLevel: 'silent', preview: { port, strictPort: true } });
let driver;
try {
  driver = await start({ scratch, downloads, port: port + 1, size: { width: 1280, height: 800 } });
  const user = new User(driver, downloads);
  const context = { user, scratch, sample: writeSample(scratch) };
  await user.visit(server.resolvedUrls.local[0]);
  // Each step starts where the one before left the page.
  for (const [name, step] of Object.entries({ ...viewingSteps, ...savingSteps, ...moddingSteps })) {
    try {
      await step(context);
      assert.deepEqual(await user.problems(), []);
    } catch (error) {
      console.error(`failed: ${name}: ${error.message}`);
      mkdirSync('test-results', { recursive: true });
      writeFileSync(`test-results/${engine}.png`, await driver.screenshot());
      throw new Error(`A step failed. The page is shown in test-results/${engine}.png.`, { cause: error });
    }
    console.log(`ok: ${name}`);
  }
  console.log(`Every step passed in ${driver.version}.`);
} finally {
  await driver?.close();
  await server.close();
  rmSync(scratch, { recursive: true, force: true });
}
