// The built command, run as a user runs it.
import { once } from 'node:events';
import { mkdirSync, readdirSync, statSync, symlinkSync, truncateSync } from 'node:fs';
import { createServer } from 'node:http';
import { unzipSync, zipSync } from 'fflate';
import { describe, expect, onTestFinished, test } from 'vitest';
import { concat } from '../core/formats/binary/writer';
import { writeCabinets } from '../core/formats/installshield/testing';
import { twoChannelStr } from '../core/formats/playstation/testing';
import { writePiz } from '../games/mashed/formats/piz';
import { sampleContents } from '../testing/library';
import { ending, withPackage } from '../testing/package';

const folderWith = withPackage();
const sample = () => folderWith(sampleContents());
const BAY = 'Sample/TOASTART/TRACKS/Bay.piz';
const VERBS = Object.keys(import.meta.glob('./verbs/*.ts')).map((path) => /(\w+)\.ts$/.exec(path)[1]);
const DAMAGED = new Uint8Array(9);

const pizOf = (...names) => writePiz(names.map((name, index) => ({ name, bytes: Buffer.from(`file ${index}`) })));
/** Comparing text is much quicker than comparing arrays. */
const asText = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, bytes]) => [path, Buffer.from(bytes).toString('latin1')]));
const success = (stdout) => ({ status: 0, stdout, stderr: expect.any(String) });
const failure = (message, status = 1) => ({ status, stdout: '', stderr: expect.stringContaining(message) });

/** The sample's track, taken apart into plain files, with its textures somewhere else. */
async function gameWithSharedTextures() {
  const folder = sample();
  await folder.run('extract', BAY, '-o', '.');
  const { 'BAY.TXD': textures, 'PALM.DFF': palm } = folder.files('Bay');
  return folderWith({
    'Game/MFL.exe': 'MZ',
    'Game/TOASTART/Common/Perm.piz': writePiz([{ name: 'SHARED.TXD', bytes: textures }]),
    'Game/TOASTART/TRACKS/A.piz': writePiz([{ name: 'PALM.DFF', bytes: palm }]),
    'loose/PALM.DFF': palm,
    'beside/PALM.DFF': palm,
    'beside/pc/PALM.TXD': textures,
  });
}

describe('usage', () => {
  test.each(VERBS)('%s has help with an example', async (verb) => {
    const example = new RegExp(`Examples?:\\n  mashed-viewer ${verb} `);
    expect(await folderWith().run(verb, '--help')).toEqual(success(expect.stringMatching(example)));
  });

  test.each([
    [['lst', '.'], "unknown command 'lst'"],
    [['extract', '.'], '--output'],
    [['extract', '.', '-o', ''], 'It is empty'],
    [['convert', '.', '-o', 'x', '--only', 'cars'], 'Choose from pictures'],
    [['--port', '65536'], 'from 0 to 65535'],
  ])('%j is wrong usage', async (words, message) => {
    expect(await folderWith().run(...words)).toEqual(failure(message, 2));
  });

  test.each([
    ['b.piz', 'there is no b.piz in'],
    ['a.piz/B', 'a.piz has nothing of that name'],
    ['a.piz/A/B', 'A is not an archive'],
  ])('the path %s is explained', async (path, message) => {
    expect(await folderWith({ 'a.piz': pizOf('A') }).run('list', path)).toEqual(failure(message));
  });
});

