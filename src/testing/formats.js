// What the unit tests share.
import { bytesSource } from '../core/formats/binary/source';
import { readFile } from '../core/formats/read-file';

export const read = (name, bytes, options) => readFile(name, bytesSource(Uint8Array.from(bytes)), options);

/** The file's first asset. Any problem fails the test. */
export async function readAsset(name, bytes) {
  const { assets, failure, warnings } = await read(name, bytes);
  if (failure ?? warnings[0]) throw new Error((failure ?? warnings[0]).message);
  return assets[0];
}

export const fromHex = (text) => Uint8Array.from(Buffer.from(text.replace(/\s/g, ''), 'hex'));

export function withWord(bytes, offset, value) {
  const copy = Uint8Array.from(bytes);
  new DataView(copy.buffer).setUint32(offset, value, true);
  return copy;
}
