// Damaged files of every format must give an asset or one of the three errors, promptly. `npm run test:long` runs far more.
import { readFileSync } from 'node:fs';
import { zipSync, zlibSync } from 'fflate';
import { expect, test } from 'vitest';
import { bonusArchive } from '../../games/mashed/sample/bonus';
import { hash, range } from '../../games/mashed/sample/noise';
import { writeExecutable } from '../../testing/executable';
import { formats, read, withWord } from '../../testing/formats';
import { sampleLibrary } from '../../testing/library';
import { adpcmSample, writeVag, writeVh } from '../../testing/vab';
import { encodeObj } from '../exporters/obj';
import { encodePng } from '../exporters/png';
import { wavHeader } from '../exporters/wav';
import { bytesSource, readWhole } from './binary/source';
import { concat, Writer } from './binary/writer';
import { packLzss } from './codecs/lzss';
import { toRgba } from './codecs/pixels';
import { decodeClip } from './decode-clip';
import { frameDecoder } from './decode-movie';
import { writeCabinets } from './installshield/testing';
import { openAddress } from './open-address';
import { rawDisc, rawSector, strFrame } from './playstation/testing';
import { writeTim } from './playstation/tim';
import { writeChunk, writeString, writeStruct } from './renderware/chunk';
import { UNSUPPORTED_FORMATS } from './unsupported';
import { xboxPartition } from './xbox/testing';

const ROUNDS = import.meta.env.MODE === 'long' ? 6000 : 120;
const EXTREMES = [0, 1, 0x7f, 0xffff, 0x10000, 0x7fffffff, 0x80000000, 0xffffffff];
/** Typed arrays may not grow by more than this for one small file. */
const MOST_BYTES = 300 << 20;

const fixture = (name) => readFileSync(`e2e/fixtures/outside/${name}`);
const noise = (size) => new Uint8Array(size).map((_, at) => hash(at) * 256);
const bitmap = (height) => new Writer().u32(40, 4, height).u16(1, 8).u32(0, 0, 0, 0, 2, 0).bytes(noise(40)).finish();
const native = (platform) =>
  writeChunk(0x15, [
    writeStruct(
      new Writer().u32(platform, 0x1102).name('t', 64).u32(0x200, 0).u16(4, 4).u8(16, 1, 4, 0).u32(32).bytes(noise(32)),
    ),
  ]);
const ps2 = writeChunk(0x15, [
  writeStruct(new Writer().name('PS2', 8)),
  writeString('t'),
  writeString(''),
  writeChunk(1, [
    writeStruct(new Writer().u32(32, 4, 4).u16(0x4504, 2).zeros(32).u32(144, 144, 0, 0)),
    writeChunk(1, [noise(288)]),
  ]),
]);

async function seeds() {
  const { files, loader } = await sampleLibrary();
  const ofSample = async (end) => [end, await loader.bytes(files.find(({ path }) => path.endsWith(end)))];
  const fromSample = Object.fromEntries(
    await Promise.all(
      [
        'DOTS.TXD',
        'DOTS.RWF',
        'GANTRY.DFF',
        'LIGHTS.DFF',
        'SEA.DFF',
        'GATES.BSP',
        'TIDE.UVA',
        'DRIFT.ANM',
        'SURF.SPL',
        'CONES.MTS',
        'AI40.AI',
        'LE40.LED',
        'BEST.REP',
        'FRENCH.DAT',
        'COURSE.LUA',
        'README.TXT',
        'red.rws',
        'permdict.rws',
      ].map(ofSample),
    ),
  );
  const sound = rawSector(noise(2304), { submode: 0x64, coding: 1 });
  return {
    ...fromSample,
    'a.piz': await loader.bytes({
      address: { origin: files.find(({ name }) => name === 'LE40.LED').address.origin, steps: [] },
    }),
    'a.rws': concat([fromSample['TIDE.UVA'], fromSample['SEA.DFF']]),
    'a.cmp': zlibSync(fromSample['DOTS.TXD']),
    'a.txd': writeChunk(0x16, [writeStruct(new Writer().u16(4, 0)), native(5), native(8), native(9), ps2]),
    'a.png': encodePng({ encoding: 'rgba', width: 4, height: 4, data: noise(64) }),
    'a.bmp': new Writer().name('BM').u32(0, 0, 62).bytes(bitmap(4)).finish(),
    'a.ico': new Writer().u16(0, 1, 1).zeros(8).u32(80, 22).bytes(bitmap(8)).finish(),
    'a.dds': new Writer()
      .name('DDS ')
      .u32(124, 0, 8, 8, 0, 0, 2)
      .zeros(44)
      .u32(32, 4)
      .name('DXT5')
      .zeros(40)
      .bytes(noise(80))
      .finish(),
    'a.wav': Uint8Array.of(...wavHeader(100, { rate: 8000, channels: 2 }), ...new Uint8Array(100)),
    'a.zip': zipSync({ 'a/b.txt': noise(99), c: new Uint8Array(999) }),
    'stub.zip': concat([noise(99), fixture('deflate64.zip')]),
    'a.exe': concat([Buffer.from('MZ\0'), zipSync({ c: noise(99) })]),
    ...Object.fromEntries(
      ['turned.jpg', 'baseline.jpg', 'progressive.jpg', 'ycck.jpg', 'runs.tga', 'mapped.tga'].map((name) => [
        name,
        fixture(name),
      ]),
    ),
    'b.dff': concat([writeChunk(0x777, [noise(9)]), fromSample['SEA.DFF']]),
    'a.bin': rawDisc(noise(3000), 2),
    'a.iso': xboxPartition(noise(3000)),
    'a.cdda': noise(5000),
    'a.cue': Buffer.from('FILE "a.bin" BINARY\nTRACK 01 MODE2/2352\nINDEX 01 00:00:00'),
    ...writeCabinets([
      { path: 'a/b', bytes: noise(99), group: '<Support>Script' },
      { path: 'c', bytes: noise(99), link: 0 },
    ]),
    'a.npk': concat([new Writer().u32(1).u16(12, 3).u8(7).name('abc').padTo(2048).finish(), bonusArchive()]),
    'a.lzs': new Writer()
      .u32(packLzss(noise(99)).length)
      .bytes(packLzss(noise(99)))
      .finish(),
    'a.tim': writeTim(8, noise(64), [range(256, (index) => index)]),
    'a.str': concat([rawSector(strFrame(1, 40)), sound, rawSector(strFrame(2, 80, 3)), sound]),
    'a.vag': writeVag(adpcmSample(9)),
    'a.vab': concat([writeVh([48, 96]), adpcmSample(3), adpcmSample(6)]),
    'a.vb': concat([adpcmSample(3), adpcmSample(6)]),
    'game.exe': writeExecutable(['Course_Id', 'Lap_Line']),
    'a.xa': concat([sound, sound]),
    'a.mpg': readFileSync('e2e/fixtures/tiny.mpg'),
    '0.bum': noise(43_008),
    'a.aid': new Writer().u32(2).bytes(noise(144)).finish(),
    'a.gsd': noise(48),
    'videocfg.bin': noise(512),
    'contcfg0.bin': noise(512),
    'gamesave.bin': new Writer().u32(0xdeadbeef).bytes(fromSample['BEST.REP']).padTo(0x24fa0).finish(),
  };
}

