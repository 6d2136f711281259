import type { Bytes } from '../../assets/address';
import { BadBitstream, Bits } from './bits';
import { END_OF_BLOCK, ESCAPE, INTRA_MATRIX, readCoefficientCode, readDcDifference, ZIGZAG } from './dct';
import { clearBlock, setCoefficient } from './inverse-dct';
import { Planes } from './planes';

const HEADER_MARK = 0x3800;
/** Some Final Fantasy VII movies put camera data before the header. */
const HEADER_PLACES = [0, 40];
/** Cr and Cb come first. */
const BLOCK_ORDER = [5, 4, 0, 1, 2, 3];
/** The first coefficient of a block whose pixels are all 128, which the console counts from. */
const MID_GREY = 1024;

/** Sets a block's coefficients, and gives the bits of their columns. */
function readCoefficients(bits: Bits, scale: number): number {
  let columns = 0;
  for (let index = 0, code = readCoefficientCode(bits); code !== END_OF_BLOCK; code = readCoefficientCode(bits)) {
    index += 1 + (code === ESCAPE ? bits.read(6) : code & 255);
    const level = code === ESCAPE ? bits.signed(10) : code >> 8;
    if (index > 63) throw new BadBitstream('a block has more than 64 coefficients');
    const place = ZIGZAG[index];
    columns |= setCoefficient(place, (level * INTRA_MATRIX[place] * scale) / 8);
  }
  return columns;
}

function decodeBlocks(frame: Bytes, planes: Planes): void {
  const view = new DataView(frame.buffer, frame.byteOffset, frame.length);
  const start = HEADER_PLACES.find((at) => at + 8 <= frame.length && view.getUint16(at + 2, true) === HEADER_MARK);
  if (start === undefined) throw new BadBitstream('it has no frame header');
  const [scale, version] = [view.getUint16(start + 4, true), view.getUint16(start + 6, true)];
  if (version < 1 || version > 3) throw new BadBitstream(`it is of version ${version}, which is not supported`);

  // The bits are stored in little-endian halfwords.
  const swapped = frame.slice(start + 8);
  for (let at = 0; at < swapped.length; at++) swapped[at] = frame[start + 8 + (at ^ 1)];
  const bits = new Bits(swapped);
  const predictors = [0, 0, 0];
  for (let column = 0; column < planes.stride / 16; column++) {
    for (let row = 0; row < planes.rows / 16; row++) {
      for (const number of BLOCK_ORDER) {
        const plane = Math.max(0, number - 3);
        predictors[plane] =
          version === 3 ? ((predictors[plane] + 4 * readDcDifference(bits, plane === 0)) << 22) >> 22 : bits.signed(10);
        setCoefficient(0, predictors[plane] * 2 + MID_GREY);
        planes.addBlock(column, row, number, readCoefficients(bits, scale), true);
      }
    }
  }
}

/** Decodes one STR frame. If it is damaged, what comes before the fault is kept. */
export function decodeMdec(frame: Bytes, width: number, height: number): Planes {
  const planes = new Planes(width, height, 'full');
  try {
    decodeBlocks(frame, planes);
  } catch (error) {
    if (!(error instanceof BadBitstream)) throw error;
    clearBlock();
    planes.fault = error.message;
  }
  return planes;
}
