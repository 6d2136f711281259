import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { writeStrings } from '../../games/mashed/formats/dat';
import { writePiz } from '../../games/mashed/formats/piz';
import { cameraFile } from '../../games/mashed/sample/race-data';
import { newDisk, visit } from '../../testing/disk';
import { newWorkspace, picked } from '../../testing/library';
import { writeSoundStream } from '../formats/renderware/sound/stream';
import { writeWaveDictionary } from '../formats/renderware/sound/wave-dictionary';
import { writePcDictionary } from '../formats/renderware/textures/pc-dictionary';
import { entryAt } from '../library/entry';
import { allDifferences, asOnDisk, compareTrees } from './compare-trees';
import { planMod } from './compare-trees-mod';
import { replaceFile } from './edits';
import { addMod, readModFor } from './mod-list';

const CITY = 'TOASTART/TRACKS/City.piz';
const pizOf = (entries) =>
  writePiz(Object.entries(entries).map(([name, bytes]) => ({ name, bytes: Buffer.from(bytes) })));
const zipOf = (files) =>
  zipSync(
    Object.fromEntries(Object.entries(files).map(([path, bytes]) => [path, Uint8Array.from(Buffer.from(bytes))])),
  );
const under = (top, files) =>
  Object.fromEntries(Object.entries(files).map(([path, bytes]) => [`${top}/${path}`, bytes]));
const dictionary = (shades) =>
  writePcDictionary(
    Object.entries(shades).map(([name, shade]) => ({
      name,
      levels: [{ encoding: 'rgba', width: 4, height: 4, data: new Uint8Array(64).fill(shade) }],
    })),
  );
const bank = (write, clips) =>
  write(
    'bank',
    { rate: 22050, channels: 1, codec: 'pcm16' },
    Object.entries(clips).map(([name, value]) => ({ name, data: new Uint8Array(4410).fill(value) })),
  );

async function compare(files, [a, b] = ['A', 'B'], options) {
  const workspace = newWorkspace();
  await workspace.open(picked(files));
  const comparison = await compareTrees(workspace, [entryAt(workspace.tree, a), entryAt(workspace.tree, b)], options);
  return { workspace, comparison, all: allDifferences(comparison.differences) };
}
const compareFolders = (a, b) => compare({ ...under('A', a), ...under('B', b) });
const linesOf = ({ all }) => all.map(({ status, from, path }) => `${status} ${from ? `${from} > ` : ''}${path}`);
async function partsOf(name, a, b) {
  const [{ parts }] = (await compareFolders({ [name]: a }, { [name]: b })).all;
  return parts.map(({ status, kind, from, name: own }) => `${status} ${kind} ${from ? `${from} > ` : ''}${own}`);
}

