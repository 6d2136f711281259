import type { Reader } from '../../binary/reader';

/** Each search may pass over the whole file. */
const MOST_SEARCHES = 16;

/**
 * Calls `read` for each of a dictionary's textures. A wrong size or count loses the place of the next, so after a failure
 * that is sought by `startsTexture`, which is asked about the bytes so far ahead of the reader.
 */
export function readEachTexture(
  body: Reader,
  count: number,
  startsTexture: (ahead: number) => boolean,
  read: (index: number) => void,
): void {
  const failed = new Set<number>();
  const search = (from: number): number => {
    let ahead = from;
    body.seek(0, 'the dictionary');
    while (ahead < body.remaining && (!startsTexture(ahead) || failed.has(ahead))) ahead++;
    return Math.min(ahead, body.remaining);
  };
  let lastStart: number | undefined;
  for (let index = 0; index < count; ) {
    const start = body.position;
    if (body.attempt(`texture ${index + 1} of ${count}`, () => [read(index)])) {
      lastStart = start;
      index++;
      continue;
    }
    failed.add(start);
    // The one before may have claimed this one's bytes.
    const next = search(lastStart === undefined ? start : Math.min(start, search(lastStart) + 1));
    body.seek(next, 'a texture');
    if (body.remaining === 0 || failed.size > MOST_SEARCHES) return;
    if (next > start) index++;
  }
}
