import type { Bytes } from '../../../assets/address';
import { type Level, lazyLevel, type Picture, type Pictures } from '../../../assets/pictures';
import { checkPictureSize } from '../../binary/limits';
import type { Reader } from '../../binary/reader';
import { alignUp, Writer } from '../../binary/writer';
import { cropRows, toRgba } from '../../codecs/pixels';
import { findChunk, readStruct, startsWithStruct, writeChunk, writeStruct } from '../chunk';
import { CHUNK } from '../chunk-types';
import { readEachTexture } from './each-texture';
import { readTexture, writeTexture } from './texture';

export const DEFAULT_SAMPLER = 0x1104;

export const depthOf = (level: Level): 4 | 8 | 32 =>
  level.encoding !== 'indexed' ? 32 : level.palette.length > 64 ? 8 : 4;

function readImage(reader: Reader): Level {
  const header = readStruct(reader);
  const width = header.u32('width');
  const height = header.u32('height');
  const depth = header.u32('depth');
  const stride = header.u32('stride');
  checkPictureSize(width, height);
  if (![4, 8, 32].includes(depth)) throw reader.unsupported(`an image of depth ${depth}.`);
  // Depth 4 spends a byte a pixel too: it only shortens the palette.
  const rowSize = depth === 32 ? width * 4 : width;
  if (stride < rowSize)
    throw header.damaged(`the stride is ${stride}, less than a row's ${rowSize} bytes.`, header.offset - 4);
  const stored = reader.bytes(stride * height, 'pixels');
  const crop = (): Bytes => cropRows(stored, stride, rowSize, height);
  if (depth === 32) return lazyLevel({ encoding: 'rgba', width, height }, crop);
  return lazyLevel({ encoding: 'indexed', width, height, palette: reader.copy(4 << depth, 'palette') }, crop);
}

/** One texture's chunks, with where its level count and its images lie. */
interface EntryParts {
  texture: Pick<Picture, 'name' | 'mask' | 'sampler'>;
  images: Reader[];
  countAt: number;
  imagesAt: number;
  imagesEnd: number;
}

export function readEntryParts(reader: Reader, variant: number): EntryParts {
  const names = variant === 0 && { name: reader.name(32, 'name'), mask: reader.name(32, 'mask') };
  const countAt = reader.offset;
  const levelCount = reader.u32('level count');
  const oldHeader = names && { ...names, sampler: reader.u32('sampler') };
  const imagesAt = reader.offset;
  const images = reader.list(levelCount, () => findChunk(reader, CHUNK.IMAGE).body);
  return { images, countAt, imagesAt, imagesEnd: reader.offset, texture: oldHeader || readTexture(reader) };
}

function readEntry(reader: Reader, variant: number, index: number): Picture | undefined {
  const { texture, images } = readEntryParts(reader, variant);
  return reader.attempt(`texture ${texture.name || index + 1}`, () => {
    if (images.length === 0) throw reader.damaged('it has no levels.');
    const levels = images.map(readImage);
    const depth = depthOf(levels[0]);
    return { ...texture, platform: 'PC', depth: depth === 32 ? '32-bit RGBA' : `${depth}-bit indexed`, levels };
  });
}

export function readPcDictionary(body: Reader): Pictures {
  const count = body.u16('texture count');
  const variant = body.u16('variant');
  const pictures: Picture[] = [];
  const startsTexture = (ahead: number): boolean => {
    const levelCount = body.peekU32(ahead + (variant === 0 ? 64 : 0)) ?? 0;
    return levelCount > 0 && levelCount < 16 && startsWithStruct(body, ahead + (variant === 0 ? 72 : 4), CHUNK.IMAGE);
  };
  readEachTexture(body, count, startsTexture, (index) => {
    const picture = readEntry(body, variant, index);
    if (picture) pictures.push(picture);
  });
  return { kind: 'pictures', pictures, isDictionary: true };
}

export function writeImage(source: Level, stamp?: number): Bytes {
  const level = source.encoding === 'dxt' ? toRgba(source) : source;
  const rowSize = level.data.length / level.height;
  const [depth, stride] = [depthOf(level), alignUp(rowSize, 4)];
  const pixels = new Writer(stride * level.height + (level.encoding === 'indexed' ? 4 << depth : 0));
  if (stride === rowSize) pixels.bytes(level.data);
  else
    for (let at = 0; at < level.data.length; at += rowSize)
      pixels.bytes(level.data.subarray(at, at + rowSize)).padTo(4);
  if (level.encoding === 'indexed') pixels.bytes(level.palette).zeros((4 << depth) - level.palette.length);
  const header = new Writer().u32(level.width, level.height, depth, stride);
  return writeChunk(CHUNK.IMAGE, [writeStruct(header, stamp), pixels], stamp);
}

export function writePcDictionary(pictures: Pick<Picture, 'name' | 'levels' | 'sampler'>[]): Bytes {
  const body = new Writer().u16(pictures.length, 1);
  for (const { name, levels, sampler = DEFAULT_SAMPLER } of pictures) {
    body.u32(levels.length).bytes(...levels.map((level) => writeImage(level)), writeTexture({ name, sampler }));
  }
  return writeChunk(CHUNK.PITEXDICTIONARY, [body]);
}