describe('files and entries', () => {
  test('are added, removed, renamed or changed, whatever the case of their paths', async () => {
    const found = await compareFolders(
      { 'Same.bin': 'same', gone: 'gone', 'x/old': 'moved', [CITY]: pizOf({ A: 'a', B: 'bb', C: 'ccc', KEPT: 'k' }) },
      { 'SAME.BIN': 'same', come: 'come', 'y/new': 'moved', [CITY]: pizOf({ A: 'z', D: 'bb', E: 'eee', KEPT: 'k' }) },
    );
    expect(linesOf(found)).toEqual([
      'added come',
      'removed gone',
      `changed ${CITY}`,
      `changed ${CITY}/A`,
      `removed ${CITY}/C`,
      `renamed ${CITY}/B > ${CITY}/D`,
      `added ${CITY}/E`,
      'renamed x/old > y/new',
    ]);
  });

  test('count in an archive even where they are named like Thumbs.db', async () => {
    const found = await compareFolders(
      { [CITY]: pizOf({ 'THUMBS.DB': 'a' }) },
      { [CITY]: pizOf({ 'THUMBS.DB': 'b' }) },
    );
    expect(linesOf(found)).toEqual([`changed ${CITY}`, `changed ${CITY}/THUMBS.DB`]);
  });

  test.each([0, 5, (4 << 20) - 1, 4 << 20, (4 << 20) + 6])('differ by their byte at %i', async (offset) => {
    const bytes = new Uint8Array((4 << 20) + 7);
    const found = await compareFolders({ big: bytes, same: bytes }, { big: bytes.with(offset, 1), same: bytes });
    expect(linesOf(found)).toEqual(['changed big']);
  });

  test('an archive with the same entries says what else differs', async () => {
    const archive = pizOf({ A: 'a', B: 'b' });
    const noteFor = async (other) => {
      const { all } = await compare({ 'a.piz': archive, 'b.piz': other }, ['a.piz', 'b.piz']);
      return all.map(({ status, note }) => `${status}: ${note}`).join();
    };
    expect(await noteFor(archive)).toBe('');
    expect(await noteFor(pizOf({ B: 'b', A: 'a' }))).toMatch(/^repacked: .*another order/);
    expect(await noteFor(archive.with(-1, 7))).toMatch(/^repacked: .*padding/);
    expect(await noteFor(pizOf({ a: 'a', B: 'b' }))).toMatch(/^repacked: .*spelling/);
  });

  test('a game is the same as its ZIP, whatever installs keep, and an archive as its extracted folder', async () => {
    const game = { [CITY]: pizOf({ 'SUB/A': 'a' }) };
    const zip = zipOf(under('Wrapped', { ...game, 'mashed-viewer/record.json': '{}', 'Thumbs.db': 'x' }));
    const files = { ...under('A', game), 'b.zip': zip, 'City/sub/a': 'a', 'City/piz.json': '{}' };
    expect((await compare(files, ['A', 'b.zip'])).comparison).toMatchObject({ files: 1, differences: [] });
    expect((await compare(files, [`A/${CITY}`, 'City'])).comparison).toMatchObject({ files: 1, differences: [] });
  });

  test('an entry that cannot be read is never taken for equal', async () => {
    const archive = pizOf({ A: 'a', B: 'b'.repeat(3000) });
    const found = await compareFolders({ 'x.piz': archive }, { 'x.piz': archive.subarray(0, -2048) });
    expect(linesOf(found)).toEqual(['changed x.piz', 'unreadable x.piz/B']);
  });

  test('a file cannot be compared with a folder', async () => {
    await expect(compare({ 'A/x': 'x', B: 'x' })).rejects.toThrow('B is a single file');
  });

  test('progress ends at the total, and a cancelled comparison rejects', async () => {
    const files = { ...under('A', { x: '1', y: '2' }), ...under('B', { x: '1', y: '3', z: '4' }) };
    const shares = [];
    await compare(files, undefined, { onProgress: (done, total) => shares.push(done / total) });
    expect(shares).toEqual([0.5, 1]);
    await expect(compare(files, undefined, { signal: AbortSignal.abort() })).rejects.toThrow('cancelled');
  });

  test('are taken from the disk, without the user’s changes', async () => {
    const { workspace, editing } = await visit(newDisk({ [CITY]: pizOf({ 'A.TXT': 'a' }) }));
    await replaceFile(editing, `Game/${CITY}/A.TXT`, 'type', new TextEncoder().encode('mine'));
    const shown = entryAt(workspace.tree, `Game/${CITY}/A.TXT`);
    expect([shown.size, (await asOnDisk(workspace, shown)).size]).toEqual([4, 1]);
  });
});

