import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encodeCsv } from '../../../core/exporters/tables';
import { putNumbers } from '../../../core/formats/binary/editable';
import { Writer } from '../../../core/formats/binary/writer';
import { mipChain, toRgba } from '../../../core/formats/codecs/pixels';
import { writePcDictionary } from '../../../core/formats/renderware/textures/pc-dictionary';
import { putTextures } from '../../../core/formats/renderware/textures/pc-dictionary-edit';
import { offerTexture } from '../../../core/importers/new-texture';
import { readStringsCsv } from '../../../core/importers/strings-csv';
import { changeText } from '../../../core/importers/text-edit';
import { read, readAsset, rewrite, withWord } from '../../../testing/formats';
import { sampleLibrary } from '../../../testing/library';
import { dangerAt } from '../assets/bot-data';
import { withDanger } from '../assets/bot-edits';
import { pizFaults } from '../assets/edits';
import { putBotData } from '../formats/ai';
import { putStrings, writeStrings } from '../formats/dat';
import { writeLed } from '../formats/led';
import { writePiz } from '../formats/piz';
import { repackPiz } from '../formats/piz-repack';
import { hash } from '../sample/noise';
import { botFile } from '../sample/race-data';
import { readManifest } from './pack-folder';

const SEEDED = { seed: 7, numRuns: 60 };
const bytesOf = async (blob) => Buffer.from(await blob.arrayBuffer());
const repacked = async (archive, entries) =>
  repackPiz(archive, (await readAsset('a.piz', await bytesOf(archive))).members, entries);
const stringsIn = async (bytes) => (await readAsset('a.dat', bytes)).tables[0].rows.map(([, text]) => text);
const noisy = (width, seed, alpha) => ({
  encoding: 'rgba',
  width,
  height: 8,
  data: new Uint8Array(width * 32).map((_, at) => (at % 4 === 3 && alpha ? alpha(at >> 2) : hash(at, seed) * 256)),
});

test('writing back what was read changes no byte', async () => {
  const { files, loader } = await sampleLibrary();
  let count = 0;
  for (const file of files) {
    const bytes = await loader.bytes(file);
    const written = await rewrite(bytes, await loader.read(file));
    if (written && ++count) expect(Buffer.from(written).equals(bytes), file.path).toBe(true);
  }
  expect(count).toBeGreaterThan(25);
});

test('an edited PIZ is what packing its entries afresh gives', async () => {
  const content = fc.nat(5000).map((size) => new Uint8Array(size % 7 ? size : 0).fill(size));
  const action = fc.constantFrom('keep', 'keep', 'replace', 'rename', 'delete');
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(content, action, content), { maxLength: 20, size: 'max' }),
      fc.array(content, { minLength: 1, maxLength: 3 }),
      async (rows, added) => {
        const header = { version: 3, tail: 'cccccccc' };
        const original = new Blob([
          writePiz(
            rows.map(([bytes], index) => ({ name: `F${index}`, bytes, hash: index })),
            header,
          ),
        ]);
        const after = rows.map(([bytes, what, other], index) => ({
          what,
          name: `${what === 'rename' ? 'R' : 'F'}${index}`,
          bytes: what === 'replace' ? other : bytes,
          hash: index,
        }));
        const news = added.map((bytes, index) => ({ name: `N${index}`, bytes }));
        const entries = after
          .map(({ what, name, bytes }, index) => ({
            name,
            index,
            content: what === 'replace' ? new Blob([bytes]) : undefined,
          }))
          .filter((_, index) => after[index].what !== 'delete');
        const blob = await repacked(original, [
          ...entries,
          ...news.map(({ name, bytes }) => ({ name, content: new Blob([bytes]) })),
        ]);
        expect(
          (await bytesOf(blob)).equals(writePiz([...after.filter(({ what }) => what !== 'delete'), ...news], header)),
        ).toBe(true);
      },
    ),
    SEEDED,
  );
});

test('junk in names and padding, and bytes that two entries share, survive an edit', async () => {
  const packed = writePiz(['A', 'B', 'C'].map((name) => ({ name, bytes: Uint8Array.of(1, 2) })));
  const original = withWord(withWord(withWord(packed, 0x810, 0xdead), 0x1010, 0xbeef), 0x974, 0x1000);
  const entries = ['A', 'B', 'C'].map((name, index) => ({
    name,
    index,
    content: index === 2 ? new Blob(['xyz']) : undefined,
  }));
  const edited = await bytesOf(await repacked(new Blob([original]), entries));
  expect(
    edited.subarray(0, original.length).equals(withWord(withWord(original, 0x974, original.length), 0x978, 3)),
  ).toBe(true);
  expect(edited.toString('latin1', original.length, original.length + 3)).toBe('xyz');
});

test('what would crash the game is refused with its reason', () => {
  const many = Array.from({ length: 129 }, (_, index) => `F${index}`);
  expect([pizFaults(many, 'Fully Loaded'), pizFaults(many, 'Drive to Survive').length]).toEqual([[], 1]);
  expect(pizFaults(['a/b', 'A\\B', 'x'.repeat(116), 'Ж', 'é'.repeat(115)], 'Fully Loaded').join()).toMatch(
    /same name.*116 letters.*not Latin-1\.$/,
  );
});

test('a string of any length changes only itself, and spare bytes stay', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.string(), { minLength: 1 }),
      fc.nat(),
      fc.string({ unit: 'grapheme' }),
      async (strings, pick, text) => {
        const [id, withEnd] = [pick % strings.length, (list) => Uint8Array.of(...writeStrings(list), 13, 10)];
        expect(putStrings(withEnd(strings), new Map([[id, text]]))).toEqual(withEnd(strings.with(id, text)));
      },
    ),
    SEEDED,
  );
  const shared = new Writer().u32(12, 12, 12).u16(1, 0x41).finish();
  expect(await stringsIn(putStrings(shared, new Map([[0, 'new']])))).toEqual(['new', 'A', 'A']);
});

