// The built library, imported by its name.
import { readFileSync } from 'node:fs';
import { decode } from 'fast-png';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { writePiz } from './games/mashed/formats/piz';
import { open } from './index.node';
import { sampleContents } from './testing/library';
import { withPackage } from './testing/package';

const folderWith = withPackage(['node', 'browser']);
const BAY = 'Sample/TOASTART/TRACKS/Bay.piz';
const [NODE_EXAMPLE, BROWSER_EXAMPLE] = Array.from(
  readFileSync('docs/library.md', 'utf8').matchAll(/^```js\r?\n([^]*?)^```/gm),
  ([, code]) => code,
);

test("the docs' example for Node runs", async () => {
  const game = Object.entries(sampleContents()).map(([path, bytes]) => [
    path.replace('Sample', 'Mashed').replace('Bay.piz', 'City.piz'),
    bytes,
  ]);
  const { node, names, files } = folderWith({ ...Object.fromEntries(game), 'example.mjs': NODE_EXAMPLE });
  const { status, stdout, stderr } = await node('example.mjs');
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(/^Mashed\/TOASTART\/TRACKS\/City.piz\/BAY.TXD \d+$[^]*Clump_Filename/m);
  expect(names('out')).toContain('City/COURSE.LUA.glb');
  expect(decode(Object.values(files('out/City/BAY.TXD'))[0]).width).toBeGreaterThan(0);
});

test("the docs' example for a browser runs once it is bundled, without any of Node's modules", async () => {
  const main = `
    import { readFileSync } from 'node:fs';
    import { texturesOf } from './bundle/example.js';
    const images = await texturesOf([new File([readFileSync('Bay.piz')], 'Bay.piz')]);
    console.log(images[0].type, String.fromCharCode(...new Uint8Array(await images[0].arrayBuffer(), 1, 3)));`;
  const { root, node, files } = folderWith({
    'package.json': '{ "type": "module" }',
    'example.js': BROWSER_EXAMPLE,
    'main.js': main,
    'Bay.piz': sampleContents()[BAY],
  });
  const lib = { entry: 'example.js', formats: ['es'], fileName: 'example' };
  await build({ root, configFile: false, logLevel: 'error', build: { outDir: 'bundle', lib } });
  expect(
    Object.values(files('bundle'))
      .join()
      .match(/browser.external|(import|from|require)\W+node:\w+/),
  ).toBeNull();
  expect(await node('main.js')).toEqual({ status: 0, stdout: 'image/png PNG\n', stderr: '' });
});

test('a path inside a game is listed from its own name, and nothing outside it can be reached', async () => {
  const opened = await open(folderWith(sampleContents()).path('sample/toastart/common/perm.piz'));
  expect(opened.list().map(({ path }) => path)).toEqual(['Perm.piz', 'Perm.piz/GHOSTS', 'Perm.piz/GHOSTS/BEST.REP']);
  expect(() => opened.list('AI.piz')).toThrow('There is no AI.piz. A path starts with Perm.piz.');
  await expect(opened.convert('perm.piz', { only: ['textures'] })).rejects.toThrow('may hold pictures');
  await expect(opened.read('perm.piz/ghosts')).rejects.toThrow('is a folder');
});

test('what is read belongs to the caller', async () => {
  const opened = await open(sampleContents());
  const read = () => opened.read('Sample/Bonus/MEDALS.NPK/003.txt');
  const text = String(await read());
  (await read()).fill(0);
  expect(String(await read())).toBe(text);
});

test('damage is listed, and does not stop the rest', async () => {
  const cut = writePiz([{ name: 'A', bytes: new Uint8Array(9) }]).subarray(0, 0x1002);
  const opened = await open({ './A/a.dff': new Uint8Array(9), 'A\\b.txt': new Blob(['b']), 'A/c.piz': cut });
  expect(opened.problems).toEqual([{ path: 'A/c.piz', level: 'error', message: expect.stringMatching(/^Damaged/) }]);
  const { files, problems } = await opened.convert('a');
  expect(files.map(({ path }) => path)).toEqual(['A/a.dff', 'A/b.txt']);
  expect(new Set(problems.map(({ path }) => path))).toEqual(new Set(['A/a.dff', 'A/c', 'A/c/A']));
});
