import { readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { expect, test, vi } from 'vitest';
import { DiskWorkspace } from '../../node/disk-workspace';
import { largeEntry, packedEntry, zipOfPacked } from '../../testing/large-zip';
import { newWorkspace, picked } from '../../testing/library';
import { LARGE_ENTRY_SIZE } from '../assets/large-entry';
import { rawDisc } from '../formats/playstation/testing';
import { entryAt, fileRef } from '../library/entry';
import { checkTree } from './check-tree';
import { memoryScratch } from './scratch';

const IMAGE = largeEntry(rawDisc(Buffer.from('inside'), 1));
const sheetOf = (name) => packedEntry(Buffer.from(`FILE "${name}" BINARY\nTRACK 01 MODE1/2352\nINDEX 01 00:00:00\n`));

/** Opens a ZIP of these entries. `log` gets what is unpacked, what goes wrong with it, and each removal. */
async function openZip(entries, onProgress = () => undefined) {
  const log = [];
  const inMemory = memoryScratch('there is no disk');
  const workspace = newWorkspace({
    scratch: async (size) => ({ ...(await inMemory(size)), remove: async () => void log.push('removed') }),
    watchUnpacking(name, cancel) {
      log.push(name);
      return { progress: () => onProgress(cancel), end: (problem) => problem && log.push(problem.message) };
    },
  });
  await workspace.open(picked({ 'a.zip': zipOfPacked(entries) }));
  const at = (path) => entryAt(workspace.tree, `a.zip/${path}`);
  const read = (path, priority = 'selection') =>
    workspace.run(priority, async (api) => Buffer.from(await api.readRange(fileRef(at(path)), 0, 6)).toString());
  return { workspace, log, at, read };
}

test('the only disc of a ZIP is unpacked once, and its copy goes with the ZIP', async () => {
  const { workspace, log, read } = await openZip({ 'a.cue': sheetOf('a.bin'), 'a.bin': IMAGE, 'other.bin': IMAGE });
  expect([await read('a.bin/DATA/FILE.BIN'), await read('a.cue/DATA/FILE.BIN')]).toEqual(['inside', 'inside']);
  expect(log).toEqual(['a.bin']);
  workspace.roots.close(workspace.tree.children[0]);
  await vi.waitFor(() => expect(log).toEqual(['a.bin', 'removed']));
});

test('a CUE sheet with its BINs, large and small, is one disc', async () => {
  const sheet = ['a', 'b', 'c'].map(
    (name, index) =>
      `FILE "${name}.bin" BINARY\nTRACK 0${index + 1} ${index ? 'AUDIO' : 'MODE1/2352'}\nINDEX 01 00:00:00\n`,
  );
  const { log, read } = await openZip({
    'disc.cue': packedEntry(Buffer.from(sheet.join(''))),
    'a.bin': IMAGE,
    'b.bin': IMAGE,
    'c.bin': packedEntry(new Uint8Array(2352 * 75)),
  });
  expect([log, await read('a.bin/DATA/FILE.BIN')]).toEqual([['a.bin', 'b.bin'], 'inside']);
});

test('of several discs, each waits until it is selected or checked', async () => {
  const { workspace, log, at, read } = await openZip({ 'a.bin': IMAGE, 'b.bin': IMAGE });
  await workspace.listEverything(workspace.tree);
  await expect(read('a.bin', 'background')).rejects.toThrow(/unpacked only when/);
  expect(log).toEqual([]);
  await workspace.listFile(at('a.bin'));
  expect(log).toEqual(['a.bin']);
  expect((await checkTree(await workspace.snapshot(''))).total).toBe(5);
  expect(log).toEqual(['a.bin', 'b.bin']);
});

test('a cancelled unpacking leaves nothing, and starts again only when the user asks', async () => {
  const onProgress = vi.fn().mockImplementationOnce((cancel) => cancel());
  const { workspace, log, read } = await openZip({ 'a.bin': IMAGE }, onProgress);
  await expect(read('a.bin')).rejects.toThrow(/cancelled/);
  expect(log).toEqual(['a.bin', 'removed']);
  onProgress.mockImplementationOnce((cancel) => cancel());
  await expect(workspace.snapshot('')).rejects.toMatchObject({ name: 'AbortError' });
  expect(onProgress).toHaveBeenCalledTimes(2);
});

test('a wrong checksum is told, and the files still open', async () => {
  const { workspace, log, at, read } = await openZip({ 'a.bin': { ...IMAGE, crc: 1 } });
  expect(log).toEqual(['a.bin', expect.stringMatching(/checksum/)]);
  expect(await read('a.bin/DATA/FILE.BIN')).toBe('inside');
  const problem = await workspace.run('action', (api) => api.checksumProblem(fileRef(at('a.bin/DATA/FILE.BIN'))));
  expect(problem.code).toBe('wrong checksum');
});

test.each([
  [{ size: LARGE_ENTRY_SIZE + 1 }, /more than the 33,554,433 bytes/],
  [{ size: IMAGE.size + 1 }, /unpacks to only/],
  [{ packed: IMAGE.packed.subarray(0, 5000) }, /breaks off/],
  [{ size: 257 << 20 }, /more than 256 MB, and there is no disk/],
])('an entry that cannot be unpacked says why (%#)', async (fault, message) => {
  await expect((await openZip({ 'a.bin': { ...IMAGE, ...fault } })).read('a.bin')).rejects.toThrow(message);
});

test('the command reads a large ZIP inside another from temporary files that have no names', async () => {
  const inner = zipOfPacked({ 'a.bin': IMAGE, pad: { packed: new Uint8Array(LARGE_ENTRY_SIZE), size: 0, method: 0 } });
  const workspace = new DiskWorkspace();
  await workspace.open(picked({ 'a.zip': zipOfPacked({ 'b.zip': packedEntry(inner) }) }));
  const file = fileRef(entryAt(workspace.tree, 'a.zip/b.zip/a.bin/DATA/FILE.BIN'));
  expect(Buffer.from(await workspace.run('action', (api) => api.readRange(file, 0, 9))).toString()).toBe('inside');
  expect(readdirSync(tmpdir()).filter((name) => /^mashed-viewer-[\da-f-]{36}$/.test(name))).toEqual([]);
  await workspace.stop();
});