/** Aimed at the fields that the reader itself visits. Copying one field to another makes cycles. */
function mutate(original, fields, round) {
  const pick = (count, salt) => Math.floor(hash(round, salt) * count);
  const field = (salt) =>
    Math.min(original.length - 4, fields[pick(fields.length, salt)] ?? pick(original.length, salt));
  const view = new DataView(original.buffer, original.byteOffset);
  if (round % 5 === 0) return original.subarray(0, round % 10 ? field(1) + 1 : pick(original.length, 1));
  if (round % 5 === 1) return withWord(original, field(1), EXTREMES[pick(EXTREMES.length, 2)]);
  if (round % 5 === 2) return withWord(original, field(1), view.getUint32(field(2), true));
  const copy = Uint8Array.from(original);
  for (let flip = 0; flip < 4; flip++)
    copy[round % 5 === 3 ? field(flip + 3) + pick(4, flip) : pick(copy.length, flip + 3)] ^= 1 << pick(8, flip + 9);
  return copy;
}

/** Also does what the panels would go on to do. */
async function unpackAll(asset, bytes) {
  const source = bytesSource(bytes);
  for (const { levels } of asset.pictures ?? [])
    for (const level of levels) expect(toRgba(level).data.length).toBe(level.width * level.height * 4);
  for (const clip of [...(asset.clips ?? []), ...(asset.sound ? [asset.sound] : [])].slice(0, 3))
    await decodeClip(source, clip, 0, 5000);
  for (const { steps } of asset.members?.slice(0, 5) ?? [])
    await readWhole(await openAddress({ origin: undefined, steps }, { open: () => source }));
  if (asset.kind === 'scene' && bytes.length < 5000) encodeObj(asset, 'a');
  if (asset.kind === 'movie') for (const frame of [0, asset.frames - 1]) await frameDecoder(source, asset).frame(frame);
}

const SEEDS = await seeds();

test('every format that is read has a seed', async () => {
  const ids = await Promise.all(
    Object.entries(SEEDS).map(async ([name, bytes]) => (await read(name, bytes)).format?.id),
  );
  const readable = formats.all.filter((format) => !UNSUPPORTED_FORMATS.includes(format));
  expect(readable.map(({ id }) => id).filter((id) => !ids.includes(id))).toEqual([]);
});

test.each(Object.keys(SEEDS))('damage to %s is survived', { timeout: ROUNDS * 500 }, async (name) => {
  const trace = [];
  // A seed that is damaged already would pass every round without reaching its reader.
  const seed = await read(name, SEEDS[name], { trace });
  expect(seed.format).toBeDefined();
  expect(seed.failure?.kind).not.toBe('damaged');
  const leaves = (spans) => spans.flatMap((span) => (span.children ? leaves(span.children) : span.offset));
  const fields = leaves(trace);
  for (let round = 0; round < ROUNDS; round++) {
    const bytes = mutate(SEEDS[name], fields.length > 3 ? fields : [], round);
    const before = process.memoryUsage().arrayBuffers;
    const { assets, failure, warnings } = await read(name, bytes);
    const problems = [...warnings, ...(failure ? [failure] : [])];
    for (const asset of assets)
      await unpackAll(asset, bytes).catch((error) => problems.push(error.problem ?? { message: error.stack }));
    expect(
      problems.filter(({ kind }) => !['damaged', 'unsupported', 'limit', 'missing'].includes(kind)),
      `round ${round}`,
    ).toEqual([]);
    expect(process.memoryUsage().arrayBuffers - before, `round ${round}`).toBeLessThan(MOST_BYTES);
  }
});
