import { crc32 } from '#zlib';
import type { Bytes } from '../assets/address';
import { assetOf, problemsOf } from '../assets/asset';
import { BoundedCache } from '../assets/bounded-cache';
import type { Level } from '../assets/pictures';
import { describeProblem } from '../assets/problem';
import type { Loader } from '../compose/loader';
import { encodePng } from '../exporters/png';
import { viewOf } from '../formats/binary/reader';
import { bytesSource } from '../formats/binary/source';
import { sameBytes } from '../formats/binary/writer';
import { PNG_SIGNATURE, png } from '../formats/common/png';
import { LARGEST_SIDE } from './texture-storage';

function checkSize(width: number, height: number): void {
  if (Math.max(width, height) > LARGEST_SIDE)
    throw new RangeError(`It is ${width} × ${height}, and a texture may be ${LARGEST_SIDE} pixels a side.`);
}

/** One PNG is read when it is imported, when it is compared with the old texture, and when it is applied. */
const pngs = new BoundedCache<number, { bytes: Bytes; picture: Level }>(32 << 20);

/** Reads a picture file that is to become a texture. `asPng` gives the file itself if it is a PNG already. */
export async function readTexturePicture(
  name: string,
  bytes: Bytes,
  loader: Loader,
): Promise<{ picture: Level; asPng: () => Bytes }> {
  const view = viewOf(bytes);
  // A small PNG can hold a huge picture, so its size is checked before it is unpacked.
  if (bytes.length >= 24 && view.getUint32(0, true) === PNG_SIGNATURE)
    checkSize(view.getUint32(16), view.getUint32(20));
  const key = crc32(bytes);
  const known = pngs.get(key);
  if (known && sameBytes(known.bytes, bytes)) return { picture: known.picture, asPng: () => bytes };
  const contents = await loader.readSource(name, bytesSource(bytes));
  const damage = problemsOf(contents).find((problem) => problem === contents.failure || problem.kind === 'damaged');
  if (damage) throw new Error(describeProblem(damage));
  const asset = assetOf(contents, 'pictures');
  if (!asset || asset.isDictionary) throw new Error('It is not a PNG, JPEG, TGA, BMP or DDS picture.');
  const [picture] = asset.pictures[0].levels;
  checkSize(picture.width, picture.height);
  if (contents.format?.id !== png.id) return { picture, asPng: () => encodePng(picture) };
  pngs.set(key, { bytes, picture }, bytes.buffer.byteLength + picture.width * picture.height * 8);
  return { picture, asPng: () => bytes };
}
