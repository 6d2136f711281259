// Damaged and misnamed files must show in the check and in an export's report.
import { zipSync, zlibSync } from 'fflate';
import { expect, test } from 'vitest';
import { MOST_LINE_POINTS } from '../../games/mashed/assets/bot-data';
import { writeBotData } from '../../games/mashed/formats/ai';
import { writeMatrices } from '../../games/mashed/formats/mts';
import { writePiz } from '../../games/mashed/formats/piz';
import { writeGhosts } from '../../games/mashed/formats/rep';
import { placed } from '../../games/mashed/sample/mesh-builder';
import { range } from '../../games/mashed/sample/noise';
import { cone, sea } from '../../games/mashed/sample/props';
import { botFile } from '../../games/mashed/sample/race-data';
import { convertInMemory } from '../../testing/convert';
import { read, withWord } from '../../testing/formats';
import { libraryOf, sampleLibrary } from '../../testing/library';
import { describeProblem } from '../assets/problem';
import { listArchive } from '../compose/listing';
import { planExport } from '../exporters/export-plan';
import { encodePng } from '../exporters/png';
import { concat, Writer } from '../formats/binary/writer';
import { packLzss } from '../formats/codecs/lzss';
import { discSectors, twoChannelStr } from '../formats/playstation/testing';
import { writeAnimation, writeUvScroll } from '../formats/renderware/animation';
import { writeChunk } from '../formats/renderware/chunk';
import { writeFont } from '../formats/renderware/font';
import { writeClump } from '../formats/renderware/models/clump';
import { writeWorld } from '../formats/renderware/models/world';
import { writeSoundStream } from '../formats/renderware/sound/stream';
import { writeWaveDictionary } from '../formats/renderware/sound/wave-dictionary';
import { writeSpline } from '../formats/renderware/spline';
import { writePcDictionary } from '../formats/renderware/textures/pc-dictionary';
import { attachListing } from '../library/build-tree';
import { entriesUnder, entryAt, fileRef, filesUnder, isFile } from '../library/entry';
import { checkFile } from './check';
import { unpackingProblems } from './unpacking-problems';

async function open(contents) {
  const library = await libraryOf(contents);
  for (const entry of filesUnder(library.top).filter(({ kind }) => kind === 'packed')) {
    const listing = await listArchive(fileRef(entry), library.loader);
    if (listing) attachListing(entry, listing);
  }
  return library;
}

async function errorsOf(contents) {
  const { top, loader } = await open(contents);
  const checked = await Promise.all(
    entriesUnder(top)
      .filter(isFile)
      .map((entry) => checkFile(fileRef(entry), loader)),
  );
  return checked.flatMap(({ findings }) => findings).filter(({ level }) => level === 'error');
}

/** The lines of the report that an export of `path` would hold, gathered as `exportEntries` gathers them. */
async function reportOf({ top, loader }, mode, path = '') {
  const { files, archives } = planExport(entryAt(top, path), mode);
  const converted = mode === 'converted' ? files : [];
  const found = await unpackingProblems(archives, converted, loader);
  for (const { path: planned, problem } of files) if (problem) found.push([planned, problem]);
  for (const planned of converted)
    for (const problem of (await convertInMemory(planned.file, loader, { models: 'OBJ' })).problems)
      found.push([planned.path, problem]);
  return found.map(([place, problem]) => `${place}: ${describeProblem(problem)}`).join('\n');
}

const origin = placed([0, 0, 0]);
const clumpOf = (mesh, matrix = origin) => writeClump([{ matrix, mesh }]);
const level = { encoding: 'rgba', width: 2, height: 2, data: new Uint8Array(16) };
const textures = writePcDictionary(['a', 'b'].map((name) => ({ name, levels: [level] })));
const coding = { rate: 22_050, channels: 1, codec: 'pcm16' };
const clips = range(3, (index) => ({ name: `clip ${index}`, data: new Uint8Array(400).fill(1) }));
const words = Buffer.from(range(200, (index) => `word ${index}`).join());
const lzs = new Writer().u32(packLzss(words).length).bytes(packLzss(words)).finish();
const piz = writePiz(['A.TXT', 'B.TXT'].map((name) => ({ name, bytes: words })));
const line = 'a line of text\r\n';
const path = (times, x = 0) => ({
  seconds: 2,
  times,
  positions: Float32Array.from(times.flatMap(() => [x, 0, 0])),
  rotations: Float32Array.from(times.flatMap(() => [0, 0, 0, 1])),
});
const fontWith = (glyph) =>
  writeFont({
    pixelHeight: 8,
    baseline: 1,
    gap: 0,
    glyphs: [{ u0: 0, v0: 0, u1: 1, v1: 1, advance: 1, page: 0, ...glyph }],
    characters: new Map(),
    pages: [{ name: 'a' }],
  });