describe('reading', () => {
  test('list follows a path through archives in any letter case, and gives paths that can be typed again', async () => {
    const { run, json } = folderWith({ 'Mods/All.zip': zipSync({ 'x/Mod.dat2': pizOf('PS2/A.TXT') }) });
    expect(await json('list', 'mods/ALL.ZIP/X/mod.dat2/ps2/')).toEqual([
      { kind: 'text', size: 6, path: 'mods/ALL.ZIP/X/mod.dat2/ps2/A.TXT' },
    ]);
    expect(await run('list', 'Mods/All.zip/x/Mod.dat2/PS2/A.TXT')).toEqual({
      ...success('Kind  Size  Path\ntext     6  Mods/All.zip/x/Mod.dat2/PS2/A.TXT\n'),
      stderr: '',
    });
  });

  test('list goes on past a damaged archive, a broken link and a circle of links, and fails', async () => {
    const { run, path } = folderWith({ 'A/cut.piz': pizOf('A').subarray(0, 0x810), 'A/good.piz': pizOf('B') });
    symlinkSync('nowhere', path('A/broken'));
    symlinkSync('.', path('A/again'));
    const { status, stdout, stderr } = await run('list', 'A');
    expect([status, stdout.match(/A\/.*/g)]).toEqual([1, ['A/cut.piz', 'A/good.piz', 'A/good.piz/B']]);
    expect(stderr).toMatch(/broken: it is left out: no such file.*\nA\/cut.piz: Damaged/);
  });

  test('names from a file cannot command the terminal', async () => {
    const { run } = folderWith({ 'a.piz': pizOf('\x1b]0;A\x07\x9b.DFF') });
    for (const verb of ['list', 'info', 'check']) {
      const { stdout, stderr } = await run(verb, 'a.piz');
      expect(stdout).toContain('\\u001b]0;A\\u0007\\u009b.DFF');
      expect(stdout + stderr).toMatch(/^[\n -~“”]+$/);
    }
  });

  test('a reader that closes the pipe early causes no error', async () => {
    const child = folderWith({ 'a.piz': pizOf('A') }).start('list', 'a.piz');
    child.stdout.destroy();
    expect(await once(child, 'exit')).toEqual([0, null]);
  });

  test('info finds textures and the edition in the game around a path, and textures beside a loose model', async () => {
    const { json } = await gameWithSharedTextures();
    const { game, contents } = await json('info', 'game/toastart/tracks/a.piz/palm.dff');
    expect([game, contents.textures[0].file]).toEqual(['Fully Loaded', 'Game/TOASTART/Common/Perm.piz/SHARED.TXD']);
    expect((await json('info', 'beside/PALM.DFF')).contents.textures[0].file).toBe('beside/pc/PALM.TXD');
  });

  test('info prints fields with their offsets', async () => {
    const { run, json } = folderWith({ 'a.piz': pizOf('A') });
    const { stdout } = await run('info', 'a.piz', '--fields');
    expect(stdout).toMatch(/^Format: PIZ archive$[^]*^ +A +6 +4096 +0$[^]*^ +0x00000008 +4 +entry count = 1$/m);
    const { fields } = await json('info', 'a.piz', '--fields');
    expect(fields).toContainEqual({ name: 'entry count', offset: 8, size: 4, value: 1 });
  });

  test('check passes the sample, and fails on damage', async () => {
    const { run, json, write } = sample();
    expect(await run('check', 'Sample')).toEqual({ ...success(''), stderr: expect.stringContaining('0 errors') });
    write({ 'Sample/Bonus/a.dff': DAMAGED });
    const { status, stdout } = await run('check', 'Sample/Bonus');
    expect([status, stdout]).toEqual([1, expect.stringMatching(/^ERROR \[misnamed\] Sample\/Bonus\/a.dff @ 0x0: /)]);
    expect(await json('check', 'Sample/Bonus')).toMatchObject({ errors: 1, findings: [{ kind: 'misnamed' }] });
  });

  test('a missing texture is a note, which sets no status', async () => {
    const { run } = await gameWithSharedTextures();
    expect(await run('check', 'loose')).toEqual(success(expect.stringMatching(/^NOTE \[missing\]/)));
    const { status, stderr } = await run('convert', 'loose', '-o', 'out');
    expect([status, stderr]).toEqual([0, expect.stringMatching(/^Note: loose\/PALM.DFF: Missing/)]);
  });
});