test('a texture changes only itself', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 20 }), fc.nat(3), (width, index) => {
      const pictures = [0, 1, 2].map((seed) => ({ name: `t${seed}`, levels: mipChain(noisy(8, seed)) }));
      const edit = { name: `t${index}`, nth: 0, levels: mipChain(noisy(width, 9)) };
      expect(putTextures(writePcDictionary(pictures), [edit])).toEqual(
        writePcDictionary(pictures.toSpliced(index, 1, edit)),
      );
    }),
    SEEDED,
  );
});

test('too many colours give a choice, and the old alpha is kept exactly', () => {
  const palette = new Uint8Array(64).fill(255, 4);
  const old = {
    levels: [{ encoding: 'indexed', width: 8, height: 8, palette, data: new Uint8Array(64).map((_, at) => at & 1) }],
  };
  const { choices, notes } = offerTexture(
    noisy(8, 1, () => 255),
    old,
    true,
  );
  expect(choices.map(({ levels: [level] }) => level.palette?.length)).toEqual([64, undefined]);
  for (const { levels } of choices)
    expect(Array.from(toRgba(levels[0]).data).filter((_, at) => at % 4 === 3)).toEqual(
      Array.from(old.levels[0].data, (index) => index * 255),
    );
  expect([notes.length, offerTexture(noisy(6, 1), undefined, true).notes[0]]).toEqual([
    2,
    expect.stringContaining('power of two'),
  ]);
  expect(offerTexture(old.levels[0], old, true).choices).toEqual([]);
});

test('a number changes only its own four bytes, within its range', async () => {
  const file = writeLed([]);
  const slot = (await readAsset('a.led', file)).tables[0].slots[2][1];
  expect(putNumbers(file, [[slot, 1]])).toEqual(withWord(file, 12 + 24, 0x3f800000));
  expect(() => putNumbers(file, [[slot, 91]])).toThrow('-90 to 90');
});

test('painting changes only the painted samples, though cells share a tile', async () => {
  const file = botFile();
  const { data } = (await read('a.ai', file)).assets[0].plot;
  data.cells.fill(1, 0, 4);
  fc.assert(
    fc.property(fc.nat(40), fc.nat(15), (x, z) => {
      const painted = withDanger(data, [[x, z]], 3);
      for (let at = 0; at < 48 * 16; at++)
        expect(dangerAt(painted, at >> 4, at & 15)).toBe(at === x * 16 + z ? 3 : dangerAt(data, at >> 4, at & 15));
      expect(Buffer.from(putBotData(file, painted)).subarray(0x10010).equals(file.subarray(0x10010))).toBe(true);
    }),
    { ...SEEDED, numRuns: 10 },
  );
});

test('text keeps its mark, its mixed line ends and its encoding', () => {
  const change = (bytes, encoding, insert) => Buffer.from(changeText(bytes, encoding, [{ from: 4, to: 5, insert }]));
  expect(change(Buffer.from('\uFEFFa\r\nb\nc\rd'), 'utf-8', 'é\n').toString()).toBe('\uFEFFa\r\nb\né\r\n\rd');
  expect(change(Buffer.from('é\nb\nc', 'latin1'), 'windows-1252', 'ü').toString('latin1')).toBe('é\nb\nü');
  expect(() => change(Buffer.from('abcde'), 'windows-1252', 'Ж')).toThrow('Ж');
});

const CURRENT = ['=1', "'=2", '\b a\n', 'x,"y";z', '', '{icon 08}'];
const imported = (text, encoding) => [...readStringsCsv(Buffer.from(text, encoding), 'FRENCH', CURRENT)];

test('importing our own CSV changes nothing', () => {
  expect(imported(encodeCsv({ columns: [{ name: 'Id' }, { name: 'Text' }], rows: [...CURRENT.entries()] }))).toEqual(
    [],
  );
});

test.each([
  'Id,Text\n1,"é, {icon 09}"',
  '\uFEFFID;TEXT\r\n;\r\n1;é, {icon 09}\r\n\r\n',
  'My strings\r\rtext\tid\r"é, {icon 09}"\t1',
  '"Best" mod ever\nId,Text\n1,"é, {icon 09}"',
  'sep=|\nId|English|French\n1|x|é, {ICON 09}',
])('a CSV saved as %j reads the same', (text) => expect(imported(text)).toEqual([[1, 'é, \t']]));

test.each([
  ['Id,Text\n1,é', 'latin1', 'CSV UTF-8'],
  ['\uFEFFId,Text\n1,a', 'utf16le', 'CSV UTF-8'],
  ['Id,Text\n1,a,b', 'utf8', 'Row 2 has more cells'],
  ['Id,Text\n1,a\n1,b', 'utf8', 'Row 3 repeats'],
  ['Id,Text\n9,a', 'utf8', 'Row 2 has the id'],
  ['Id,Text\n1,"a\n2,b', 'utf8', 'quotation mark'],
  ['1,a', 'utf8', 'headings'],
  ['Id, Text\n1, a', 'utf8', 'space after its separator'],
])('a CSV that is %j in %s names its fault', (text, encoding, cause) =>
  expect(() => imported(text, encoding)).toThrow(cause),
);

test('piz.json may have a mark and other letter case', () => {
  const manifest = readManifest(
    Buffer.from('\uFEFF{\r\n"Files": [{ "NAME": "a", "Hash": "5" }], "tail": "CCCCCCCC" }'),
  );
  expect(manifest).toEqual({ version: 3, tail: 'cccccccc', files: [{ name: 'a', hash: 5 }] });
});