describe('parts', () => {
  test('textures are compared by name, in any order', async () => {
    const [a, b] = [dictionary({ road: 1, sky: 2, old: 3, gone: 4 }), dictionary({ SKY: 2, road: 9, now: 3, come: 5 })];
    expect(await partsOf('X.TXD', a, b)).toEqual([
      'changed texture road',
      'renamed texture old > now',
      'added texture come',
      'removed texture gone',
    ]);
  });

  test.each([writeSoundStream, writeWaveDictionary])('clips are compared by name, wherever they lie', async (write) => {
    const [a, b] = [bank(write, { one: 1, two: 2 }), bank(write, { zero: 5, one: 1, two: 3 })];
    expect(await partsOf('x.rws', a, b)).toEqual(['added clip zero', 'changed clip two']);
  });

  test('strings are compared by id, and give both texts', async () => {
    const [a, b] = [writeStrings(['Go', 'Stop', 'Quit']), writeStrings(['Go', 'Halt', 'Stop', 'Quit'])];
    const [{ parts }] = (await compareFolders({ 'ENGLISH.DAT': a }, { 'ENGLISH.DAT': b })).all;
    expect(parts.map(({ name, before, after }) => [name, before?.text, after.text])).toEqual([
      ['1', 'Stop', 'Halt'],
      ['2', 'Quit', 'Stop'],
      ['3', undefined, 'Quit'],
    ]);
  });

  test('a row gives the cells that differ', async () => {
    const changed = Buffer.from(cameraFile());
    changed.writeFloatLE(77.5, 12 + 12 + 4);
    const [{ parts }] = (await compareFolders({ 'LE1.LED': cameraFile() }, { 'LE1.LED': changed })).all;
    expect(parts).toMatchObject([
      { kind: 'row', name: '1 of Camera angles', after: { text: 'Azimuth: 77.5', item: '1' } },
    ]);
  });

  test('lines of text', async () => {
    expect(await partsOf('a.txt', 'a\nb\nc\nd', 'x\nb\nc\ny')).toEqual(['changed line 1', 'changed line 4']);
    expect(await partsOf('a.txt', 'a\nb\nc', 'a\nnew\nb\nc')).toEqual(['added line 2']);
    expect(await partsOf('a.txt', 'a\nb\nc\nd', 'a\nnew\nb\nx\nd')).toEqual(['added line 2', 'changed line 4']);
    expect((await compareFolders({ 'a.txt': 'a\nb' }, { 'a.txt': 'a\r\nb' })).all[0].note).toContain('line ends');
  });

  test('damage is named', async () => {
    const whole = dictionary({ road: 1 });
    const [{ note }] = (await compareFolders({ 'X.TXD': whole }, { 'X.TXD': whole.subarray(0, 60) })).all;
    expect(note).toMatch(/^In the new file: Damaged/);
  });
});

