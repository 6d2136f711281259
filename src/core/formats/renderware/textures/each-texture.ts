import type { Reader } from '../../binary/reader';

/** The searches are limited, because each may pass over the whole file. */
const MOST_SEARCHES = 16;

/**
 * Calls `read` for each of a dictionary's textures. A wrong size or count loses the place of the next, so after a failure
 * they are sought by `startsTexture`, which is asked about the bytes so far ahead of the reader.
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
    let searchFrom = start;
    if (body.attempt(`texture ${index + 1} of ${count}`, () => [read(index)])) {
      [lastStart, searchFrom] = [start, body.position];
      index++;
    } else {
      failed.add(start);
      // The texture before may have claimed this one's bytes.
      if (lastStart !== undefined) searchFrom = Math.min(start, search(lastStart) + 1);
    }
    if (failed.size === 0) continue;
    if (body.seek(search(searchFrom), 'a texture').remaining === 0 || failed.size > MOST_SEARCHES) return;
  }
}
