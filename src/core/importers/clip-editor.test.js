import { describe, expect, test } from 'vitest';
import { newDisk, visit } from '../../testing/disk';
import { applied, editedFile } from '../../testing/editors';
import { picked } from '../../testing/library';
import { dictionaryOf, floatWav, signalToNoise, streamOf, tone } from '../../testing/sound';
import { encodeWav } from '../exporters/wav';
import { bytesSource } from '../formats/binary/source';
import { bytesOf } from '../formats/binary/writer';
import { encodeIma } from '../formats/codecs/ima-encoder';
import { encodePsAdpcm } from '../formats/codecs/ps-encoder';
import { decodeClip } from '../formats/decode-clip';
import { storedBytes } from '../formats/encode-clip';
import { addMod, readModFor } from '../workspace/mod-list';
import { Bank, clipEditor } from './clip-editor';
import { matchClipFiles } from './clip-files';
import { clipContent, offerClip, previewClip } from './clip-offer';

const RATE = 22_050;
const PCM = { rate: RATE, channels: 1, codec: 'pcm16', usable: 576 };
const XBOX = { ...PCM, codec: 'xbox-adpcm' };
const PS = { ...PCM, codec: 'ps-adpcm' };

function encoded({ codec, channels, usable }, hertz, frames, level) {
  const wave = tone(hertz, RATE, frames, level);
  const samples = Int16Array.from({ length: frames * channels }, (_, at) => wave[Math.floor(at / channels)] * 32_767);
  if (codec === 'ps-adpcm') return encodePsAdpcm(samples, channels, channels > 1 ? usable / 2 : 16, new Uint8Array(0));
  return codec === 'pcm16' ? bytesOf(samples) : encodeIma(samples, channels);
}

const bankFile = (bytes) => editedFile('red.rws', bytes);
const clipsOf = ({ contents }) => contents.assets[0].clips;
const part = (name, content) => ({ kind: 'clip', name, content });
const exported = (file, index) => encodeWav(bytesSource(file.bytes), clipsOf(file)[index]);
const threeClips = (coding, middle = encoded(coding, 200, 2000)) =>
  streamOf([coding], { one: [encoded(coding, 100, 1500)], two: [middle], three: [encoded(coding, 300, 900)] });

async function replaced(file, name, wav) {
  const { bytes, reasons } = await applied(clipEditor, file, [part(name, wav)]);
  expect(reasons).toEqual([]);
  const after = await bankFile(bytes);
  expect(after.contents.warnings).toEqual([]);
  return after;
}

async function importing(file, files) {
  const notes = [];
  const converted = Object.entries(files).map(([name, bytes]) => ({ suffix: `/${name}`, bytes }));
  return { parts: await clipEditor.import(file, converted, (_, reason) => notes.push(reason)), notes };
}

/** New packets are padded with zeros where the hand-built ones have junk. Any other difference counts. */
const differences = (made, wanted) =>
  made.length === wanted.length
    ? made.filter((byte, at) => byte !== wanted[at] && (byte !== 0 || wanted[at] !== 0xa5)).length
    : -1;

describe.each([PCM, XBOX, PS].flatMap((coding) => [coding, { ...coding, channels: 2 }]))(
  '$codec × $channels',
  (coding) => {
    test.each([1400, 9000])('a stream takes %i frames at another rate, and all else stays', async (frames) => {
      const file = await bankFile(threeClips(coding));
      const after = await replaced(file, '001_TWO', floatWav(44_100, tone(440, 44_100, frames)));
      const [source, clip] = [bytesSource(after.bytes), clipsOf(after)[1]];
      const last = (await decodeClip(source, clip)).filter((_, at) => at % coding.channels === coding.channels - 1);
      expect(signalToNoise(tone(440, RATE, frames / 2, 16_384), last)).toBeGreaterThan(
        coding.codec === 'pcm16' ? 80 : 35,
      );

      const wanted = threeClips(coding, await storedBytes(source, clip));
      expect(differences(after.bytes, wanted)).toBe(0);
      const [start, end] = [clip.layout.offset, clipsOf(after)[2].layout.offset];
      expect([after.bytes.slice(0, start), after.bytes.slice(end)]).toEqual([
        wanted.slice(0, start),
        wanted.slice(end),
      ]);
    });

    test('an export is no change, and a bank with another clip is one part that loses nothing', async () => {
      const [file, other] = [
        await bankFile(threeClips(coding)),
        await bankFile(threeClips(coding, encoded(coding, 3000, 3000, 1))),
      ];
      expect(await importing(file, { '001_two.wav': await exported(file, 1) })).toEqual({ parts: [], notes: [] });
      expect(await clipEditor.isUnchanged(file, part('001_two', await exported(file, 1)))).toBe(true);
      const parts = await clipEditor.compare(file, other);
      expect(parts.map(({ name }) => name)).toEqual(['001_two']);
      const again = await exported(await replaced(file, '001_two', parts[0].content), 1);
      expect(Buffer.compare(again, await exported(other, 1))).toBe(0);
    });
  },
);