describe('exporting', () => {
  test('a folder and a ZIP get the same files, and a pipe gets no progress', async () => {
    const { run, files, read } = sample();
    const { stdout, stderr } = await run('convert', 'Sample', '-o', 'out');
    await run('convert', 'Sample', '-o', 'new/out.zip');
    const made = asText(files('out'));
    expect([stdout, stderr]).toEqual(['', `Wrote ${Object.keys(made).length} files to out.\n`]);
    expect(made['Sample/TOASTART/TRACKS/Bay/COURSE.LUA.glb']).toMatch(/^glTF/);
    expect(asText(unzipSync(read('new/out.zip')))).toEqual(made);
  });

  test('--only leaves out the rest, and --models chooses OBJ', async () => {
    const { json } = sample();
    async function extensions(...words) {
      const { written } = await json('convert', 'Sample', '-o', 'out', '--force', ...words);
      return [...new Set(written.map((name) => String(name.split('.').at(-1))))].sort((a, b) => a.localeCompare(b));
    }
    expect(await extensions('--only', 'sounds')).toEqual(['wav']);
    expect(await extensions('--only', 'Pictures,tables')).toEqual(['csv', 'json', 'png']);
    expect(await extensions('--only', 'models', '--models', 'obj')).toEqual(['mtl', 'obj', 'png']);
  });

  test('movies become AVI, and it says so', async () => {
    const { run, names } = folderWith({ 'A.STR': concat(twoChannelStr(4)) });
    expect((await run('convert', 'A.STR', '-o', 'out')).stderr).toContain('as AVI, because WebM needs a browser');
    expect(
      names('out')
        .map((name) => name.slice(-4))
        .sort(),
    ).toEqual(['.avi', '.avi', '.wav', '.wav']);
  });

  test.each(['out', 'out.zip'])('one bad file does not stop the rest of %s, but sets the status', async (out) => {
    const cut = pizOf('A.TXT', 'B.TXT').subarray(0, 0x1802);
    const { run } = folderWith({ 'A/a.dff': DAMAGED, 'A/cut.piz': cut, 'A/z.txt': 'z' });
    const { status, stdout, stderr } = await run('convert', 'A', '-o', out, '--json');
    const { written, problems } = JSON.parse(stdout);
    expect([status, written.sort()]).toEqual([1, ['A/a.dff', 'A/cut/A.TXT', 'A/z.txt', 'export-report.txt']]);
    expect(problems.map(({ path }) => path)).toEqual(expect.arrayContaining(['A/a.dff', 'A/cut/B.TXT']));
    expect(stderr).toContain('A/a.dff: Damaged');
  });

  test('a clean export with --force removes the report of an earlier one', async () => {
    const { run, names } = folderWith({ 'a.txt': 'a', 'b.txt': 'b', 'out/export-report.txt': 'old' });
    await run('extract', 'a.txt', '-o', 'out');
    expect(names('out')).toEqual(['a.txt', 'export-report.txt']);
    await run('extract', 'b.txt', '-o', 'out', '--force');
    expect(names('out')).toEqual(['a.txt', 'b.txt']);
  });

  test('extracting a volume of an installer says where its files are', async () => {
    const cabinets = writeCabinets([{ path: 'a.txt', bytes: Buffer.from('a') }]);
    const { run } = folderWith({ ...cabinets, 'Copy/DATA1.CAB': cabinets['DATA1.CAB'] });
    expect((await run('extract', 'Copy', '--installed', '-o', 'out')).stderr).toContain('copy DATA1.HDR from the disc');
    expect((await run('extract', 'DATA1.CAB', '-o', 'out')).stderr).toContain('name DATA1.HDR instead');
  });

  test('nothing is replaced without --force', async () => {
    const { run, files, read } = folderWith({ 'a.piz': pizOf('A', 'B'), 'out/a/A': 'mine', 'out.zip': 'mine' });
    expect(await run('extract', 'a.piz', '-o', 'out')).toEqual(failure('Kept 1 existing file'));
    expect(asText(files('out/a'))).toMatchObject({ A: 'mine', B: 'file 1' });
    expect(await run('extract', 'a.piz', '-o', 'out.zip')).toEqual(failure('Use --force'));
    expect(await run('pack', 'out/a', '-o', 'out.zip')).toEqual(failure('Use --force'));
    expect(String(read('out.zip'))).toBe('mine');
    for (const out of ['out', 'out.zip']) expect(await run('extract', 'a.piz', '-o', out, '-f')).toEqual(success(''));
    expect([String(read('out/a/A')), asText(unzipSync(read('out.zip')))['a/A']]).toEqual(['file 0', 'file 0']);
  });

  test('even --force replaces no file that is being read, and an earlier output is not read', async () => {
    const { run, json, files } = folderWith({ 'A/x?': 'one', 'A/x_': 'two', 'b.zip': zipSync({ b: DAMAGED }) });
    expect(await run('extract', 'A', '-o', '.', '--force')).toEqual(failure('being read'));
    expect(asText(files('A'))).toMatchObject({ 'x?': 'one', x_: 'two' });
    expect(await run('extract', 'b.zip', '-o', 'b.zip', '--force')).toEqual(failure('being read'));
    const first = await json('extract', 'A', '-o', 'A/out');
    expect(await json('extract', 'A', '-o', 'A/out', '--force')).toEqual(first);
  });

  test("an archive's names cannot lead out of the folder", async () => {
    const { run, names } = folderWith({ 'a.piz': pizOf('..\\..\\..\\X', '/Y', '../../Z') });
    await run('extract', 'a.piz', '-o', 'deep/out');
    const inside = ['Y', '._/._/._/X', '._/._/Z', 'piz.json'].map((name) => `deep/out/a/${name}`);
    expect(names()).toEqual(['a.piz', ...inside].sort());
  });

  test('links that are in the folder already are not followed, even with --force', async () => {
    const { run, path, files, read } = folderWith({ 'a.piz': pizOf('SUB/A', 'B', 'C'), 'outside/B': 'mine' });
    mkdirSync(path('out/a'), { recursive: true });
    symlinkSync(path('outside'), path('out/a/SUB'));
    symlinkSync(path('outside/B'), path('out/a/B'));
    symlinkSync(path('outside/new'), path('out/a/C'));
    expect(await run('extract', 'a.piz', '-o', 'out')).toEqual(failure('Kept 2 existing files'));
    expect(await run('extract', 'a.piz', '-o', 'out', '--force')).toEqual(failure('is a symbolic link'));
    expect([asText(files('outside')), String(read('out/a/B'))]).toEqual([{ B: 'mine' }, 'file 1']);
  });

  test.each(['out', 'out/a.zip'])('Ctrl+C leaves no half-written file in %s', async (out) => {
    const { start, path } = folderWith({ 'A/big.xyz': '' });
    // It takes no room, but takes seconds to copy.
    truncateSync(path('A/big.xyz'), 2 ** 33);
    mkdirSync(path('out'));
    const child = start('extract', 'A', '-o', out);
    onTestFinished(() => child.kill());
    const left = () => readdirSync(path('out'), { recursive: true, encoding: 'utf8' });
    const isWriting = () => left().some((name) => statSync(path(`out/${name}`)).size > 0x10000);
    await expect.poll(isWriting, { interval: 5, timeout: 30_000 }).toBe(true);
    child.kill('SIGINT');
    expect([await ending(child), left()]).toEqual([failure('Stopped', 'SIGINT'), []]);
  });
});

