import { expect, test } from 'vitest';
import { convertInMemory } from '../../../testing/convert';
import { libraryOf, picked } from '../../../testing/library';
import { planExport } from '../../exporters/export-plan';
import { filesOfDisc } from '../../library/disc-files';
import { entryAt, fileRef, filesUnder } from '../../library/entry';
import { checkTree } from '../../workspace/check-tree';
import { concat } from '../binary/writer';
import { cdTracksOf } from './cue-sheet';
import { discSectors, rawDisc, rawSector, strFrame } from './testing';

const CONTENT = Uint8Array.from({ length: 5000 }, (_, at) => at % 251);
const SAMPLES = Uint8Array.from({ length: 20 * 2352 }, (_, at) => (at * 7) % 253);
const GAP = new Uint8Array(2 * 2352);
const TWO_FILES = {
  'g.cue': [
    'FILE "G (Track 1).bin" BINARY\nTRACK 01 MODE2/2352\nINDEX 01 00:00:00',
    'FILE "G (Track 2).bin" BINARY\nTRACK 02 AUDIO\nINDEX 00 00:00:00\nINDEX 01 00:00:02',
  ].join('\n'),
  'g (track 1).bin': rawDisc(CONTENT, 2),
  'g (track 2).bin': concat([GAP, SAMPLES]),
};
const NAMES = Object.keys(TWO_FILES);

const withSubchannel = (bytes) =>
  concat(
    Array.from({ length: bytes.length / 2352 }, (_, at) => [
      bytes.subarray(at * 2352, (at + 1) * 2352),
      new Uint8Array(96).fill(0x55),
    ]).flat(),
  );
const fileAt = ({ top }, path) => fileRef(entryAt(top, path));
const isSame = (a, b) => Buffer.from(a).equals(b);
const holds = async (library, path, bytes) => isSame(await library.loader.bytes(fileAt(library, path)), bytes);
const findingsOf = async ({ workspace }) => (await checkTree(await workspace.snapshot(''))).findings;

async function expectTrack(library, path, samples) {
  const { outputs } = await convertInMemory(fileAt(library, path), library.loader, { models: 'GLB' });
  const wav = Buffer.from(outputs[0].bytes);
  expect([wav.readUInt16LE(22), wav.readUInt32LE(24), isSame(wav.subarray(44), samples)]).toEqual([2, 44_100, true]);
}

test('the first BIN shows the whole disc, the sheet leads to the same files, and an export has them once', async () => {
  const library = await libraryOf(TWO_FILES);
  for (const disc of ['g (track 1).bin', 'g.cue']) {
    expect(await holds(library, `${disc}/DATA/FILE.BIN`, CONTENT)).toBe(true);
    await expectTrack(library, `${disc}/Track 02.cdda`, SAMPLES);
  }
  expect(
    planExport(library.top, 'originals')
      .files.map(({ path }) => path)
      .sort(),
  ).toEqual(['g (track 1).bin/DATA/FILE.BIN', 'g (track 1).bin/Track 02.cdda', 'g (track 2).bin', 'g.cue']);
  expect(await findingsOf(library)).toEqual([]);
});

test.each(['012', '021', '102', '120', '201', '210'])('files opened in the order %s become one disc', async (order) => {
  const library = await libraryOf({ 'notes.txt': 'notes' });
  for (const name of Array.from(order, (digit) => NAMES[digit]))
    await library.workspace.open(picked({ [name]: TWO_FILES[name] }));
  expect(library.top.children).toHaveLength(4);
  expect(
    filesOfDisc(entryAt(library.top, 'g.cue'))
      .map(({ name }) => name)
      .sort(),
  ).toEqual(NAMES.toSorted());
  expect(entryAt(library.top, 'g (track 2).bin').children).toBeUndefined();
  for (const disc of ['g (track 1).bin', 'g.cue']) {
    expect(await holds(library, `${disc}/DATA/FILE.BIN`, CONTENT)).toBe(true);
    await expectTrack(library, `${disc}/Track 02.cdda`, SAMPLES);
  }
});

test('closing one file of a disc closes them all, and nothing else', async () => {
  const { workspace, top } = await libraryOf({ ...TWO_FILES, 'notes.txt': 'notes' });
  expect(workspace.roots.close(entryAt(top, 'g.cue')).sort()).toEqual(NAMES.toSorted());
  expect(top.children.map(({ name }) => name)).toEqual(['notes.txt']);
});

test('two sheets of one name that wait for their BINs stay two', async () => {
  const { workspace, top } = await libraryOf({ 'g.cue': TWO_FILES['g.cue'] });
  await workspace.open(picked({ 'g.cue': 'FILE other.bin BINARY\nTRACK 1 AUDIO\nINDEX 1 0:0:0' }, 1));
  const { discs } = await workspace.open(picked({ 'other.bin': SAMPLES }));
  expect(top.children).toHaveLength(3);
  expect(discs.map(({ name }) => name)).toEqual(['other.bin']);
});

