import type { DecodedPng } from 'fast-png';
import type { Bytes } from '../../assets/address';
import type { Level } from '../../assets/pictures';
import { checkPictureSize } from '../binary/limits';
import { latin1, type Reader } from '../binary/reader';
import { unpackIndices } from '../codecs/colour-layouts';
import type { Format } from '../format';
import { decodeWith, pictureFile, type Raster } from './picture-file';

const bigEndian = (bytes: Bytes): number => new DataView(bytes.buffer, bytes.byteOffset).getUint32(0);

/** Names the chunks, and checks the size before the decoder allocates for it. */
function readChunks(reader: Reader): void {
  reader.skip(8, 'signature');
  for (let type = ''; type !== 'IEND'; ) {
    const size = bigEndian(reader.bytes(4, 'chunk length'));
    type = latin1(reader.bytes(4, 'chunk type'));
    const body = reader.section(size, type);
    if (type === 'IHDR') checkPictureSize(bigEndian(body.bytes(4, 'width')), bigEndian(body.bytes(4, 'height')));
    body.skipRest('data');
    reader.skip(4, 'checksum');
  }
}

/** One array element a sample, at any depth. */
function samplesOf({ width, height, depth, data }: DecodedPng): ArrayLike<number> {
  if (depth >= 8) return data;
  return unpackIndices(new Uint8Array(data), depth, width, height, Math.ceil((width * depth) / 8), 'high');
}

function toLevel(image: DecodedPng): Level {
  const { width, height, depth, channels, palette, transparency } = image;
  const samples = samplesOf(image);
  if (palette && channels === 1) {
    const colours = Uint8Array.from(
      palette.slice(0, 256).flatMap(([red, green, blue, alpha = 255]) => [red, green, blue, alpha]),
    );
    return { encoding: 'indexed', width, height, data: new Uint8Array(samples), palette: colours };
  }
  if (channels === 4 && depth === 8) return { encoding: 'rgba', width, height, data: new Uint8Array(samples) };
  const data = new Uint8Array(width * height * 4);
  const scale = 255 / (2 ** depth - 1);
  for (let to = 0, from = 0; to < data.length; to += 4, from += channels) {
    for (let channel = 0; channel < 3; channel++)
      data[to + channel] = samples[from + (channels < 3 ? 0 : channel)] * scale + 0.5;
    const isKeyed = transparency?.every((key, channel) => samples[from + channel] === key);
    data[to + 3] = channels % 2 === 0 ? samples[from + channels - 1] * scale + 0.5 : isKeyed ? 0 : 255;
  }
  return { encoding: 'rgba', width, height, data };
}

export const PNG_SIGNATURE = 0x474e5089;

export async function readPng(reader: Reader): Promise<Raster> {
  const { decode } = await import('fast-png');
  readChunks(reader);
  const image = decodeWith(() => decode(reader.data));
  const level = toLevel(image);
  const layout =
    level.encoding === 'indexed' ? 'indexed' : ['grey', 'grey and alpha', 'RGB', 'RGBA'][image.channels - 1];
  return { depth: `${image.depth * image.channels}-bit ${layout}`, levels: [level] };
}

export const png: Format = {
  id: 'png',
  label: 'PNG picture',
  kind: 'picture',
  names: /\.png$/i,
  hasSignature: ({ word }) => word(0) === PNG_SIGNATURE,
  read: async (file) => [pictureFile(file.name, await readPng(await file.reader()))],
};
