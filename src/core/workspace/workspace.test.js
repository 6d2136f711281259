import { expect, test } from 'vitest';
import { newWorkspace, picked, sampleContents } from '../../testing/library';
import { blobFiles } from '../formats/binary/source';
import { entryAt, fileRef } from '../library/entry';
import { checkTree } from './check-tree';
import { runExport } from './export-session';
import { exportTree } from './export-tree';

const TRACKS = 'Sample/TOASTART/TRACKS';
const rootsOf = ({ tree }) => tree.children.map(({ name }) => name);

async function exported(workspace, path, mode, signal = new AbortController().signal) {
  const sizes = {};
  function add(items) {
    for (const item of items) sizes[item.path] = item.bytes?.length ?? 'copy';
    return Promise.resolve([]);
  }
  const fill = async (session) => exportTree(await workspace.snapshot(path, signal), { mode, models: 'GLB' }, session);
  return { report: await runExport({ add }, fill, signal), sizes };
}

/** The sample, in a workspace that calls `interrupt` just before the first job of that name. */
async function sampleWorkspace(jobName, interrupt) {
  let isArmed = false;
  const workspace = newWorkspace({
    beforeJob(name) {
      if (!isArmed || name !== jobName) return;
      isArmed = false;
      interrupt(workspace);
    },
  });
  await workspace.open(picked(sampleContents()));
  isArmed = true;
  return workspace;
}
const closeRoot = (workspace) => workspace.roots.close(workspace.tree.children[0]);

test('opening lists archives, leaves out clutter, and tells subscribers', async () => {
  const workspace = newWorkspace();
  const versions = [];
  workspace.subscribe(() => versions.push(workspace.versions.contentVersion));
  const { roots, isRefresh } = await workspace.open(picked({ ...sampleContents(), 'Sample/Thumbs.db': 'x' }));
  expect([roots.map(({ name }) => name), isRefresh, versions]).toEqual([['Sample'], false, [1]]);
  expect(entryAt(workspace.tree, `${TRACKS}/bay.piz/course.lua`).kind).toBe('text');
  expect(entryAt(workspace.tree, 'Sample/Thumbs.db')).toBeUndefined();
});

test('the same folder refreshes its root, and another of that name gets a root of its own', async () => {
  const stale = new Set();
  const files = {
    open: (file) => (stale.has(file) ? { read: () => Promise.reject(new Error()) } : blobFiles.open(file)),
  };
  const workspace = newWorkspace({ files });
  const first = picked({ 'A/a.txt': 'one' });
  await workspace.open(first);
  stale.add(first[0].file);
  expect((await workspace.open(picked({ 'A/a.txt': 'three' }, 1))).isRefresh).toBe(true);
  expect(entryAt(workspace.tree, 'A/a.txt').size).toBe(5);
  expect((await workspace.open(picked({ 'A/a.txt': 'other' }, 2))).isRefresh).toBe(false);
  expect(rootsOf(workspace)).toEqual(['A', 'A (2)']);
});

test('openings keep their order, and one that fails holds up no other', async () => {
  const workspace = newWorkspace();
  const slow = new Promise((resolve) => setTimeout(() => resolve(picked({ 'b.txt': 'b' })), 20));
  await Promise.allSettled(
    [slow, Promise.reject(new Error()), picked({ 'a.txt': 'a' })].map((files) => workspace.open(files)),
  );
  expect(rootsOf(workspace)).toEqual(['b.txt', 'a.txt']);
});

test('a job finds files as they were when it began', async () => {
  const workspace = await sampleWorkspace('tracksPlacing', closeRoot);
  const model = fileRef(
    entryAt(workspace.tree, `${TRACKS}/Bay.piz`).children.find(({ name }) => name.endsWith('.BSP')),
  );
  const placing = () => workspace.run('selection', (api) => api.tracksPlacing(model));
  expect(await placing()).toEqual([`${TRACKS}/Bay.piz/COURSE.LUA`]);
  expect(await placing()).toEqual([]);
});

test('an export of originals unpacks each archive beside its manifest', async () => {
  const { sizes, report } = await exported(await sampleWorkspace(), TRACKS, 'originals');
  expect([sizes['TRACKS/Bay/COURSE.LUA'], report.size]).toEqual(['copy', 0]);
  expect(sizes['TRACKS/Bay/piz.json']).toBeGreaterThan(100);
});

test('an export is whole even if its root is closed meanwhile', async () => {
  const whole = await exported(await sampleWorkspace(), TRACKS, 'converted');
  const workspace = await sampleWorkspace('convert', closeRoot);
  expect(await exported(workspace, TRACKS, 'converted')).toEqual(whole);
  expect(whole.sizes['TRACKS/Bay/COURSE.LUA.glb']).toBeGreaterThan(10_000);
  expect(rootsOf(workspace)).toEqual([]);
});

test.each(['list', 'convert'])('an export that is cancelled at its first %s job rejects', async (jobName) => {
  const control = new AbortController();
  const workspace = await sampleWorkspace(jobName, () => control.abort());
  await expect(exported(workspace, '', 'converted', control.signal)).rejects.toThrow(/abort|cancel/i);
});

test('an export reports a damaged file, in a report of its own too', async () => {
  const workspace = newWorkspace();
  await workspace.open(picked({ 'A/a.dff': new Uint8Array(9) }));
  const { sizes, report } = await exported(workspace, 'A', 'converted');
  expect([[...report.keys()], Object.keys(sizes)]).toEqual([['A/a.dff'], ['A/a.dff', 'export-report.txt']]);
});

test.each(['list', 'check'])(
  'a check finds no false error when a root is closed at its first %s job',
  async (jobName) => {
    const whole = await checkTree(await (await sampleWorkspace()).snapshot(''));
    const workspace = await sampleWorkspace(jobName, closeRoot);
    const { done, findings } = await checkTree(await workspace.snapshot(''));
    expect([done, findings, rootsOf(workspace)]).toEqual([whole.total, [], []]);
  },
);

test('a second check finds the files that can no longer be read', async () => {
  let isGone = false;
  const gone = () => Promise.reject(new Error('It is gone.'));
  const open = (origin) => (isGone ? { size: origin.size, read: gone } : blobFiles.open(origin));
  const workspace = newWorkspace({ files: { open } });
  await workspace.open(picked({ 'A/Bay.piz': sampleContents()[`${TRACKS}/Bay.piz`] }));
  const failures = async () => {
    const { total, findings } = await checkTree(await workspace.snapshot(''));
    return [total, new Set(findings.filter(({ message }) => /gone/.test(message)).map(({ path }) => path)).size];
  };
  const [total, before] = await failures();
  isGone = true;
  expect([before, await failures()]).toEqual([0, [total, total]]);
});