test('a missing BIN is named, and costs only its own track', async () => {
  const library = await libraryOf({ 'g.cue': TWO_FILES['g.cue'], [NAMES[1]]: TWO_FILES[NAMES[1]] });
  expect(await holds(library, 'g.cue/DATA/FILE.BIN', CONTENT)).toBe(true);
  await expect(holds(library, `${NAMES[1]}/Track 02.cdda`)).rejects.toThrow('G (Track 2).bin, which is not open');
});

test.each([
  ['its own start', 0, 'MODE1/2352'],
  ['the start of the disc', 22, 'MODE1/2352'],
  ['the start of the disc, in plain sectors', 11_422, 'MODE1/2048'],
])('a data track after audio may count its sectors from %s', async (_, first, mode) => {
  const sectors = discSectors(CONTENT, first).map((data) =>
    mode === 'MODE1/2048' ? data : rawSector(data, { mode: 1 }),
  );
  const library = await libraryOf({
    'a.cue': `FILE a.bin BINARY\nTRACK 1 AUDIO\nINDEX 1 0:0:0\nTRACK 2 ${mode}\nINDEX 0 0:0:20\nINDEX 1 0:0:22`,
    'a.bin': concat([SAMPLES, new Uint8Array(2 * sectors[0].length), ...sectors]),
  });
  expect(await holds(library, 'a.bin/DATA/FILE.BIN', CONTENT)).toBe(true);
  await expectTrack(library, 'a.bin/Track 01.cdda', SAMPLES);
});

test('a second data track opens inside the disc, and its own BIN is not counted again', async () => {
  const { top } = await libraryOf({
    'a.cue': ['a', 'b']
      .map((name, at) => `FILE ${name}.bin BINARY\nTRACK ${at + 1} MODE2/2352\nINDEX 1 0:0:0`)
      .join('\n'),
    'a.bin': rawDisc(CONTENT, 2),
    'b.bin': rawDisc(CONTENT, 2),
  });
  const paths = filesUnder(top).map(({ path }) => path);
  expect(paths).toEqual(['a.cue', 'a.bin/DATA/FILE.BIN', 'a.bin/Track 02.bin/DATA/FILE.BIN', 'b.bin']);
  expect(entryAt(top, 'b.bin/DATA/FILE.BIN')).toBeDefined();
});

test('2,448-byte sectors give files, audio and movies', async () => {
  const library = await libraryOf({
    'a.cue': 'FILE "a.bin" BINARY\nTRACK 01 MODE2/2448\nINDEX 01 00:00:00\nTRACK 02 AUDIO\nINDEX 01 00:00:22',
    'a.bin': withSubchannel(concat([rawDisc(CONTENT, 2), SAMPLES])),
    'lone.img': withSubchannel(rawDisc(CONTENT, 1)),
    'a.str': withSubchannel(concat([1, 2, 3].map((number) => rawSector(strFrame(number, 40))))),
  });
  for (const disc of ['a.bin', 'lone.img']) expect(await holds(library, `${disc}/DATA/FILE.BIN`, CONTENT)).toBe(true);
  await expectTrack(library, 'a.bin/Track 02.cdsub', SAMPLES);
  expect((await library.loader.asset(fileAt(library, 'a.str'), 'movie')).frames).toBe(3);
});

test.each([
  ['a.iso', concat(discSectors(CONTENT)).subarray(0, 20 * 2048 + 100), 2148],
  ['a.bin', rawDisc(CONTENT, 2).subarray(0, 20 * 2352 + 124), 2148],
  ['a.img', rawDisc(CONTENT, 2).subarray(0, 20 * 2352 - 5), 2048],
])('a file that %s cuts off gives the bytes that are there, with a warning', async (name, image, size) => {
  const library = await libraryOf({ [name]: image });
  expect(await holds(library, `${name}/DATA/FILE.BIN`, CONTENT.subarray(0, size))).toBe(true);
  expect(entryAt(library.top, `${name}/DATA/FILE.BIN`).member.problem.message).toContain(`only ${size} of its 5000`);
});

test('an audio track that is cut off plays as far as it goes', async () => {
  const library = await libraryOf({
    'a.cue': 'FILE a.bin BINARY\nTRACK 1 AUDIO\nINDEX 1 0:0:0\nTRACK 2 AUDIO\nINDEX 1 0:0:30',
    'a.bin': SAMPLES,
  });
  await expectTrack(library, 'a.bin/Track 01.cdda', SAMPLES);
  expect(entryAt(library.top, 'a.bin').children.map(({ member }) => member.problem.message)).toEqual([
    expect.stringContaining('only 47040 of its 70560'),
    expect.stringContaining('none of its'),
  ]);
});

test.each([
  ['\uFEFFfile "C:\\rips\\My Game.bin" binary', 'My Game.bin'],
  ['FILE My Game.bin BINARY', 'My Game.bin'],
  ['\tFILE "a.bin"', 'a.bin'],
  [`FILE "${'a'.repeat(1_000_000)}" BINARY`, 'a'.repeat(1_000_000)],
])('a file’s name is read however it is written (%#)', (line, name) => {
  expect(cdTracksOf(`${line}\r\n\r\ntrack 01 mode2/2352\rindex 01 00:00:00`)[0].fileName).toBe(name);
});
