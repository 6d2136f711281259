// Drives WebKitGTK's MiniBrowser over plain WebDriver: https://www.w3.org/TR/webdriver2/
import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram } from './programs.js';
import { until } from './until.js';

export async function startWebKit({ scratch, downloads, port, size }) {
  // MiniBrowser saves to the desktop's folder for downloads, which this file names.
  writeFileSync(join(scratch, 'user-dirs.dirs'), `XDG_DOWNLOAD_DIR="${downloads}"\n`);
  const driver = spawn(findProgram('WEBKIT_DRIVER', ['WebKitWebDriver']), [`--port=${port}`], {
    stdio: 'ignore',
    env: { ...process.env, XDG_CONFIG_HOME: scratch },
  });
  process.on('exit', () => driver.kill());
  const origin = `http://127.0.0.1:${port}`;
  async function send(method, path, body) {
    const response = await fetch(origin + path, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }
  await until('WebKitWebDriver to start', () => send('GET', '/status').catch(() => undefined));
  const { sessionId, capabilities } = await send('POST', '/session', {
    capabilities: { alwaysMatch: { 'webkitgtk:browserOptions': { args: ['--automation'] } } },
  });
  const post = (path, body = {}) => send('POST', `/session/${sessionId}${path}`, body);
  const evaluate = (work, ...args) => post('/execute/sync', { script: `return (${work})(...arguments)`, args });
  const perform = (source) => post('/actions', { actions: [{ id: source.type, ...source }] });
  // MiniBrowser lists each download above the page, so the window needs room to spare.
  await post('/window/rect', { ...size, height: size.height + 400 });

  return {
    version: `WebKitGTK ${capabilities.browserVersion}`,
    goto: (url) => post('/url', { url }),
    reload: () => post('/refresh'),
    evaluate,
    click: (x, y) =>
      perform({
        type: 'pointer',
        actions: [
          { type: 'pointerMove', x, y },
          { type: 'pointerDown', button: 0 },
          { type: 'pointerUp', button: 0 },
        ],
      }),
    type: (text) =>
      perform({
        type: 'key',
        actions: Array.from(text).flatMap((value) => ['keyDown', 'keyUp'].map((type) => ({ type, value }))),
      }),
    async setFiles(selector, paths) {
      const [id] = Object.values(await post('/element', { using: 'css selector', value: selector }));
      await post(`/element/${id}/value`, { text: paths.join('\n') });
    },
    screenshot: async () => Buffer.from(await send('GET', `/session/${sessionId}/screenshot`), 'base64'),
    close: () => send('DELETE', `/session/${sessionId}`).finally(() => driver.kill()),
  };
}
