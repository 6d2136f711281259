import { zlibSync } from 'fflate';
import type { Bytes } from '../../../assets/address';
import type { Level } from '../../../assets/pictures';
import { readerOf } from '../../binary/reader';
import { Writer } from '../../binary/writer';
import { inflate, isZlibHeader } from '../../codecs/inflate';
import { CHUNK_HEADER_SIZE, findChunk } from '../chunk';
import { CHUNK } from '../chunk-types';
import { DEFAULT_SAMPLER, readEntryParts, writeImage } from './pc-dictionary';
import { writeTexture } from './texture';

/** New levels for the `nth` texture of this name, or a new texture if there is none. */
export interface TextureEdit {
  name: string;
  nth: number;
  levels: Level[];
}

const IMAGE_HEADER_SIZE = 2 * CHUNK_HEADER_SIZE + 16;

/** A new level of the same shape is written over the old one, which keeps the junk at the ends of its rows. */
function rewriteImage(old: Bytes | undefined, level: Level, stamp: number): Bytes {
  const fresh = writeImage(level, stamp);
  const shapeOf = (image: Bytes): string => image.subarray(2 * CHUNK_HEADER_SIZE, IMAGE_HEADER_SIZE).join();
  if (old?.length !== fresh.length || shapeOf(old) !== shapeOf(fresh)) return fresh;
  const image = old.slice();
  const rowSize = level.data.length / level.height;
  const stride = (rowSize + 3) & ~3;
  const end = IMAGE_HEADER_SIZE + stride * level.height;
  for (let at = IMAGE_HEADER_SIZE; at < end; at += stride) image.set(fresh.subarray(at, at + rowSize), at);
  image.set(fresh.subarray(end), end);
  return image;
}

/** Every other byte of the dictionary stays as it is. */
export function putTextures(file: Bytes, edits: TextureEdit[]): Bytes {
  if (isZlibHeader(file[0], file[1])) return zlibSync(putTextures(inflate(file, 'zlib'), edits), { level: 9 });
  const { body, stamp } = findChunk(readerOf(file), CHUNK.PITEXDICTIONARY);
  const [count, variant] = [body.u16('texture count'), body.u16('variant')];
  const left = new Set(edits);
  const seen: string[] = [];
  const out = new Writer(file.length).bytes(file.subarray(0, body.offset));
  for (let index = 0; index < count; index++) {
    const start = body.offset;
    const { texture, countAt, images, imagesAt, imagesEnd } = readEntryParts(body, variant);
    const nth = seen.filter((name) => name === texture.name).length;
    seen.push(texture.name);
    const edit = edits.find((candidate) => candidate.name === texture.name && candidate.nth === nth);
    if (edit) {
      left.delete(edit);
      out
        .bytes(file.subarray(start, countAt))
        .u32(edit.levels.length)
        .bytes(file.subarray(countAt + 4, imagesAt));
      out.bytes(...edit.levels.map((level, at) => rewriteImage(images.at(at)?.data, level, stamp)));
    }
    out.bytes(file.subarray(edit ? imagesEnd : start, body.offset));
  }
  for (const { name, levels } of left) {
    const images = levels.map((level) => writeImage(level, stamp));
    if (variant === 0)
      out
        .name(name, 64)
        .u32(levels.length, DEFAULT_SAMPLER)
        .bytes(...images);
    else out.u32(levels.length).bytes(...images, writeTexture({ name, sampler: DEFAULT_SAMPLER }, stamp));
  }

  const edited = out.bytes(file.subarray(body.offset)).finish();
  const view = new DataView(edited.buffer);
  view.setUint32(body.base + 4, view.getUint32(body.base + 4, true) + edited.length - file.length, true);
  view.setUint16(body.base + CHUNK_HEADER_SIZE, count + left.size, true);
  return edited;
}
