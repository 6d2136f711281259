// Drives WebKitGTK's MiniBrowser over plain WebDriver: https://www.w3.org/TR/webdriver2/
import { spawn } from 'node:child_process';
import { findProgram } from './programs.js';
import { until } from './until.js';

/** Runs in the page. MiniBrowser asks where to save in a dialog that WebDriver cannot reach, so downloads stop at the link. */
function catchDownloads() {
  const blobs = new Map();
  const createObjectURL = URL.createObjectURL.bind(URL);
  URL.createObjectURL = (blob) => {
    const url = createObjectURL(blob);
    blobs.set(url, blob);
    return url;
  };
  window.downloads = [];
  HTMLAnchorElement.prototype.click = function () {
    window.downloads.push({ name: this.download, blob: blobs.get(this.href) });
  };
}

/** Runs in the page. */
async function nextDownload() {
  const download = window.downloads.shift();
  return download && { name: download.name, base64: new Uint8Array(await download.blob.arrayBuffer()).toBase64() };
}

export async function startWebKit({ port, size }) {
  const driver = spawn(findProgram('WEBKIT_DRIVER', ['WebKitWebDriver']), [`--port=${port}`], { stdio: 'ignore' });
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
  const load = (path, body) => post(path, body).then(() => evaluate(catchDownloads));
  await post('/window/rect', size);

  return {
    version: `WebKitGTK ${capabilities.browserVersion}`,
    goto: (url) => load('/url', { url }),
    reload: () => load('/refresh'),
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
    async takeDownload() {
      const download = await evaluate(nextDownload);
      return download && { name: download.name, bytes: Buffer.from(download.base64, 'base64') };
    },
    close: () => send('DELETE', `/session/${sessionId}`).finally(() => driver.kill()),
  };
}
