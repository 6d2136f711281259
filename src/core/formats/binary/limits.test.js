import { expect, test } from 'vitest';
import { writeGhosts } from '../../../games/mashed/formats/rep';
import { fromHex, read } from '../../../testing/formats';
import { groupsIn } from '../mpeg/groups';
import { isWithinLimit } from './limits';
import { readerOf } from './reader';

test('a list of more than a million things is past the limit, unless its count is false', () => {
  const listOf = (count, size) => {
    const reader = readerOf(new Uint8Array(size));
    return reader.list(count, () => reader.u8('thing'));
  };
  expect(listOf(1_000_000, 2_000_000)).toHaveLength(1_000_000);
  expect(() => listOf(1_000_001, 2_000_000)).toThrow('table rows: 1,000,001');
  expect(() => listOf(1_000_001, 9)).toThrow('bytes for thing');
});

test('the frames of all laps count as the rows of one table', async () => {
  const lapOf = (frames) => ({
    track: 26,
    framesPerSecond: 10,
    positions: new Float32Array(frames * 3),
    rotations: new Float32Array(frames * 4),
  });
  const { assets, warnings } = await read('a.rep', writeGhosts([lapOf(1), lapOf(1_000_000)]));
  expect([assets[0].tables[0].rows.length, warnings]).toMatchObject([1, [{ kind: 'limit' }]]);
});

test('all the slices of a picture count towards its size', async () => {
  async function* packets(megabytes) {
    yield { payload: fromHex('000001b3 01001013 ffffe018 000001b8 00080040 00000100 000ffff8') };
    for (let slice = 0; slice < megabytes; slice++) {
      const payload = new Uint8Array(1 << 20).fill(0xff);
      payload.set([0, 0, 1, 1]);
      yield { payload };
    }
  }
  expect((await groupsIn(packets(16)).next()).value.pictures[0].slices).toHaveLength(16);
  await expect(groupsIn(packets(17)).next()).rejects.toThrow('bytes of a coded picture');
});

test('the largest picture fits at four bytes a pixel, as a TGA and as the rows of the tallest PNG', () => {
  expect(isWithinLimit('picture pixels', 4096 * 16_384)).toBe(true);
  expect(isWithinLimit('bytes parsed at once', 18 + 4096 * 16_384 * 4 + 26)).toBe(true);
  expect(isWithinLimit('unpacked bytes', (1 + 4096 * 4) * 16_384)).toBe(true);
});
