import { expect, test } from 'vitest';
import { fromHex, read, readAsset, withWord } from '../../../testing/formats';
import { playableSamples } from '../../jobs/sound-jobs';
import { bytesSource } from '../binary/source';
import { bytesOf, concat, Writer } from '../binary/writer';
import { decodeClip } from '../decode-clip';

const chunk = (type, body, size = body.length) => new Writer().name(type).u32(size).bytes(body).padTo(2).finish();
const riff = (...chunks) => chunk('RIFF', concat([Buffer.from('WAVE'), ...chunks]));

function formatChunk(tag, bits, { channels = 1, size = Math.ceil(bits / 8), isExtensible = false } = {}) {
  const body = new Writer()
    .u16(isExtensible ? 0xfffe : tag, channels)
    .u32(96_000, 96_000 * channels * size)
    .u16(channels * size, bits);
  if (isExtensible) body.u16(22, bits).u32(0, tag).bytes(fromHex('0000 1000 8000 00AA 0038 9B71'));
  return chunk('fmt ', body.finish());
}

async function samplesOf(file, ...range) {
  const [clip] = (await readAsset('a.wav', file)).clips;
  return [...(await decodeClip(bytesSource(file), clip, ...range))];
}

const FLOATS = [0, 0.5, -1, 1.5, Number.NaN];
const [MONO_16, DATA_16] = [formatChunk(1, 16), fromHex('0100 0200 0300')];

test.each([
  ['8-bit', 1, 8, fromHex('80 C0 00 FF 7F'), [0, 16_384, -32_768, 32_512, -256]],
  ['12-bit', 1, 12, fromHex('1000 F0FF'), [16, -16]],
  ['16-bit', 1, 16, fromHex('0040 0080 FF7F'), [16_384, -32_768, 32_767]],
  ['24-bit', 1, 24, fromHex('000040 000080 FFFF7F C00100 00FFFF'), [16_384, -32_768, 32_767, 2, -1]],
  ['32-bit', 1, 32, fromHex('00000040 00000080 FFFFFF7F'), [16_384, -32_768, 32_767]],
  ['32-bit float', 3, 32, bytesOf(Float32Array.from(FLOATS)), [0, 16_384, -32_768, 32_767, 0]],
  ['64-bit float', 3, 64, bytesOf(Float64Array.from(FLOATS)), [0, 16_384, -32_768, 32_767, 0]],
])('%s samples are decoded under the plain and the extensible header', async (_, tag, bits, data, expected) => {
  for (const isExtensible of [false, true]) {
    const file = riff(formatChunk(tag, bits, { isExtensible }), chunk('data', data));
    expect(await samplesOf(file)).toEqual(expected);
    expect(await samplesOf(file, 1, 1)).toEqual([expected[1]]);
  }
});

test.each([
  ['odd chunks around it', riff(chunk('LIST', fromHex('01')), MONO_16, chunk('data', DATA_16), chunk('id3 ', DATA_16))],
  ['its format after its data', riff(chunk('data', DATA_16), MONO_16)],
  [
    '24 bits in four bytes',
    riff(formatChunk(1, 24, { size: 4 }), chunk('data', fromHex('00000100 00000200 00000300'))),
  ],
  ['ffmpeg’s streamed size', withWord(riff(MONO_16, chunk('data', DATA_16, 0xffffffff)), 4, 0xffffffff)],
  ['SoX’s streamed size', riff(MONO_16, chunk('data', DATA_16, 0x7ffff000))],
  ['sizes left at 0', withWord(riff(MONO_16, chunk('data', DATA_16, 0)), 4, 0)],
  [
    'the RF64 header',
    concat([
      chunk('RF64', Buffer.from('WAVE'), 0xffffffff),
      chunk('ds64', new Writer().u64(0, 6, 3).u32(0).finish()),
      MONO_16,
      chunk('data', DATA_16, 0xffffffff),
      chunk('LIST', DATA_16),
    ]),
  ],
])('a WAV with %s reads like a plain one', async (_, file) => expect(await samplesOf(file)).toEqual([1, 2, 3]));

test('an empty data chunk does not take the chunks after it for samples', async () => {
  expect(await samplesOf(riff(MONO_16, chunk('data', new Uint8Array(0)), chunk('LIST', DATA_16)))).toEqual([]);
});

test('a WAV that is cut short plays what is there, and says so', async () => {
  const { assets, warnings } = await read('a.wav', riff(MONO_16, chunk('data', DATA_16, 100)));
  expect([assets[0].clips[0].frames, warnings[0].message]).toEqual([3, expect.stringContaining('6 of its 100 bytes')]);
});

test('every one of 40 channels is heard', async () => {
  const data = bytesOf(new Int16Array(40).with(39, 39 * 512));
  const file = riff(formatChunk(1, 16, { channels: 40 }), chunk('data', data));
  const [clip] = (await readAsset('a.wav', file)).clips;
  expect(await playableSamples(bytesSource(file), clip, 0, 1)).toEqual(Array(2).fill(Float32Array.of(1 / 64)));
});

test.each([
  ['IMA ADPCM', riff(formatChunk(17, 4))],
  ['MP3', riff(formatChunk(85, 0, { isExtensible: true }))],
  ['the codec 0x1234', riff(formatChunk(0x1234, 16))],
  ['16-bit samples', riff(formatChunk(3, 16))],
  ['big-endian', Buffer.from('RIFX0000WAVE')],
])('what cannot be decoded is named, with advice: %s', async (name, file) => {
  expect((await read('a.wav', file)).failure).toEqual({
    kind: 'unsupported',
    message: expect.stringMatching(`${name}.*Save it as a PCM WAV`),
  });
});

test('a header alone cannot ask for a waveform of 65,535 channels', async () => {
  const file = riff(formatChunk(1, 8, { channels: 65_535 }), chunk('data', DATA_16));
  expect((await read('a.wav', file)).failure).toMatchObject({
    kind: 'limit',
    message: expect.stringMatching(/^sound channels/),
  });
});
