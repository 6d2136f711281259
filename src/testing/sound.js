// Sounds and banks for tests. The banks are built from docs/formats/audio.md, with junk wherever the real ones have it.
import { concat, Writer } from '../core/formats/binary/writer';

const CODEC_IDS = { pcm16: 0xd01bd217, 'xbox-adpcm': 0xef386593, 'ps-adpcm': 0xd9ea9798 };
export const JUNK = 0xa5;

const junk = (size) => new Uint8Array(size).fill(JUNK);
const paddedName = (name) => concat([Buffer.from(`${name}\0`), junk(15 - (name.length % 16))]);

function chunk(type, ...parts) {
  const body = concat(parts.map((part) => part.finish?.() ?? part));
  return new Writer().u32(type, body.length, 0x1803ffff).bytes(body).finish();
}

const sampleFormat = ({ rate, channels, codec }, size) =>
  new Writer()
    .u32(rate)
    .bytes(junk(4))
    .u32(size)
    .u8(codec === 'pcm16' ? 16 : 4, channels)
    .bytes(junk(2))
    .zeros(12)
    .u32(CODEC_IDS[codec])
    .bytes(junk(12))
    .finish();

/** `segments` has, for each name, the data of each layer. A layer is a coding, with the `usable` bytes of its packets. */
export function streamOf(layers, segments) {
  const padded = layers.map(({ usable }) => usable + 32);
  const startOf = (layer) => padded.slice(0, layer).reduce((sum, size) => sum + size, 0);
  const [names, datas] = [Object.keys(segments), Object.values(segments)];
  const header = new Writer()
    .u32(0x200)
    .bytes(junk(0x1c))
    .u32(names.length, JUNK, layers.length)
    .bytes(junk(0x24), paddedName('bank'));
  const packets = new Writer();
  for (const data of datas) {
    const start = packets.length;
    for (let group = 0; layers.some(({ usable }, at) => group * usable < data[at].length); group++)
      for (const [at, { usable }] of layers.entries()) {
        const part = data[at].subarray(group * usable, (group + 1) * usable);
        packets.bytes(part, junk(padded[at] - part.length));
      }
    header.bytes(junk(0x18)).u32(packets.length - start, start);
  }
  header.u32(...datas.flat().map(({ length }) => length)).bytes(junk(16 * names.length), ...names.map(paddedName));
  for (const [at, { usable, codec }] of layers.entries())
    header
      .bytes(junk(16))
      .u32(padded[at], JUNK)
      .u16(codec === 'ps-adpcm' ? usable / 2 : 2, 16)
      .u32(JUNK, usable, startOf(at));
  for (const [at, layer] of layers.entries())
    header.bytes(
      sampleFormat(
        layer,
        datas.reduce((sum, data) => sum + data[at].length, 0),
      ),
      junk(4),
    );
  header.bytes(junk(16 * layers.length), ...layers.map((_, at) => paddedName(`layer${at}`)), junk(40));
  return chunk(0x80d, chunk(0x80e, header), chunk(0x80f, packets));
}

/** `waves` has, for each name, a coding with its `data`. */
export function dictionaryOf(waves) {
  const chunks = Object.entries(waves).map(([name, wave]) => {
    const format = sampleFormat(wave, wave.data.length);
    const header = new Writer()
      .u32(15)
      .bytes(format, format)
      .u32(wave.word ?? 0)
      .bytes(junk(16), paddedName(name), junk(32));
    return chunk(0x802, chunk(0x803, header), chunk(0x804, wave.data));
  });
  return chunk(
    0x809,
    chunk(0x80a, junk(0x34), paddedName('bank')),
    chunk(0x80c, new Writer().u32(chunks.length), ...chunks),
  );
}

export const tone = (hertz, rate, frames, level = 0.5) =>
  Float32Array.from({ length: frames }, (_, at) => level * Math.sin((2 * Math.PI * hertz * at) / rate));

/** A WAV of 32-bit floats, from one array for each channel. */
export function floatWav(rate, ...channels) {
  const count = channels.length;
  const data = Float32Array.from(
    { length: channels[0].length * count },
    (_, at) => channels[at % count][Math.floor(at / count)],
  );
  const header = new Writer()
    .name('RIFF')
    .u32(36 + data.byteLength)
    .name('WAVEfmt ')
    .u32(16)
    .u16(3, count)
    .u32(rate, rate * count * 4);
  return header
    .u16(count * 4, 32)
    .name('data')
    .u32(data.byteLength)
    .bytes(data)
    .finish();
}

/** In decibels. The ends are left out, where a filter meets the silence beyond the sound. */
export function signalToNoise(wanted, heard) {
  let [signal, noise] = [0, 0];
  for (let at = 200; at < wanted.length - 200; at++)
    [signal, noise] = [signal + wanted[at] ** 2, noise + (wanted[at] - heard[at]) ** 2];
  return 10 * Math.log10(signal / noise);
}
