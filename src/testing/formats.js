// What the unit tests share.
import { Loader, ReadingContext } from '../core/compose/loader';
import { blobFiles, bytesSource } from '../core/formats/binary/source';
import { mashed } from '../games/mashed/game';

const loader = new Loader(new ReadingContext(mashed, blobFiles));
export const { formats } = loader;
export const readSource = (name, source, options) => loader.readSource(name, source, options);
export const read = (name, bytes, options) => readSource(name, bytesSource(Uint8Array.from(bytes)), options);
export const rewrite = (bytes, contents) => formats.byId(contents.format?.id)?.rewrite?.(bytes, contents);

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
