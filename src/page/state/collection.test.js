import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runExport } from '../../core/workspace/export-session';
import { mashed } from '../../games/mashed/game';
import { libraryOf, newWorkspace, picked, sampleContents, sampleLibrary } from '../../testing/library';
import { isCollection, readCollection, writeCollection } from './collection-file';
import { collect, locator, MOST_ITEMS } from './collection-items';
import { CollectionStore } from './collection-store';
import { exportThings } from './thing-files';

const FILE = readFileSync(new URL('collection-1.fixture.json', import.meta.url), 'utf8');
const ITEMS = JSON.parse(FILE).items;
const BANKS = 'Sample/toastaudio/pc/audio/pcdics';
const LINE = { kind: 'sound', path: `${BANKS}/english/red.rws`, item: '1_1_1_RD_1' };

function shelfOf(entries = [], room = Infinity) {
  const map = new Map(entries);
  return {
    map,
    get length() {
      return map.size;
    },
    key: (index) => [...map.keys()][index],
    getItem: (key) => map.get(key) ?? null,
    setItem(key, value) {
      if (map.size >= room) throw new Error('The quota has been exceeded.');
      map.set(key, value);
    },
    removeItem: (key) => map.delete(key),
  };
}

describe('the store', () => {
  const KEY = 'mashed-viewer-star pc/["sample/toastaudio/pc/audio/pcdics/english/red.rws","1_1_1_rd_1",null]';
  const FORMAT_1 =
    '{"kind":"sound","folder":"Sample","game":{"platform":"pc/"},"path":"toastaudio/pc/audio/pcdics/english/red.rws",' +
    '"item":"1_1_1_RD_1","label":"Café taunt","format":1,"order":1}';

  test('reads and removes what format 1 wrote, and leaves a later format and damage alone', () => {
    const others = [
      ['mashed-viewer-star later', '{"format":2}'],
      ['mashed-viewer-star cut', '{"kind'],
    ];
    const shelf = shelfOf([[KEY, FORMAT_1], ...others]);
    const store = new CollectionStore(shelf);
    expect(store.all()).toEqual([{ ...ITEMS[0], format: 1, order: 1 }]);
    store.remove(store.all());
    expect([...shelf.map]).toEqual(others);
  });

  test('a star takes the place of a damaged record, and is refused aloud over one of a later format', () => {
    const store = new CollectionStore(shelfOf([[KEY, '{"kind']]));
    expect([store.add([ITEMS[0]]), store.all()]).toEqual([1, [{ ...ITEMS[0], format: 1, order: 1 }]]);
    const shelf = shelfOf([[KEY, '{"format":2}']]);
    expect(() => new CollectionStore(shelf).add([ITEMS[0]])).toThrow('later version');
    expect(shelf.getItem(KEY)).toBe('{"format":2}');
  });

  test('keeps what each of two tabs does, and does not bring back what one has removed', () => {
    const shelf = shelfOf();
    const [one, two] = [new CollectionStore(shelf), new CollectionStore(shelf)];
    one.add([ITEMS[0], ITEMS[1]]);
    const stale = one.all();
    two.add([ITEMS[2]]);
    two.remove([ITEMS[0]]);
    for (const item of stale) one.label(item, 'Mine');
    expect(two.all().map(({ kind, label }) => [kind, label])).toEqual([
      ['view', 'Mine'],
      ['picture', ''],
    ]);
  });

  test('a loaded list fills in labels, but replaces none', () => {
    const store = new CollectionStore(shelfOf());
    store.add([ITEMS[0], ITEMS[1]]);
    expect(store.add(ITEMS.map((item) => ({ ...item, label: 'Theirs' })))).toBe(1);
    expect(store.all().map(({ label }) => label)).toEqual(['Café taunt', 'Theirs', 'Theirs']);
  });

  test('an item that a list has twice keeps its label', () => {
    const store = new CollectionStore(shelfOf());
    expect(store.add([ITEMS[0], { ...ITEMS[0], label: '' }])).toBe(1);
    expect(store.all().map(({ label }) => label)).toEqual(['Café taunt']);
  });

  test('adds nothing when there are too many items, or no room for them', () => {
    const store = new CollectionStore(shelfOf([], 2));
    const many = Array.from({ length: MOST_ITEMS + 1 }, (_, index) => ({ ...ITEMS[0], item: `${index}` }));
    expect(() => store.add(many)).toThrow('at most 5,000');
    expect(() => store.add(ITEMS)).toThrow('quota');
    expect(store.all()).toEqual([]);
  });
});