const bots = (await read('a.ai', botFile())).assets[0].plot.data;
const botsWith = (points) => writeBotData({ ...bots, lines: bots.lines.with(0, points) });
const firstLineAt = Buffer.from(botsWith([[0.123, 0]])).indexOf(new Writer().f32(0.123).finish());

/** Spoils the first number of a vertex that is drawn. */
function spoilt(mesh, field, value) {
  const spoil = (values, size) => values.with(mesh.indices[0] * size, value);
  return { ...mesh, [field]: field === 'uvs' ? [spoil(mesh.uvs[0], 2)] : spoil(mesh[field], 3) };
}
const withNormals = (mesh) => ({ ...mesh, normals: mesh.positions.map(() => 0.5) });

test.each([
  ['misnamed', 'City.piz', line],
  ['misnamed', 'PC.TXD', line],
  ['misnamed', 'red.rws', line],
  ['misnamed', 'intro.mpg', line],
  ['misnamed', 'red.rws', textures],
  ['misnamed', 'red.rws', writeWaveDictionary('a', coding, clips)],
  ['not a number', 'position.dff', clumpOf(spoilt(cone(), 'positions', Number.NaN))],
  ['not a number', 'normal.dff', clumpOf(spoilt(withNormals(cone()), 'normals', Number.POSITIVE_INFINITY))],
  ['not a number', 'uv.dff', clumpOf(spoilt(sea(), 'uvs', Number.NaN))],
  ['not a number', 'frame.dff', clumpOf(cone(), origin.with(12, Number.NaN))],
  ['not a number', 'a.bsp', writeWorld(spoilt(cone(), 'positions', Number.NEGATIVE_INFINITY))],
  ['not a number', 'a.mts', writeMatrices([origin.with(0, Number.NaN)])],
  ['not a number', 'a.anm', writeAnimation(path([0, 1, 2], Number.NaN))],
  ['not a number', 'a.uva', writeUvScroll('a', 1, [Number.NaN, 0])],
  ['not a number', 'a.spl', writeSpline([0, 0, 0, 1, Number.NaN, 1])],
  ['not a number', 'a.rwf', fontWith({ u1: Number.NaN })],
  ['not a number', 'a.ai', botsWith([[Number.NaN, 0]])],
  ['not a number', 'a.rep', writeGhosts([{ track: 3, framesPerSecond: 7.5, ...path([0, 1], Number.NaN) }])],
  ['game limit', 'long.ai', withWord(botsWith([[0.123, 0]]), firstLineAt + MOST_LINE_POINTS * 8, 1000)],
  ['failure', 'cut.bum', new Uint8Array(100)],
  ['failure', 'cut.str', concat(twoChannelStr(4)).subarray(0, -100)],
  ['index out of range', 'page.rwf', fontWith({ page: 1 })],
  ['failure', 'order.anm', writeAnimation(path([0, 2, 1]))],
  ['failure', 'table.piz', piz.subarray(0, 0x890)],
  ['failure', 'data.piz', piz.subarray(0, 0x1900)],
  ['failure', 'entry.piz', piz.slice().fill(0, 0x880, 0x900)],
  ['failure', 'offset.piz', withWord(piz, 0x874, 0)],
  ['failure', 'count.piz', withWord(piz, 8, 0)],
  ['failure', 'cut.lzs', lzs.subarray(0, 300)],
  ['failure', 'cut.png', encodePng(level).subarray(0, 45)],
])('%s in %s is in the check, under no other name, and in the report', async (kind, name, bytes) => {
  const contents = { [`G/TOASTART/${name}`]: bytes };
  expect(new Set((await errorsOf(contents)).map((error) => error.kind))).toEqual(new Set([kind]));
  expect(await reportOf(await open(contents), 'converted')).toContain('Damaged');
});

