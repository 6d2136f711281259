// Made-up formats, each one definition and one registry line, to show that nothing else has to know of a format.
import { expect, test } from 'vitest';
import { mashed } from '../../games/mashed/game';
import { newWorkspace, picked } from '../../testing/library';
import { latin1 } from '../formats/binary/reader';
import { Writer } from '../formats/binary/writer';
import { whole } from '../formats/format';
import { entryAt, fileRef } from '../library/entry';
import { checkTree } from './check-tree';
import { runExport } from './export-session';
import { exportTree } from './export-tree';
import { SearchIndex } from './search-index';

/** A dictionary of one-pixel textures. */
const swatches = {
  id: 'swatches',
  label: 'Swatches',
  kind: 'picture',
  names: /\.swa$/i,
  isSearchable: true,
  hasSignature: ({ head }) => latin1(head.subarray(0, 4)) === 'SWAT',
  read: whole((reader) => {
    reader.skip(4, 'signature');
    const pictures = reader.list(reader.count('count', 12), () => ({
      name: reader.name(8, 'name'),
      platform: 'PC',
      levels: [{ encoding: 'rgba', width: 1, height: 1, data: reader.copy(4, 'colour') }],
    }));
    return { kind: 'pictures', isDictionary: true, pictures };
  }),
};

/** An archive whose signature lies far in. Its one member starts in it and ends in the volume beside it. */
const FAR = 100_000;
const split = {
  id: 'split',
  label: 'Split archive',
  kind: 'archive',
  names: /\.spt$/i,
  gapName: 'data',
  hasDistantSignature: async (probe) => latin1((await probe.from(FAR)).head) === 'SPLIT',
  async read(file) {
    const { file: volume } = await file.beside('more.vol');
    const stretches = [
      { offset: 4, size: 10 },
      { file: volume, offset: 3, size: 10 },
    ];
    return [{ kind: 'archive', members: [{ name: 'in.swa', size: 20, steps: [{ kind: 'stretches', stretches }] }] }];
  },
};

const game = { ...mashed, formats: [...mashed.formats, swatches, split] };

const SWATCHES = new Writer().name('SWAT').u32(1).name('crimson', 8).u8(220, 20, 60, 255).finish();
const ARCHIVE = new Writer().zeros(4).bytes(SWATCHES.subarray(0, 10)).padTo(FAR).name('SPLIT').finish();
const VOLUME = new Writer().zeros(3).bytes(SWATCHES.subarray(10)).finish();

async function opened(contents) {
  const workspace = newWorkspace({ game });
  await workspace.open(picked(contents));
  return workspace;
}

const withArchive = (contents) => opened({ 'A/a.spt': ARCHIVE, ...contents });

const findingsOf = async (workspace) =>
  (await checkTree(await workspace.snapshot(''))).findings.map(({ path, kind, message }) => [path, kind, message]);

test('a new format is listed, searched, checked and exported', async () => {
  const workspace = await opened({ 'A/good.swa': SWATCHES, 'A/short.swa': SWATCHES.subarray(0, 19) });
  expect(entryAt(workspace.tree, 'A/good.swa').kind).toBe('picture');

  const index = new SearchIndex(workspace);
  await index.refresh();
  expect(index.search('crimson', 9)).toMatchObject([{ group: 'Textures', path: 'A/good.swa', item: 'crimson' }]);

  expect(await findingsOf(workspace)).toEqual([['A/short.swa', 'failure', expect.stringContaining('count is 1')]]);

  const paths = [];
  const add = async (items) => (paths.push(...items.map(({ path }) => path)), []);
  const fill = async (session) =>
    exportTree(await workspace.snapshot('A'), { mode: 'converted', models: 'GLB' }, session);
  await runExport({ add }, fill, new AbortController().signal);
  expect(paths).toEqual(['A/good.swa/crimson.png', 'A/short.swa', 'export-report.txt']);
});

test('a file that is too large to trace is still read by the check', async () => {
  const untraced = { ...swatches, traceLimit: { largestSize: 8, spanName: 'swatches' } };
  const workspace = newWorkspace({ game: { ...mashed, formats: [...mashed.formats, untraced] } });
  await workspace.open(picked({ 'good.swa': SWATCHES, 'short.swa': SWATCHES.subarray(0, 19) }));
  expect(await findingsOf(workspace)).toEqual([['short.swa', 'failure', expect.stringContaining('count is 1')]]);
});

test('a member may be made of stretches of several files', async () => {
  const workspace = await withArchive({ 'A/MORE.VOL': VOLUME });
  const member = fileRef(entryAt(workspace.tree, 'A/a.spt/in.swa'));
  const bytesAt = (offset, size) => workspace.run('selection', (api) => api.readRange(member, offset, size));
  expect(await bytesAt(0, 99)).toEqual(SWATCHES);
  expect(await bytesAt(8, 5)).toEqual(SWATCHES.subarray(8, 13));
  expect(await bytesAt(12, 4)).toEqual(SWATCHES.subarray(12, 16));
  expect(await findingsOf(workspace)).toEqual([]);
});

test.each([
  ['missing', {}, /its data is in more\.vol, which is not open/],
  ['failure', { 'A/more.vol': VOLUME.subarray(0, 9) }, /byte 13 of more\.vol, which has only 9/],
])('a volume that is missing or cut short is named (%s)', async (kind, volume, message) => {
  const findings = await findingsOf(await withArchive(volume));
  expect(findings).toEqual([['A/a.spt/in.swa', kind, expect.stringMatching(message)]]);
});

test('files that are opened loose find each other too', async () => {
  expect(await findingsOf(await opened({ 'a.spt': ARCHIVE, 'more.vol': VOLUME }))).toEqual([]);
});
