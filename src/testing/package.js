// The command and the library as a user gets them: built, and installed in a scratch project.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { text } from 'node:stream/consumers';
import { build } from 'vite';
import { afterAll, beforeAll } from 'vitest';

/** `contents` are by path. */
export function writeFiles(folder, contents) {
  for (const [path, content] of Object.entries(contents)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** Every file beneath `folder`, hidden ones too, by path. */
export const readFiles = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => join(parentPath, name))
      .map((path) => [relative(folder, path).replaceAll('\\', '/'), readFileSync(path)]),
  );

/** A folder in the scratch project, in which the command and scripts run. */
class WorkingFolder {
  constructor(root, installed) {
    this.root = root;
    this.command = join(installed, 'dist/node/command.js');
  }

  path = (name) => join(this.root, name);
  read = (name) => readFileSync(this.path(name));
  write = (contents) => writeFiles(this.root, contents);
  files = (name = '') => readFiles(this.path(name));
  names = (name = '') => Object.keys(this.files(name)).sort();

  startNode = (...words) => spawn(process.execPath, words, { cwd: this.root });
  start = (...words) => this.startNode(this.command, ...words);
  node = (...words) => ending(this.startNode(...words));
  run = (...words) => ending(this.start(...words));
  json = async (...words) => JSON.parse((await this.run(...words, '--json')).stdout);
}

export async function ending(child) {
  const [stdout, stderr, [status, signal]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'exit'),
  ]);
  return { status: status ?? signal, stdout, stderr };
}

/** Builds the package before a file's tests. It gives a function that makes a working folder with these contents. */
export function withPackage(modes = ['node']) {
  const project = mkdtempSync(join(tmpdir(), 'mashed-viewer-'));
  const installed = join(project, 'node_modules/mashed-viewer');
  beforeAll(async () => {
    cpSync('package.json', join(installed, 'package.json'));
    writeFiles(installed, {
      'dist/index.html': '<title>Mashed Viewer</title>',
      'dist/manifest.webmanifest': '{ "name": "Mashed Viewer" }',
    });
    for (const mode of modes)
      await build({
        configFile: 'vite.package.config.ts',
        mode,
        build: { outDir: join(installed, 'dist', mode), emptyOutDir: true },
      });
  }, 60_000);
  afterAll(() => rmSync(project, { recursive: true }));
  return (contents = {}) => {
    const folder = new WorkingFolder(mkdtempSync(join(project, 'test-')), installed);
    folder.write(contents);
    return folder;
  };
}
