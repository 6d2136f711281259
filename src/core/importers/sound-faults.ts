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