test('the sample exports without a report', async () => {
  expect(await reportOf(await sampleLibrary(), 'originals')).toBe('');
  expect(await reportOf(await sampleLibrary(), 'converted')).toBe('');
});

test('another game’s RWS may hold a model', async () => {
  expect(await errorsOf({ 'Other/level.rws': clumpOf(cone()) })).toEqual([]);
});

test('NaN that nothing draws is read as 0, without a warning', async () => {
  const mesh = cone();
  const positions = Float32Array.of(...mesh.positions, Number.NaN, 0, 0);
  const untextured = mesh.materials.map((material) => ({ ...material, texture: undefined }));
  const uvs = [new Float32Array((positions.length / 3) * 2).fill(Number.NaN)];
  const bytes = clumpOf({ ...mesh, positions, uvs, materials: untextured, normals: undefined, colours: undefined });
  const { assets, warnings } = await read('a.dff', bytes);
  const mended = assets[0].placements[0].model.nodes.at(-1).mesh;
  expect([warnings, mended.positions.at(-3), mended.uvs[0][0]]).toEqual([[], 0, 0]);
});

test('an offset in unpacked data is not given as the file’s', async () => {
  const [error] = await errorsOf({ 'G/a.cmp': zlibSync(textures.subarray(0, textures.length - 60)) });
  expect(error.offset).toBeUndefined();
  expect(error.message).toMatch(/^Damaged at offset 0x\w+ of its unpacked data: /);
});

test('Originals reports a damaged archive, its damaged member, and an archive that does not unpack', async () => {
  const library = await open({ 'G/cut.lzs': lzs.subarray(0, 300), 'G/City.piz': line });
  const report = await reportOf(library, 'originals');
  expect(report).toMatch(/^G\/cut\.lzs: .*member 000\.txt is cut short/m);
  expect(report).toMatch(/^G\/City\.piz: .*its content is “Text”/m);
  expect(await reportOf(library, 'originals', 'G/cut.lzs/000.txt')).toMatch(/^000\.txt: .*it is cut short/);
});

test('opening a file that a cut image has lost says what its listing says, so a report has it once', async () => {
  const library = await open({ 'G/a.iso': concat(discSectors(new Uint8Array(5000)).slice(0, 19)) });
  const lines = (await reportOf(library, 'converted')).split('\n').filter((text) => text.startsWith('G/a.iso/DATA'));
  expect([...new Set(lines)]).toEqual([expect.stringContaining('holds none of its 5000 bytes')]);
});

test('a CUE sheet has the warnings of its image', async () => {
  const library = await open({
    'G/a.cue': 'FILE "a.img" BINARY\nTRACK 01 MODE1/2048\nINDEX 01 00:00:00',
    'G/a.img': concat(discSectors(new Uint8Array(5000)).slice(0, -1)),
  });
  expect(await reportOf(library, 'originals', 'G/a.cue')).toMatch(/a\.img – .*cut short/);
});

test.each([
  ['a.txd', textures, 'G/a.zip/a.txd'],
  ['a.piz', writePiz([{ name: 'A.TXD', bytes: textures }]), 'G/a.zip/a/A.TXD'],
])('Converted reports a wrong checksum of %s in a ZIP', async (name, bytes, reported) => {
  const zip = Buffer.from(zipSync({ [name]: bytes }));
  const library = await open({ 'G/a.zip': withWord(zip, zip.lastIndexOf('PK\x01\x02') + 16, 1) });
  expect(await reportOf(library, 'converted')).toMatch(new RegExp(`^${reported}: .*checksum`, 'm'));
});

test.each([
  ['stream', writeSoundStream('a', coding, clips), 20_300],
  ['wave dictionary', writeWaveDictionary('a', coding, clips), 800],
])('a cut %s names its cut clips, and gives no empty WAV', async (_, bytes, lost) => {
  const { files, loader } = await open({ 'G/a.rws': bytes.subarray(0, bytes.length - lost) });
  const { outputs, problems } = await convertInMemory(files[0], loader, { models: 'GLB' });
  expect(problems.map(({ item }) => item)).toContain('clip 1');
  expect(outputs.map(({ name }) => name)).toEqual(['000_clip 0.wav', '001_clip 1.wav']);
});

