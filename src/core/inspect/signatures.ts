import type { Bytes, Step } from '../assets/address';
import { viewOf } from '../formats/binary/reader';
import { Writer } from '../formats/binary/writer';
import { inflate, isZlibHeader } from '../formats/codecs/inflate';
import { unpackInto } from '../formats/codecs/lzss';
import { PNG_SIGNATURE } from '../formats/common/png';
import { chainLength, unpackChain } from '../formats/playstation/lzss-archive';
import { isExactTimHeader, TIM_HEADER_SIZE, timLength } from '../formats/playstation/tim';
import { CHUNK_HEADER_SIZE, versionOf } from '../formats/renderware/chunk';
import { CHUNK } from '../formats/renderware/chunk-types';

export interface Hit {
  /** Ends its entry's name. */
  label: string;
  /** Where it starts, from the place tried. */
  shift?: number;
  length: number;
  size?: number;
  unpack?: Step;
}

const CHUNK_EXTENSIONS = new Map<number, string>([
  [CHUNK.CLUMP, 'dff'],
  [CHUNK.WORLD, 'bsp'],
  [CHUNK.TEXDICTIONARY, 'txd'],
  [CHUNK.PITEXDICTIONARY, 'txd'],
  [CHUNK.ANIMATION, 'anm'],
  [CHUNK.UVANIMDICT, 'uva'],
  [CHUNK.WAVEDICT, 'rws'],
  [CHUNK.STREAM, 'rws'],
]);
/** Palettes and pixels must each fit the console's megabyte of video memory. */
const LARGEST_TIM = (2 << 20) + 32;
const trial = new Uint8Array(LARGEST_TIM);

export function indexOfBytes(bytes: Uint8Array, wanted: Uint8Array, from = 0): number {
  for (let at = bytes.indexOf(wanted[0], from); at >= 0; at = bytes.indexOf(wanted[0], at + 1))
    if (wanted.every((byte, step) => bytes[at + step] === byte)) return at;
  return -1;
}

/** Tries unpacking from a flag byte that says a literal 0x10 comes first. */
function packedTim(window: Bytes, at: number): Hit | undefined {
  const bytes = window.subarray(at);
  if (!isExactTimHeader(trial.subarray(0, unpackInto(bytes, trial, 0, TIM_HEADER_SIZE).written))) return undefined;
  const blocks = at >= 8 ? chainLength(viewOf(window), at - 8) : undefined;
  if (blocks && blocks.found > 0 && blocks.found === blocks.promised) {
    const size = timLength(unpackChain(window.subarray(at - 8)));
    return size
      ? {
          label: 'in LZSS.tim',
          shift: -8,
          length: Math.min(blocks.found * 1024, bytes.length + 8),
          size,
          unpack: { kind: 'unpack', packing: 'chain' },
        }
      : undefined;
  }
  const size = timLength(trial.subarray(0, unpackInto(bytes, trial, 0, LARGEST_TIM).written));
  return size
    ? {
        label: 'in LZSS.tim',
        length: unpackInto(bytes, trial, 0, size).read,
        size,
        unpack: { kind: 'unpack', packing: 'lzss' },
      }
    : undefined;
}

function pngLength(bytes: Bytes): number | undefined {
  const view = viewOf(bytes);
  for (let at = 8; at + 12 <= bytes.length; at += 12 + view.getUint32(at))
    if (view.getUint32(at + 4) === 0x49454e44) return at + 12;
  return undefined;
}

/** A stream ends with the Adler checksum of what it unpacks to, which both confirms it and gives its length. */
function zlibStream(bytes: Bytes): Hit | undefined {
  const unpacked = inflate(bytes, 'zlib');
  let [low, high] = [1, 0];
  for (const byte of unpacked) high = (high + (low = (low + byte) % 65_521)) % 65_521;
  const end = indexOfBytes(
    bytes.subarray(0, unpacked.length * 1.01 + 64),
    new Writer().u8(high >> 8, high & 255, low >> 8, low & 255).finish(),
    2,
  );
  return end > 0 && unpacked.length >= 16
    ? { label: 'in zlib.bin', length: end + 4, size: unpacked.length, unpack: { kind: 'unpack', packing: 'zlib' } }
    : undefined;
}

/** What starts at `at`, if anything. `room` is what the whole file has left. Most trials that fail throw. */
export function hitAt(window: Bytes, view: DataView, at: number, room: number): Hit | undefined {
  const word = view.getUint32(at, true);
  const extension = word < 0x1000 ? CHUNK_EXTENSIONS.get(word) : undefined;
  if (extension && at + 24 <= window.length) {
    const [length, stamp] = [CHUNK_HEADER_SIZE + view.getUint32(at + 4, true), view.getUint32(at + 8, true)];
    const hasInside =
      view.getUint32(at + 20, true) === stamp ||
      view.getUint32(at + 12, true) === 0x100 ||
      view.getUint32(at + 20, true) === CHUNK.IMAGE;
    if (hasInside && length <= room && stamp > 0 && versionOf(stamp) >> 15 === 6)
      return { label: `chunk.${extension}`, length };
  }
  const length =
    word === 0x10
      ? timLength(window.subarray(at))
      : word === PNG_SIGNATURE
        ? pngLength(window.subarray(at))
        : undefined;
  if (length) return { label: word === 0x10 ? 'picture.tim' : 'picture.png', length };
  if ((word & 0xff01) === 0x1001) return packedTim(window, at);
  return window[at] === 0x78 && isZlibHeader(0x78, window[at + 1]) ? zlibStream(window.subarray(at)) : undefined;
}