test.each([300, 9000])('one layer takes %i frames, and the other keeps its sound', async (frames) => {
  const layers = [XBOX, { ...PCM, usable: 1000 }];
  const bankWith = (data) =>
    streamOf(layers, { a: [data, encoded(PCM, 100, 700)], b: [encoded(XBOX, 50, 640), encoded(PCM, 60, 99)] });
  const after = await replaced(
    await bankFile(bankWith(encoded(XBOX, 200, 4000))),
    '000_a layer0',
    floatWav(RATE, tone(440, RATE, frames)),
  );
  expect(clipsOf(after)[0].frames).toBe(Math.ceil(frames / 64) * 64);
  expect(differences(after.bytes, bankWith(await storedBytes(bytesSource(after.bytes), clipsOf(after)[0])))).toBe(0);
});

const effects = (horn) => dictionaryOf({ horn, skid: { ...PCM, data: encoded(PCM, 100, 500) } });

test('an effect is stored at 22,050 Hz whatever the old one said, with both of its formats mended', async () => {
  const file = await bankFile(effects({ ...PCM, rate: 44_100, data: encoded(PCM, 200, 300) }));
  expect((await importing(file, { 'horn.wav': await exported(file, 0) })).parts).toEqual([]);
  const after = await replaced(file, '000_horn', floatWav(44_100, tone(440, 44_100, 2000)));
  expect(clipsOf(after)[0]).toMatchObject({ rate: RATE, frames: 1000 });
  expect(after.bytes).toEqual(
    effects({ ...PCM, data: await storedBytes(bytesSource(after.bytes), clipsOf(after)[0]) }),
  );
});

test('a PlayStation effect keeps the flags that start and end it', async () => {
  const data = encoded(PS, 200, 28 * 6).map((byte, at) => (at % 16 === 1 ? [6, 2, 2, 2, 1, 7][at >> 4] : byte));
  const after = await replaced(
    await bankFile(effects({ ...PS, data })),
    '000_horn',
    floatWav(RATE, tone(440, RATE, 28 * 7)),
  );
  const stored = await storedBytes(bytesSource(after.bytes), clipsOf(after)[0]);
  expect([...stored].filter((_, at) => at % 16 === 1)).toEqual([6, 2, 2, 2, 2, 2, 1, 7]);
});

test('a bank that differs in more than parts can say stays a whole file', async () => {
  const horn = { ...PCM, data: encoded(PCM, 200, 300) };
  const file = await bankFile(effects(horn));
  for (const other of [
    effects({ ...horn, rate: 8000 }),
    effects({ ...horn, word: 1 }),
    effects({ ...horn, data: new Uint8Array(600) }),
    dictionaryOf({ horn }),
  ])
    expect(await clipEditor.compare(file, await bankFile(other))).toBeUndefined();
});

test('a part holds no more rate, channels or bits than the bank or the file has', async () => {
  const wave = tone(440, 44_100, 2000);
  const files = { 'one.wav': floatWav(44_100, wave, wave, wave, wave, wave, wave), 'two.wav': floatWav(8000, wave) };
  const { parts } = await importing(await bankFile(threeClips({ ...XBOX, channels: 2 })), files);
  expect(parts.map(({ content }) => content.length - 44)).toEqual([1000 * 2 * 2, 2000 * 2]);
});

test('resampling leaves nothing of a tone that the new rate cannot hold, and loud floats do not clip', async () => {
  const [high, low] = [tone(11_500, 48_000, 4800, 1), tone(8000, 48_000, 4800, 2)];
  const after = await replaced(
    await bankFile(threeClips(PCM)),
    '000_one',
    floatWav(
      48_000,
      low.map((sample, at) => sample + high[at]),
    ),
  );
  const heard = await decodeClip(bytesSource(after.bytes), clipsOf(after)[0]);
  const level = Math.sqrt((2 * heard.subarray(441, 1764).reduce((sum, sample) => sum + sample ** 2, 0)) / 1323);
  expect(signalToNoise(tone(8000, RATE, 2205, level), heard)).toBeGreaterThan(75);
});