describe('packing', () => {
  test.each([
    ['a track', () => sampleContents()[BAY]],
    ['names such as operating systems leave', () => pizOf('A', 'THUMBS.DB', 'PS2\\._B')],
    ['names that repeat or are unsafe', () => pizOf('B', 'A?', 'A*', 'b', 'PS2\\NUL', '..\\É', 'PIZ.JSON')],
  ])('extract and then pack gives the same bytes for %s', async (_, bytes) => {
    const { run, read } = folderWith({ 'Old.piz': bytes() });
    await run('extract', 'Old.piz', '-o', 'work');
    expect(await run('pack', 'work/Old', '-o', 'New.piz')).toEqual(success(''));
    expect(read('New.piz').equals(read('Old.piz'))).toBe(true);
  });

  test('it takes a folder from piz.py, with files added and removed', async () => {
    const listed = ['Z.TXT', '..\\PS2\\A?.TXD', 'GONE'].map((name, hash) => ({ name, hash }));
    const { run, json } = folderWith({
      'A/piz.json': JSON.stringify({ source: 'A.piz', version: 3, tail: 'cccccccc', files: listed }, null, 1),
      'A/Z.TXT': 'z',
      'A/PS2/A?.TXD': 'a',
      'A/new.txt': 'n',
      'A/Thumbs.db': 'not listed',
    });
    await run('pack', 'A', '-o', 'A/A.piz');
    expect((await run('pack', 'A', '-o', 'A/A.piz', '--force')).stderr).toContain('left out: GONE.');
    expect((await json('info', 'A/A.piz')).contents.entries).toMatchObject([
      ...listed.slice(0, 2),
      { name: 'NEW.TXT' },
    ]);
  });

  test('the entry limit is that of --game, or of the game around the folder', async () => {
    const many = (folder) => Array.from({ length: 129 }, (_, index) => [`${folder}/${index}`, '']);
    const { run, names } = folderWith(Object.fromEntries([...many('A'), ...many('G/TOASTART/A'), ['G/MFL.exe', 'MZ']]));
    expect(await run('pack', 'A', '-o', 'a.piz')).toEqual(failure('more than 128 crash Drive to Survive'));
    expect(names()).not.toContain('a.piz');
    expect(await run('pack', 'A', '-o', 'a.piz', '--game', 'mfl')).toEqual(success(''));
    expect(await run('pack', 'G/TOASTART/A', '-o', 'b.piz')).toEqual(success(''));
  });

  test('it refuses a broken piz.json, and an inner archive that was unpacked', async () => {
    const outer = writePiz([{ name: 'IN.PIZ', bytes: pizOf('A') }]);
    const { run } = folderWith({ 'A/piz.json': '{}', 'B.piz': outer });
    expect(await run('pack', 'A', '-o', 'a.piz')).toEqual(failure('A/piz.json: It has no list called "files".'));
    await run('extract', 'B.piz', '-o', '.');
    expect(await run('pack', 'B', '-o', 'c.piz')).toEqual(failure('IN.PIZ is an archive that was unpacked'));
  });
});

describe('serving', () => {
  test('it serves the page, and a second command points at the first', async () => {
    const { start, run } = folderWith();
    const server = start('--port', '0');
    onTestFinished(() => server.kill());
    const [url, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(await once(server.stdout, 'data'));
    const page = await fetch(url);
    expect(await page.text()).toContain('<title>Mashed Viewer');
    expect(page.headers.get('Content-Security-Policy')).toContain("default-src 'self'");
    expect(await run('--port', port)).toEqual({
      ...success(`Mashed Viewer is already running at ${url}\n`),
      stderr: '',
    });
  });

  test('it fails, and does not move, where another program has the port', async () => {
    const other = createServer((_, response) => response.end('{}')).listen(0, '127.0.0.1');
    onTestFinished(() => other.close());
    await once(other, 'listening');
    expect(await folderWith().run('--port', String(other.address().port))).toEqual(failure('Another program'));
  });
});
