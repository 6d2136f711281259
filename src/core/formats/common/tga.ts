import type { Bytes } from '../../assets/address';
import { type Level, levelByRows, type RowReader } from '../../assets/pictures';
import { checkPictureSize } from '../binary/limits';
import { latin1, type Reader } from '../binary/reader';
import { bytesOf } from '../binary/writer';
import { type ColourLayout, LAYOUTS } from '../codecs/colour-layouts';
import { wordsOf } from '../codecs/pixels';
import { type Format, whole } from '../format';
import { flipped, rowsIn, upright } from './orientation';
import { pictureFile, pictureFileFormat, type Raster } from './picture-file';
import { colourLevel, hasAnyAlpha } from './raster';

const [MAPPED, TRUE_COLOUR, GREY] = [1, 2, 3];
/** This flag is added to an image type if the pixels are run-length coded. */
const RUN_LENGTH = 8;
const DESCRIPTOR = { alphaBits: 15, startsRight: 0x10, startsAtTop: 0x20 };
const LONGEST_PACKET = 128;
const [FOOTER_SIZE, FOOTER_TEXT] = [26, 'TRUEVISION-XFILE.\0'];
/** Where the extension area says what the alpha bits hold. Values below 3 say that they are not alpha. */
const [ALPHA_TYPE_AT, TRUE_ALPHA] = [494, 3];

/** By bits a pixel: the layout without alpha, and the one with it. */
type Layouts = Partial<Record<number, ColourLayout[]>>;
const COLOURS: Layouts = {
  15: [LAYOUTS.rgb555],
  16: [LAYOUTS.rgb555, LAYOUTS.argb1555],
  24: [LAYOUTS.bgr],
  32: [LAYOUTS.bgrx, LAYOUTS.bgra],
};
const GREYS: Layouts = {
  8: [LAYOUTS.grey],
  16: [{ ...LAYOUTS.grey, bytes: 2 }, LAYOUTS.greyAlpha],
};

/** A packet may run on from one row into the next. */
function readPackets(reader: Reader, count: number, size: number): Bytes {
  const packets = reader.data.subarray(reader.position);
  const cut = () => reader.damaged('its run-length pixels end early.', reader.offset + packets.length);
  if (Math.ceil(count / LONGEST_PACKET) * (1 + size) > packets.length) throw cut();
  const pixels = new Uint8Array(count * size);
  let at = 0;
  for (let to = 0; to < pixels.length; ) {
    const header = packets[at++];
    const length = Math.min(((header & 127) + 1) * size, pixels.length - to);
    const stored = header & 128 ? size : length;
    if (at + stored > packets.length) throw cut();
    for (let byte = 0; byte < length; byte++) pixels[to++] = packets[at + (byte % stored)];
    at += stored;
  }
  reader.skip(at, 'run-length pixels');
  return pixels;
}

function deniesAlpha({ data }: Reader): boolean {
  if (data.length < FOOTER_SIZE || latin1(data.subarray(-FOOTER_TEXT.length)) !== FOOTER_TEXT) return false;
  const extension = new DataView(data.buffer, data.byteOffset).getUint32(data.length - FOOTER_SIZE, true);
  return extension > 0 && data[extension + ALPHA_TYPE_AT] < TRUE_ALPHA;
}

function readTga(reader: Reader): Raster {
  const idSize = reader.u8('id length');
  const hasMap = reader.u8('has a colour map') === 1;
  const type = reader.u8('type');
  const map = { first: reader.u16('first index'), count: reader.u16('map length'), bits: reader.u8('bits an entry') };
  reader.skip(4, 'place on the screen');
  const [width, height] = [reader.u16('width'), reader.u16('height')];
  const bits = reader.u8('bits a pixel');
  const descriptor = reader.u8('descriptor');
  reader.skip(idSize, 'id');
  checkPictureSize(width, height);

  const kind = type & ~RUN_LENGTH;
  const colourBits = kind === MAPPED ? map.bits : bits;
  const layouts = (kind === GREY ? GREYS : COLOURS)[colourBits];
  if (!layouts || (kind === MAPPED && !(hasMap && [8, 16].includes(bits))))
    throw reader.damaged(`TGA has no type ${type} with pixels of ${bits} bits and colours of ${colourBits}.`, 2);
  const entries = reader.bytes(hasMap ? map.count * Math.ceil(map.bits / 8) : 0, 'colour map');
  const [count, size] = [width * height, Math.ceil(bits / 8)];
  const stored = type & RUN_LENGTH ? readPackets(reader, count, size) : reader.copy(count * size, 'pixels');
  reader.skipRest('extension area and footer');

  const inOrder = rowsIn(stored, height);
  const downwards = descriptor & DESCRIPTOR.startsAtTop ? inOrder : flipped(inOrder, height);
  const sideways = { startsRight: (descriptor & DESCRIPTOR.startsRight) > 0, startsAtBottom: false };
  const readRows: RowReader = (top, rows) =>
    upright({ width, height: rows, data: downwards(top, rows) }, sideways).data;
  // Many programs write a whole byte of alpha without counting it in the descriptor. A single bit is often junk.
  const mayHaveAlpha =
    (colourBits === 32 || kind === GREY || (descriptor & DESCRIPTOR.alphaBits) > 0) && !deniesAlpha(reader);
  const coloursAs = (layout: ColourLayout): Level =>
    kind === MAPPED ? colourLevel(() => entries, layout, map.count, 1) : colourLevel(readRows, layout, width, height);
  const [opaque, withAlpha] = layouts;
  const layout = withAlpha && mayHaveAlpha && hasAnyAlpha(coloursAs(withAlpha)) ? withAlpha : opaque;
  if (kind !== MAPPED) return { depth: layout.label, levels: [coloursAs(layout)] };

  const palette = new Uint8Array((map.first + map.count) * 4);
  palette.set(coloursAs(layout).data, map.first * 4);
  const depth = `${bits}-bit indexed`;
  if (bits === 8)
    return {
      depth,
      levels: [levelByRows({ encoding: 'indexed', width, height, palette: palette.slice(0, 1024) }, readRows)],
    };
  const words = wordsOf(palette);
  const readColours: RowReader = (top, rows) => {
    const data = readRows(top, rows);
    return bytesOf(new Uint32Array(width * rows).map((_, at) => words[data[at * 2] | (data[at * 2 + 1] << 8)]));
  };
  return { depth, levels: [levelByRows({ encoding: 'rgba', width, height }, readColours)] };
}

export const tga: Format = {
  id: 'tga',
  label: 'TGA picture',
  ...pictureFileFormat('tga'),
  // A TGA begins with no signature, so its name has to vouch for it.
  hasSignature: ({ name, head }) =>
    tga.names.test(name) && head[1] <= 1 && [MAPPED, TRUE_COLOUR, GREY].includes(head[2] & ~RUN_LENGTH),
  read: whole((reader, name) => pictureFile(name, readTga(reader))),
};