const WAVE = tone(440, RATE, 500);
test.each([
  ['cut', floatWav(RATE, WAVE).slice(0, 999), /cut short.*Export it again/],
  ['cut in its header', floatWav(RATE, WAVE).slice(0, 30), /cut short/],
  ['silent', floatWav(RATE, tone(440, RATE, 500, 0.0001)), /silent.*muted/],
  ['empty', floatWav(RATE, []), /no sound/],
  ['not a number', floatWav(RATE, WAVE.with(9, Number.NaN)), /not numbers/],
  [
    'cancelling',
    floatWav(
      RATE,
      WAVE,
      WAVE.map((sample) => -sample),
    ),
    /cancel each other/,
  ],
  ['too slow', floatWav(1, WAVE), /Export it again at 22050 Hz/],
  ['an MP3', Uint8Array.from(Buffer.from('ID3 and so on')), /WAV/],
])('a sound that is %s says what to do, and changes nothing', async (_, wav, message) => {
  const file = await bankFile(threeClips(XBOX));
  expect(await importing(file, { 'one.wav': wav })).toEqual({ parts: [], notes: [expect.stringMatching(message)] });
  expect(await applied(clipEditor, file, [part('000_one', wav)])).toEqual({
    bytes: file.bytes,
    reasons: [expect.stringMatching(message)],
  });
});

test('a cut bank, and a clip that the bank lacks, are refused', async () => {
  const parts = [part('000_one', floatWav(RATE, WAVE)), part('009_one', floatWav(RATE, WAVE))];
  const { reasons } = await applied(clipEditor, await bankFile(threeClips(XBOX).slice(0, -300)), parts);
  expect(reasons).toEqual([expect.stringMatching(/cannot be replaced/), 'red.rws has no clip 009_one.']);
});

test('trimming and matching loudness give what the preview says', async () => {
  const { name, bytes, contents, loader } = await bankFile(threeClips(XBOX));
  const bank = new Bank(name, bytesSource(bytes), contents, loader);
  const quiet = tone(440, RATE, RATE, 0.05)
    .fill(0, 0, RATE * 0.4)
    .fill(0, RATE * 0.6);
  const { wav, audible } = await offerClip(bank, 1, { rate: RATE, channels: [quiet] });
  const whole = new Uint8Array(await wav.arrayBuffer());
  expect(audible).toEqual([expect.closeTo(0.39, 2), expect.closeTo(0.65, 2)]);
  expect((await previewClip(bank, 1, whole, {})).louderBy).toBeCloseTo(-20, 0);
  const { clip, louderBy } = await previewClip(bank, 1, whole, { trim: [0.4, 0.5], matchesLoudness: true });
  expect([clip.frames, louderBy]).toEqual([2240, expect.closeTo(0, 1)]);
  await expect(clipContent(bank, 1, whole, { trim: [0, 0.3] })).rejects.toThrow(/silent/);
});

test('files are matched by every name that the viewer saves them under', () => {
  const clips = ['1_1_1_RD_1', '1_1_1_RD_11', 'a/b', 'a/b'].map((name) => ({ name }));
  const match = (...paths) =>
    matchClipFiles(paths, 'Game/english/red.rws', clips).map(({ index, reason }) => index ?? reason);
  expect(
    match('001_1_1_1_RD_11.WAV', 'english_red_1_1_1_RD_1 (1).mp3', 'english_red.rws_a_b (2).wav', 'a_b.flac'),
  ).toEqual([1, 0, 3, 2]);
  expect(
    match('X/french/red.rws/000_1_1_1_RD_1.wav', 'X/english/red.rws/000_1_1_1_RD_1.wav', 'X/gold.rws/002_a_b.wav'),
  ).toEqual(['It was saved from another bank.', 0, 'It was saved from another bank.']);
  expect(match('french_red_1_1_1_RD_1.wav')).toEqual([0]);
  expect(match('a_b.wav', 'a_b.ogg', 'x.wav', 'a_b.txt').join()).toMatch(
    /Another file.*Another file.*No clip.*not a WAV/,
  );
});

test('a mod’s WAV replaces a line in the game', async () => {
  const path = 'toastaudio/pc/audio/pcdics/english/red.rws';
  const tab = await visit(newDisk({ 'MFL.exe': 'MZ', 'TOASTART/a.txt': 'a', [path]: threeClips(XBOX) }));
  const [root] = await tab.workspace.roots.read(picked({ [`Mod/${path}/002_three.wav`]: floatWav(RATE, WAVE) }));
  const mod = await readModFor(tab.game, root);
  expect([mod.notes, mod.mod.changes.map(({ kind, name }) => `${kind} ${name}`)]).toEqual([[], ['clip 002_three']]);
  await addMod(tab.editing, tab.game, mod);
  expect(clipsOf(await bankFile(await tab.bytesAt(path)))[2].frames).toBe(512);
});

test('clips that would together outgrow a bank are refused before any is encoded', async () => {
  const file = await bankFile(threeClips({ ...PCM, channels: 2 }));
  const wav = floatWav(1000, new Float32Array(1_100_000).fill(0.5));
  const parts = ['000_one', '001_two', '002_three'].map((name) => part(name, wav));
  await expect(applied(clipEditor, file, parts)).rejects.toThrow('bytes of a sound bank: 291,060,000');
});
