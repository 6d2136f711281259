// jpeg-js decodes the pixels. It is given only the segments that it needs, once their sizes have been checked.

import type { Bytes } from '../../assets/address';
import { checkPictureSize } from '../binary/limits';
import { latin1, type Reader } from '../binary/reader';
import { concat } from '../binary/writer';
import type { Format } from '../format';
import { isFrame, MARKER, readSegments, type Segment } from './jpeg-segments';
import { type Orientation, upright } from './orientation';
import { bigEndian, pictureFile, pictureFileFormat, type Raster } from './picture-file';

/** Baseline, extended and progressive. */
const HUFFMAN_FRAMES = [0xc0, 0xc1, 0xc2];
const DECODED_MARKERS = [MARKER.huffman, MARKER.quantisation, MARKER.restart, MARKER.scan, MARKER.adobe];
const DEPTHS: Partial<Record<number, string>> = { 1: '8-bit grey', 3: '24-bit RGB', 4: '32-bit CMYK' };
const ADVICE = 'Save it again as an ordinary JPEG, or as PNG.';
/** Enough for the largest picture that the limits let through. */
const DECODER_MEGABYTES = 2048;
const ORIENTATION_TAG = 0x112;

function readFrame({ marker, body }: Segment): { depth: string; pixels: number; channelIds: string } {
  if (!HUFFMAN_FRAMES.includes(marker)) throw body.unsupported(`a lossless or arithmetic-coded JPEG. ${ADVICE}`);
  const bits = body.u8('bits a sample');
  const [height, width] = ['height', 'width'].map((name) => body.traced(bigEndian(body.bytes(2, name))));
  const channels = body.list(body.u8('channel count'), () => body.bytes(3, 'channel'));
  checkPictureSize(width, height);
  const depth = DEPTHS[channels.length];
  if (bits !== 8 || !depth)
    throw body.unsupported(`a JPEG with ${channels.length} channels of ${bits} bits. ${ADVICE}`);
  if (channels.some(([, sampling]) => sampling >> 4 > 4 || (sampling & 15) > 4))
    throw body.damaged('a channel’s sampling factor is more than 4.');
  return { depth, pixels: width * height, channelIds: String.fromCharCode(...channels.map(([id]) => id)) };
}

const dataOf = (segments: Segment[], wanted: number, id: string): Bytes | undefined =>
  segments.find(({ marker, body }) => marker === wanted && latin1(body.data.subarray(0, id.length)) === id)?.body.data;

/** A camera stores a picture as its sensor saw it, and notes in the EXIF data which way is up. */
function orientationOf(segments: Segment[]): Orientation {
  const tiff = dataOf(segments, MARKER.exif, 'Exif\0\0')?.subarray(6) ?? new Uint8Array();
  const isLittleEndian = latin1(tiff.subarray(0, 2)) === 'II';
  const numberAt = (at: number, size: number): number => {
    const bytes = tiff.slice(at, at + size);
    return bigEndian(isLittleEndian ? bytes.reverse() : bytes);
  };
  const table = numberAt(4, 4);
  const entries = Array.from({ length: numberAt(table, 2) }, (_, index) => table + 2 + index * 12);
  const entry = entries.find((at) => numberAt(at, 2) === ORIENTATION_TAG);
  const value = entry === undefined ? 1 : numberAt(entry + 8, 2);
  return {
    isTransposed: [5, 6, 7, 8].includes(value),
    startsRight: [2, 3, 6, 7].includes(value),
    startsAtBottom: [3, 4, 7, 8].includes(value),
  };
}

async function readJpeg(reader: Reader): Promise<Raster> {
  const segments = readSegments(reader);
  const frame = segments.find(({ marker }) => isFrame(marker));
  if (!frame) throw reader.damaged('it has no frame header.');
  const { depth, pixels, channelIds } = readFrame(frame);
  // Each block of 8 × 8 pixels takes at least one bit, so a false size is caught before memory is spent on it.
  const scans = segments.filter(({ marker }) => marker === MARKER.scan);
  if (scans.reduce((sum, { bytes }) => sum + bytes.length, 0) * 8 * 64 < pixels)
    throw reader.damaged(`it has too few bytes for ${pixels} pixels.`);
  const needed = segments.filter((segment) => segment === frame || DECODED_MARKERS.includes(segment.marker));
  const adobeTransform = dataOf(segments, MARKER.adobe, 'Adobe')?.[11];
  const isYCbCr = adobeTransform === undefined ? channelIds !== 'RGB' : adobeTransform > 0;

  const { decode } = (await import('jpeg-js')).default;
  try {
    const { width, height, data } = decode(
      concat([Uint8Array.of(0xff, 0xd8), ...needed.map(({ bytes }) => bytes), Uint8Array.of(0xff, MARKER.end)]),
      { useTArray: true, colorTransform: isYCbCr, maxMemoryUsageInMB: DECODER_MEGABYTES },
    );
    const stored = { width, height, data: new Uint8Array(data) };
    return { depth, levels: [{ encoding: 'rgba', ...upright(stored, orientationOf(segments)) }] };
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    throw reader.damaged(`its coded pixels are cut short or wrong (${error.message}).`, scans[0].body.base);
  }
}

export const jpeg: Format = {
  id: 'jpeg',
  label: 'JPEG picture',
  ...pictureFileFormat('jpg', 'jpeg', 'jpe', 'jfif'),
  hasSignature: ({ word }) => (word(0) & 0xffffff) === 0xffd8ff,
  read: async (file) => [pictureFile(file.name, await readJpeg(await file.reader()))],
};
