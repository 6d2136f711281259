import { expect, test } from 'vitest';
import { convertInMemory } from '../../../testing/convert';
import { read, readAsset } from '../../../testing/formats';
import { libraryOf } from '../../../testing/library';
import { adpcmSample, writeVag, writeVh } from '../../../testing/vab';
import { checkFile } from '../../inspect/check';
import { fileRef, filesUnder } from '../../library/entry';
import { bytesSource } from '../binary/source';
import { concat, Writer } from '../binary/writer';
import { decodeClip } from '../decode-clip';
import { writeLzssTable } from './lzss-archive';

const [HEADER, BODY] = [writeVh([64, 96]), concat([adpcmSample(4, 1), adpcmSample(6, 2)])];
/** Each WAV's name, its frames, and a sample of its second frame. */
const WAVS = [
  ['000_sample 1.wav', 4 * 28, 4096],
  ['001_sample 2.wav', 6 * 28, 8192],
];

async function exported(contents, end) {
  const { loader, file } = await libraryOf(contents);
  const { outputs, problems } = await convertInMemory(file(end), loader, { models: 'GLB' });
  const wavs = outputs.map(({ name, bytes }) => [name, (bytes.length - 44) / 2, Buffer.from(bytes).readInt16LE(104)]);
  return { wavs, problems, findings: (await checkFile(file(end), loader)).findings };
}

test.each([
  ['a VAB', { 'a.vab': concat([HEADER, BODY]) }, 'a.vab'],
  ['a VH, with its VB', { 'A.VH': HEADER, 'a.vb': BODY }, 'A.VH'],
  ['a VH that is padded to a sector', { 'A.VH': concat([HEADER, new Uint8Array(480)]), 'a.vb': BODY }, 'A.VH'],
  ['a VB, with its VH', { 'A.VH': HEADER, 'a.vb': BODY }, 'a.vb'],
  ['a VB alone', { 'a.vb': concat([BODY, new Uint8Array(64)]) }, 'a.vb'],
])('%s exports its samples, and says that their rate is a guess', async (_, contents, end) => {
  expect(await exported(contents, end)).toEqual({
    wavs: WAVS,
    problems: [{ kind: 'missing', isNote: true, message: expect.stringMatching(/22,050 Hz .* a guess/) }],
    findings: [],
  });
});

test('a VH alone names the file that it needs', async () => {
  const { wavs, problems } = await exported({ 'a.vh': HEADER }, 'a.vh');
  expect([wavs, problems[0].message]).toEqual([[], expect.stringContaining('2 samples are in a.VB')]);
});

test('a bank that is cut short keeps what is there', async () => {
  const { wavs, findings } = await exported({ 'a.vab': concat([HEADER, BODY.subarray(0, 112)]) }, 'a.vab');
  expect(wavs).toEqual([WAVS[0], ['001_sample 2.wav', 3 * 28, 8192]]);
  expect(findings.map(({ message }) => message)).toEqual([expect.stringContaining('48 of its 96 bytes')]);
});

test('in an NPK, a bank is one member or two', async () => {
  const body = concat([adpcmSample(12, 1, 1), adpcmSample(6, 2)]);
  const members = [concat([HEADER, BODY]), writeVh([192, 96]), body, new Uint8Array(256)];
  const { workspace, top, loader } = await libraryOf({ 'a.npk': writeLzssTable(members) });
  const [archive] = filesUnder(top);
  await workspace.listFile(archive);
  const frames = async (entry) => (await loader.asset(fileRef(entry), 'sounds'))?.clips.map((clip) => clip.frames / 28);
  expect(await Promise.all(archive.children.map(frames))).toEqual([[4, 6], [12, 6], [12, 6], undefined]);
});

test('Visual Basic is still text', async () => {
  expect((await exported({ 'a.vb': 'Module Hello\r\nEnd Module\r\n' }, 'a.vb')).findings).toEqual([]);
});

test('a VAG has its own rate, and ends where its header says', async () => {
  const bytes = concat([writeVag(adpcmSample(4, 3)), new Uint8Array(32)]);
  const [clip] = (await readAsset('a.vag', bytes)).clips;
  expect([clip.name, clip.rate, clip.frames, clip.isRateGuessed]).toEqual(['horn', 11_025, 112, undefined]);
  expect([...(await decodeClip(bytesSource(bytes), clip, 27, 2))]).toEqual([0, 12_288]);
  expect([...(await decodeClip(bytesSource(bytes), clip, 83, 2))]).toEqual([12_288, 0]);
});

test('a VAG’s size may count its header, but no more', async () => {
  const stating = (size) => read('a.vag', writeVag(adpcmSample(4), { size }));
  expect([(await stating(80)).warnings, (await stating(112)).warnings]).toEqual([[], []]);
  expect((await stating(128)).warnings[0].message).toMatch(/64 of its 128 bytes/);
});

test('the channels of an interleaved VAG take turns', async () => {
  const data = concat([adpcmSample(4, 1), adpcmSample(4, 2)]);
  const bytes = writeVag(data, { signature: 'VAGi', size: 48, interleave: 64 });
  const [clip] = (await readAsset('a.vag', bytes)).clips;
  expect([clip.frames, ...(await decodeClip(bytesSource(bytes), clip, 30, 1))]).toEqual([84, 4096, 8192]);
});

test('an interleaved VAG that ends within a block says that its last sound is lost', async () => {
  const header = new Writer().name('VAGi').u32(0, 256).u8(0, 0, 1, 64, 0, 0, 0x56, 0x22).padTo(2048);
  const { assets, warnings } = await read('a.vag', header.zeros(2 * 320).finish());
  expect([assets[0].clips[0].frames, warnings[0].message]).toEqual([
    16 * 28,
    expect.stringContaining('512 of its 640'),
  ]);
});
