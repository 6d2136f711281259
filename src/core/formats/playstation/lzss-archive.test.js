import { expect, test } from 'vitest';
import { hash } from '../../../games/mashed/sample/noise';
import { read } from '../../../testing/formats';
import { concat, Writer } from '../binary/writer';
import { writeLzssTable } from './lzss-archive';

/** Each block unpacks to `abc`. An odd number of them is padded to a sector. */
function chain(blocks) {
  const writer = new Writer();
  for (let left = blocks; left > 0; left--) writer.u32(left).u16(12, 3).u8(7).name('abc').padTo(1024);
  return writer.padTo(2048).finish();
}

const noise = (size) => new Uint8Array(size).map((_, at) => hash(at, size) * 256);
const table = writeLzssTable([noise(1500), noise(1600)]);
// In blocks of 1,024 bytes: 0 and padding; 2-3; 4-6 and padding; the table in 8-11; 12 and padding.
const ARCHIVE = concat([chain(1), chain(2), chain(3), table, chain(1)]);
const sizesOf = ({ assets }) => assets[0].members.filter(({ name }) => /^\d/.test(name)).map(({ size }) => size);

test('padding is no fault, and a table may end the file without it', async () => {
  const whole = await read('a.npk', ARCHIVE);
  expect([whole.warnings, sizesOf(whole)]).toEqual([[], [3, 6, 9, 1500, 1600, 3]]);
  const { offset, steps } = (await read('a.lpk', table)).assets[0].members[1];
  expect((await read('a.lpk', table.subarray(0, offset + steps[0].size))).warnings).toEqual([]);
});

test.each([0, 2, 3, 4, 5, 6, 8, 9, 10, 12])(
  'zeros over block %i are reported, and other members stay',
  async (block) => {
    const contents = await read('a.npk', ARCHIVE.slice().fill(0, block * 1024, (block + 1) * 1024));
    expect(contents.warnings.map(({ kind }) => kind)).toContain('damaged');
    expect(sizesOf(contents).at(block === 12 ? 0 : -1)).toBe(3);
    expect(sizesOf(contents).length).toBeGreaterThanOrEqual(block === 8 ? 4 : 5);
  },
);

test('a cut is reported wherever it falls inside a block', async () => {
  for (let size = 100; size < ARCHIVE.length; size += 245) {
    const { warnings } = await read('a.ffd', ARCHIVE.subarray(0, size));
    expect(warnings.length, `cut at ${size}`).toBeGreaterThan(0);
  }
});

test('data of unknown kind is listed, with a warning', async () => {
  const { assets, warnings } = await read('a.npk', concat([chain(2), new Uint8Array(2048).fill(0xff)]));
  expect(assets[0].members.at(-1)).toMatchObject({ name: 'unknown at 0x800.bin', size: 2048 });
  expect(warnings).toMatchObject([{ offset: 0x800, message: expect.stringContaining('neither a chain nor a table') }]);
});