describe('the mod of a comparison', () => {
  const OLD_CITY = { 'CITY.TXD': dictionary({ road: 1, sky: 2 }), 'A.TXT': 'a', 'B.TXT': 'bb', 'C.TXT': 'ccc' };
  const NEW_CITY = { 'N.TXT': 'new', 'CITY.TXD': dictionary({ road: 255, sky: 2 }), 'A.TXT': 'z', 'D.TXT': 'bb' };
  const OLD = {
    [CITY]: pizOf(OLD_CITY),
    'TOASTART/Common/Font36.piz': pizOf({ 'ENGLISH.DAT': writeStrings(['Go', 'Stop']) }),
    'TOASTART/gone.txt': 'gone',
    'TOASTART/old.txt': 'moved',
    'toastaudio/x.rws': bank(writeSoundStream, { one: 1 }),
  };
  const NEW = {
    [CITY.toLowerCase()]: pizOf(NEW_CITY),
    'toastart/Common/Font36.piz': pizOf({ 'ENGLISH.DAT': writeStrings(['Go', 'Halt']) }),
    'toastart/tracks/Mine.piz': pizOf({ 'M.TXT': 'm' }),
    'toastart/new.txt': 'moved',
    'toastaudio/x.rws': bank(writeSoundStream, { one: 2 }),
  };
  const WITH_NEW_CITY = { ...OLD, [CITY]: pizOf(NEW_CITY) };

  /** Adds the mod to a game of the old files, and compares what comes of it with `wanted`. */
  async function applied({ workspace, comparison }, wanted) {
    const plan = await planMod(workspace, comparison);
    const items = await plan.write({ name: 'Mine' });
    const files = {};
    for (const { path, bytes, address } of items)
      files[`Mod/${path}`] = bytes ?? (await workspace.run('action', (api) => api.exactBytes({ address })));
    const tab = await visit(newDisk(OLD));
    const mod = await readModFor(tab.game, (await tab.workspace.roots.read(picked(files)))[0]);
    await addMod(tab.editing, tab.game, mod);
    const [goal] = await tab.workspace.roots.read(picked(under('Goal', wanted)));
    const { differences } = await compareTrees(tab.workspace, [entryAt(tab.workspace.tree, 'Game'), goal]);
    const left = linesOf({ all: allDifferences(differences).filter(({ status }) => status !== 'repacked') });
    return { plan, paths: items.map(({ path }) => path), left: [...mod.notes, ...left] };
  }

  test('turns the old game into the new one, entry for entry, and holds only what differs', async () => {
    const { plan, paths, left } = await applied(await compareFolders(OLD, NEW), NEW);
    expect([plan.leftOut, left]).toEqual([[], []]);
    expect(paths.filter((path) => path.includes('/City')).sort()).toEqual([
      'TOASTART/TRACKS/City/A.TXT',
      'TOASTART/TRACKS/City/CITY.TXD/road.png',
      'TOASTART/TRACKS/City/N.TXT',
    ]);
  });

  test.each([
    ['two zipped games', { 'a.zip': zipOf(OLD), 'b.zip': zipOf(WITH_NEW_CITY) }, ['a.zip', 'b.zip']],
    [
      'two folders of games',
      { ...under('A', OLD), ...under('B', WITH_NEW_CITY) },
      ['A/TOASTART/TRACKS', 'B/TOASTART/TRACKS'],
    ],
    ['an archive and a lone one', { ...under('A', OLD), 'x.piz': pizOf(NEW_CITY) }, [`A/${CITY}`, 'x.piz']],
    ['a backup and an archive', { 'x.piz': OLD[CITY], ...under('B', WITH_NEW_CITY) }, ['x.piz', `B/${CITY}`]],
    ['an archive and a folder', { ...under('A', OLD), ...under('B', NEW_CITY) }, [`A/${CITY}`, 'B']],
  ])('can be made from %s', async (_, files, sides) => {
    const { paths, left } = await applied(await compare(files, sides), WITH_NEW_CITY);
    expect(left).toEqual([]);
    expect(paths).toContain('TOASTART/TRACKS/City/CITY.TXD/road.png');
  });

  test('can be made from an entry and a lone file', async () => {
    const found = await compare({ ...under('A', OLD), 'x.txd': NEW_CITY['CITY.TXD'] }, [`A/${CITY}/CITY.TXD`, 'x.txd']);
    const wanted = { ...OLD, [CITY]: pizOf({ ...OLD_CITY, 'CITY.TXD': NEW_CITY['CITY.TXD'] }) };
    expect(await applied(found, wanted)).toMatchObject({ left: [], plan: { changes: 1 } });
  });

  test('of two lone archives is taken by a game that has that archive', async () => {
    const files = { 'City.old.piz': OLD[CITY], 'City.piz': pizOf(NEW_CITY) };
    const { paths, left } = await applied(await compare(files, Object.keys(files)), WITH_NEW_CITY);
    expect([paths, left]).toEqual([['mod.json', 'City.piz'], []]);
  });

  test('says where mip levels that another filter made will be made again', async () => {
    const level = (side, shade) => ({
      encoding: 'rgba',
      width: side,
      height: side,
      data: new Uint8Array(side * side * 4).fill(shade),
    });
    const painted = writePcDictionary([
      { name: 'road', levels: [level(4, 255), level(2, 250)] },
      { name: 'sky', levels: [level(4, 2)] },
    ]);
    const wanted = { ...OLD, [CITY]: pizOf({ ...OLD_CITY, 'CITY.TXD': painted }) };
    const { plan, left } = await applied(await compareFolders(OLD, wanted), wanted);
    expect(left).toEqual([`changed ${CITY}`, `changed ${CITY}/CITY.TXD`]);
    expect(plan.leftOut).toEqual([expect.stringMatching(/City.piz\/CITY.TXD: .*mip levels/)]);
  });

  test('lists what it cannot hold', async () => {
    const fonts = 'TOASTART/Common/Font36.piz';
    const found = await compareFolders(OLD, {
      ...OLD,
      'readme.txt': 'new',
      'TOASTART/hook.dll': 'x',
      [fonts]: OLD[fonts].with(-1, 1),
      [CITY]: pizOf({
        ...OLD_CITY,
        'A.TXT': 'z',
        'RUN.BIN': 'MZ...',
        'CITY.TXD': OLD_CITY['CITY.TXD'].subarray(0, 60),
      }),
    });
    const { plan, paths } = await applied(found, OLD);
    expect(paths).toEqual(['mod.json', 'TOASTART/TRACKS/City/A.TXT']);
    expect(plan.leftOut).toEqual([
      expect.stringMatching(/^readme.txt: A mod changes only/),
      expect.stringMatching(/Font36.piz: .*padding/),
      expect.stringMatching(/hook.dll: .*program/),
      expect.stringMatching(/CITY.TXD: The game could not read/),
      expect.stringMatching(/RUN.BIN: .*program/),
    ]);
  });
});
