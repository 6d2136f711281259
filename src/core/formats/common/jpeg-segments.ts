import type { Bytes } from '../../assets/address';
import { hex } from '../../assets/problem';
import type { Reader } from '../binary/reader';
import { bigEndian } from './picture-file';

export const MARKER = {
  huffman: 0xc4,
  end: 0xd9,
  scan: 0xda,
  quantisation: 0xdb,
  restart: 0xdd,
  exif: 0xe1,
  adobe: 0xee,
};

/** Each scan of a progressive picture passes over all its pixels. Encoders write about ten. */
const MOST_SCANS = 256;

const NAMES: Partial<Record<number, string>> = {
  [MARKER.huffman]: 'Huffman tables',
  [MARKER.scan]: 'scan header',
  [MARKER.quantisation]: 'quantisation tables',
  [MARKER.restart]: 'restart interval',
  254: 'comment',
};

export interface Segment {
  marker: number;
  /** The segment's bytes after its length field. */
  body: Reader;
  /** The whole segment, from its marker to the end of any coded pixels. */
  bytes: Bytes;
}

/** Of the sixteen markers from 0xC0, all but three begin a frame, each in a different coding. */
export const isFrame = (marker: number): boolean => marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker);

const nameOf = (marker: number): string =>
  NAMES[marker] ??
  (isFrame(marker) ? 'frame header' : marker >> 4 === 0xe ? `APP${marker & 15}` : `marker ${hex(marker)}`);

/** The distance to the next marker. A 0xFF is no marker if a zero, another 0xFF or a restart number follows it. */
function distanceToMarker({ data, position }: Reader): number {
  for (let at = data.indexOf(0xff, position); at >= 0; at = data.indexOf(0xff, at + 1)) {
    const next = data[at + 1];
    if (next > 0 && next < 0xff && next >> 3 !== 0xd0 >> 3) return at - position;
  }
  return data.length - position;
}

/** Stray bytes between segments are passed over, as libjpeg does. */
export function readSegments(reader: Reader): Segment[] {
  reader.skip(2, 'signature');
  const segments: Segment[] = [];
  let scans = 0;
  for (;;) {
    reader.skip(distanceToMarker(reader), 'padding');
    if (reader.remaining === 0) {
      reader.warn(reader.damaged('it has no end marker, so it may be cut short.').problem);
      return segments;
    }
    const start = reader.position;
    const [, marker] = reader.bytes(2, 'marker');
    if (marker === MARKER.end) break;
    if (marker === MARKER.scan && ++scans > MOST_SCANS) throw reader.damaged(`it has more than ${MOST_SCANS} scans.`);
    const body = reader.section(Math.max(0, bigEndian(reader.bytes(2, 'length')) - 2), nameOf(marker));
    if (!isFrame(marker)) body.skipRest('data');
    if (marker === MARKER.scan) reader.skip(distanceToMarker(reader), 'coded pixels');
    segments.push({ marker, body, bytes: reader.data.subarray(start, reader.position) });
  }
  // Cameras put previews here.
  reader.skipRest('data after the picture');
  return segments;
}
