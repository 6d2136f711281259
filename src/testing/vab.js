// PlayStation sound files, laid out by hand from docs/formats/playstation-sound.md.
import { concat, Writer } from '../core/formats/binary/writer';

/** A frame of zeros, frames in which every sample is `nibble` × 4096, and the silent loop that ends a sample. */
export function adpcmSample(frames, nibble = 1, filter = 0) {
  const frame = (first, flags, fill) => Uint8Array.of(first, flags, ...new Uint8Array(14).fill(fill));
  const sound = Array.from({ length: frames - 2 }, (_, index) =>
    frame(filter << 4, Number(index === frames - 3), nibble * 0x11),
  );
  return concat([frame(0, 0, 0), ...sound, frame(0, 7, 0x77)]);
}

export function writeVag(data, { signature = 'VAGp', size = data.length, interleave = 0 } = {}) {
  const header = Buffer.alloc(interleave ? 2048 : 48);
  header.write(signature);
  header.writeUInt32BE(3, 4);
  header.writeUInt32LE(interleave, 8);
  header.writeUInt32BE(size, 12);
  header.writeUInt32BE(11_025, 16);
  header.write('horn', 32);
  return concat([header, data]);
}

/** A header with two programs. */
export const writeVh = (sizes) =>
  new Writer()
    .name('pBAV')
    .u32(7, 0, 0)
    .u16(0xeeee, 2, 2, sizes.length)
    .zeros(8 + 2048 + 2 * 512)
    .u16(0, ...sizes.map((size) => size / 8))
    .zeros(510 - sizes.length * 2)
    .finish();
