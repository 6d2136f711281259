import { stemOf } from '../../assets/names';
import type { Sounds } from '../../assets/sounds';
import type { Reader } from '../binary/reader';
import { type Format, whole } from '../format';

function readWav(reader: Reader, name: string): Sounds {
  reader.skip(12, 'RIFF header');
  let [channels, rate] = [0, 0];
  for (;;) {
    const type = reader.name(4, 'chunk type');
    const stated = reader.u32('chunk size');
    const body = reader.section(Math.min(stated + (stated & 1), reader.remaining), type);
    const [offset, size] = [body.offset, body.remaining];
    if (type === 'fmt ') {
      const codec = body.u16('codec');
      [channels, rate] = [body.u16('channels'), body.u32('rate')];
      body.skip(6, 'bytes a second and a frame');
      if (body.u16('bits a sample') !== 16 || codec !== 1) throw body.unsupported('a WAV that is not 16-bit PCM.');
    }
    body.skipRest('data');
    if (type !== 'data') continue;
    if (channels < 1 || channels > 8 || rate < 1)
      throw reader.damaged(`sound cannot have ${channels} channels at ${rate} Hz.`);
    reader.skipRest('further chunks');
    const layout = { offset, size, packetSize: size, packetStride: size };
    return {
      kind: 'sounds',
      isBank: false,
      clips: [{ name: stemOf(name), codec: 'pcm16', rate, channels, frames: Math.floor(size / channels / 2), layout }],
    };
  }
}

export const wav: Format = {
  id: 'wav',
  label: 'WAV sound',
  kind: 'sound',
  names: /\.wav$/i,
  hasSignature: ({ word }) => word(0) === 0x46464952 && word(8) === 0x45564157,
  read: whole(readWav),
};
