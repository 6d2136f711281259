import { latin1 } from '../formats/binary/reader';

export const CUT_SOUND = 'It is cut short or damaged. Export it again from your sound editor, or copy it again.';

const [OGG_HEADER_SIZE, OGG_LAST_PAGE] = [27, 4];

/** Whether this is an Ogg file that stops before the end of its last page. A decoder plays such a file without a word. */
export function isCutOgg(bytes: Uint8Array): boolean {
  let [at, isEnded] = [0, true];
  while (latin1(bytes.subarray(at, at + 4)) === 'OggS') {
    const sizesAt = at + OGG_HEADER_SIZE;
    const count = bytes[sizesAt - 1] ?? 0;
    isEnded = (bytes[at + 5] & OGG_LAST_PAGE) !== 0;
    at = bytes.subarray(sizesAt, sizesAt + count).reduce((end, size) => end + size, sizesAt + count);
  }
  return !isEnded || at > bytes.length;
}

const ID3_HEADER_SIZE = 10;

/** Whether an MP3's first frame, which follows its ID3 tag, says how many frames there are. */
export function hasFrameCount(mp3: Uint8Array): boolean {
  const tagSize = ID3_HEADER_SIZE + mp3.subarray(6, ID3_HEADER_SIZE).reduce((size, byte) => size * 128 + byte, 0);
  const start = latin1(mp3.subarray(0, 3)) === 'ID3' ? tagSize : 0;
  return /Xing|Info/.test(latin1(mp3.subarray(start, start + 48)));
}