test('a missing texture is reported only where the export would have held it', async () => {
  const mesh = sea();
  const [material] = mesh.materials;
  const problemsOf = async (effects, format) => {
    const model = clumpOf({ ...mesh, materials: [{ ...material, texture: { name: 'a', sampler: 0 }, ...effects }] });
    const { file, loader } = await open({ 'G/a.dff': model, 'G/a.txd': textures });
    return (await convertInMemory(file('a.dff'), loader, { models: format })).problems.map(({ message }) => message);
  };
  const texture = { name: 'Gone', sampler: 0 };
  const dual = { texture, source: 3, destination: 1 };
  expect(await problemsOf({ texture }, 'OBJ')).toEqual(['the OBJ lacks the texture Gone, which no open file has.']);
  expect(await problemsOf({ dual }, 'GLB')).toHaveLength(1);
  expect(await problemsOf({ dual }, 'OBJ')).toEqual([]);
  expect(await problemsOf({ environment: { texture, strength: 1 } }, 'GLB')).toEqual([]);
});

test('an unknown chunk is a note, since the game passes over it', async () => {
  const { files, loader } = await open({ 'G/a.txd': concat([textures, writeChunk(0x777, [Uint8Array.of(1)])]) });
  expect((await checkFile(files[0], loader)).findings).toMatchObject([
    { level: 'note', kind: 'unknown chunk', offset: textures.length },
  ]);
});

/** Nine rows of 512 palettes of 16 colours, and four pixels. */
const timOfManyPalettes = new Writer()
  .u32(0x10, 8, 12 + 8192 * 9 * 2)
  .u16(0, 0, 8192, 9)
  .zeros(8192 * 9 * 2)
  .u32(14)
  .u16(0, 0, 1, 1, 0)
  .finish();

test('a large file that merely begins like text is no error', async () => {
  expect(await errorsOf({ 'G/MANUAL.DOC': new Uint8Array(17 << 20).fill(65) })).toEqual([]);
});

test.each([
  ['a.tim', timOfManyPalettes],
  ['a.lua', ';'.repeat(1_000_001)],
])('a limit that the viewer sets on %s is not called the game’s', async (name, bytes) => {
  expect((await errorsOf({ [`G/${name}`]: bytes })).map(({ kind }) => kind)).toEqual(['viewer limit']);
});

test('the check lists a wrong checksum once, and not for each file inside', async () => {
  const zip = Buffer.from(zipSync({ 'a.piz': piz }));
  const errors = await errorsOf({ 'G/a.zip': withWord(zip, zip.lastIndexOf('PK\x01\x02') + 16, 1) });
  expect(errors.map(({ kind }) => kind)).toEqual(['wrong checksum']);
});

test('a PNG’s packed and unpacked data are not given offsets in the file', async () => {
  const png = encodePng(level);
  const { failure: short } = await read('a.png', withWord(png, 20, 9 << 24));
  expect([short.offset, short.unpackedOffset]).toEqual([undefined, expect.any(Number)]);
  const { failure: broken } = await read('a.png', png.with(Buffer.from(png).indexOf('IDAT') + 6, 0xff));
  expect([broken.offset, broken.message]).toEqual([undefined, expect.stringContaining('the packed data breaks off')]);
});

test('an offset in a ZIP is not given as its entry’s', async () => {
  const zip = Buffer.from(zipSync({ 'a.txt': words, 'b.txt': words }));
  const header = zip.lastIndexOf('PK\x03\x04');
  const [error] = await errorsOf({ 'G/a.zip': withWord(zip, header, 0) });
  expect([error.offset, error.message]).toEqual([undefined, expect.stringMatching(/at offset 0x\w+ of its ZIP/)]);
});

test('a UV animation with NaN still shows', async () => {
  const { assets, warnings, failure } = await read('a.uva', writeUvScroll('a', 1, [Number.NaN, 0]));
  expect([assets[0].kind, warnings[0].code, failure]).toEqual(['uv', 'not a number', undefined]);
});