describe('the file', () => {
  test('is told from other JSON, even when it is cut short', async () => {
    const files = [writeCollection(ITEMS), FILE.slice(0, 99), '{ "type": "module" }', ''];
    expect(await Promise.all(files.map((file) => isCollection(new Blob([file]))))).toEqual([true, true, false, false]);
  });

  test('of format 1 is read as an editor may have saved it, and written without loss', async () => {
    const items = await readCollection(new Blob([`\ufeff${FILE.replaceAll('\n', '\r\n')}`]));
    expect(items).toEqual(ITEMS);
    expect(JSON.parse(new TextDecoder().decode(writeCollection(items)))).toEqual(JSON.parse(FILE));
  });

  test.each([
    [Buffer.from(FILE, 'latin1'), 'JSON in UTF-8'],
    [FILE.slice(0, 99), 'JSON in UTF-8'],
    ['[]', 'not a collection'],
    [
      JSON.stringify({ ...JSON.parse(FILE), items: Array.from({ length: MOST_ITEMS + 1 }, () => ITEMS[0]) }),
      'at most 5,000',
    ],
    [FILE.replace('"format": 1', '"format": 2'), 'format 2'],
    [FILE.replace('"view"', '"vista"'), 'Item 2, kind'],
  ])('that cannot be read names the cause (%#)', async (content, message) => {
    await expect(readCollection(new Blob([content]))).rejects.toThrow(message);
  });
});

describe('an item', () => {
  const renamed = (name) =>
    Object.fromEntries(Object.entries(sampleContents()).map(([path, bytes]) => [path.replace('Sample', name), bytes]));

  test('follows its game to another folder, and prefers the folder that it was starred in', async () => {
    const item = collect(LINE, (await sampleLibrary()).top, mashed);
    const { top, workspace } = await libraryOf({ ...renamed('Games/Moved'), ...sampleContents() });
    expect(locator(top, mashed)(item)).toEqual(LINE);
    workspace.roots.close(top.children.find(({ name }) => name === 'Sample'));
    expect(locator(top, mashed)(item).path).toBe(LINE.path.replace('Sample', 'Games/Moved'));
    expect(locator(top, mashed)({ ...item, game: { platform: 'xbox/' } })).toBeUndefined();
    const loaded = { ...mashed, editionOf: () => 'Fully Loaded' };
    expect(locator(top, loaded)({ ...item, game: { platform: 'pc/', edition: 'Drive to Survive' } })).toBeUndefined();
  });

  test('outside a game follows a file of the same path and size', async () => {
    const placeIn = async (contents) => locator((await libraryOf(contents)).top, mashed)(ITEMS[2])?.path;
    expect(await placeIn({ 'Disc 2/LOGO.TIM': 'abc' })).toBe('Disc 2/LOGO.TIM');
    expect(await placeIn({ 'Other/LOGO.TIM': 'abcd' })).toBeUndefined();
  });
});

test('lines, textures and models are saved under their labels, and what is gone is reported', async () => {
  const { workspace, file } = await sampleLibrary();
  const saved = [];
  const things = [
    { ...LINE, label: '../Hi' },
    { ...LINE, item: 'gone' },
    { ...LINE, path: `${BANKS}/french/red.rws`, label: '../Hi' },
    { kind: 'picture', path: file('BAY.TXD').path, item: 'sea' },
    { kind: 'model', path: file('PEBBLE0.DFF').path, label: 'Car' },
    { kind: 'model', path: 'Sample/none.dff' },
  ];
  const savedName = ({ name }, extension, item) => `${name}_${item}.${extension}`;
  const report = await runExport(
    { add: async (items) => items.map((item) => void saved.push(item)), omitsReport: true },
    (session) => exportThings(workspace, things, session, { guessedRate: 0, savedName }),
    new AbortController().signal,
  );
  expect(saved.map(({ path, bytes }) => [path, String.fromCharCode(...bytes.subarray(1, 4))])).toEqual([
    ['.._Hi.wav', 'IFF'],
    ['.._Hi (2).wav', 'IFF'],
    ['BAY.TXD_sea.png', 'PNG'],
    ['Car.glb', 'lTF'],
  ]);
  expect([...report.keys()]).toEqual([`${LINE.path}/gone`, 'Sample/none.dff']);
});

describe('a ZIP of several things', () => {
  const OPTIONS = { guessedRate: 0, savedName: (_, extension, item) => `${item}.${extension}` };

  async function workspaceWith(beforeJob) {
    const workspace = newWorkspace({ beforeJob });
    await workspace.open(picked(sampleContents()));
    return workspace;
  }

  test('reports a line that cannot be converted, and has the others', async () => {
    let count = 0;
    const workspace = await workspaceWith((job) => {
      if (job === 'wav' && count++ === 0) throw new Error('The file was locked.');
    });
    const saved = [];
    const report = await runExport(
      { add: async (items) => items.map(({ path }) => void saved.push(path)), omitsReport: true },
      (session) => exportThings(workspace, [LINE, { ...LINE, item: '1_2_1_RD_2' }], session, OPTIONS),
      new AbortController().signal,
    );
    expect(saved).toEqual(['1_2_1_RD_2.wav']);
    expect([...report]).toEqual([['1_1_1_RD_1.wav', [{ kind: 'unreadable', message: 'The file was locked.' }]]]);
  });

  test('reads no further file once it is cancelled', async () => {
    const jobs = [];
    const workspace = await workspaceWith((job) => jobs.push(job));
    const control = new AbortController();
    const session = { signal: control.signal, add: async () => control.abort(), report() {}, progress() {} };
    jobs.length = 0;
    const things = [LINE, { ...LINE, path: `${BANKS}/french/red.rws` }];
    await expect(exportThings(workspace, things, session, OPTIONS)).rejects.toThrow('aborted');
    expect(jobs).toEqual(['describe', 'wav']);
  });
});
