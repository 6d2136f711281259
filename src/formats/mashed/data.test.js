import { expect, test } from 'vitest';
import { Writer } from '../binary/writer';
import { read, readAsset, withWord } from '../testing';

const tableIn = async (name, bytes, table) =>
  (await readAsset(name, bytes)).tables.find((candidate) => candidate.name === table).rows;

test('the default keyboard bindings get their key names', async () => {
  const file = new Writer()
    .u32(6)
    .name('Keyboard', 260)
    .u32(0x1f, 0x2d, 0x1e, 0x20, 0x1c, 1, 1, 0x1e, 0x2e, 0xcb, 0xcd, 0xc8, 0xd0, 2)
    .padTo(0x200);
  expect(
    (await tableIn('contcfg0.bin', file.finish(), 'Controls'))
      .slice(4)
      .map((row) => row[2])
      .join(' '),
  ).toBe('S X A D Enter Esc Esc A C Left Right Up Down');
});

test('a stored 1 turns shadows off, but filtering on', async () => {
  const rows = await tableIn('videocfg.bin', withWord(withWord(new Uint8Array(0x200), 0x1a0, 1), 0x1a4, 1), 'Settings');
  expect(rows.slice(-3, -1)).toEqual([
    ['Dynamic shadows', 1, 'off'],
    ['Trilinear filtering', 1, 'on'],
  ]);
});

test.each([
  [0x42334, 0x41790, 18, 0x870],
  [0x24fa0, 0x24a40, 12, 0x3a8],
])('a save of %i bytes has its own layout', async (size, state, events, secondsAt) => {
  const file = withWord(withWord(new Uint8Array(size), state + (events + 2) * 4, 2), state + secondsAt, 41);
  expect((await tableIn('gamesave.bin', file, 'Progress'))[1].slice(1, 5)).toEqual([0, 0, 2, 0]);
  expect((await tableIn('gamesave.bin', file, 'Best times'))[0][2]).toBe('0:41.00');
});

test('a save of another size is refused, with the sizes that exist', async () => {
  expect((await read('gamesave.bin', withWord(new Uint8Array(99), 0, 0xdeadbeef))).failure.message).toContain('151456');
});

test('strings follow their offsets past spare bytes', async () => {
  const file = new Writer().u32(8, 14).u16(1, 0xe9, 0xffff, 2, 8, 0x41).u8(13, 10).finish();
  expect(await tableIn('a.dat', file, 'Strings')).toEqual([
    [0, 'é'],
    [1, '\bA'],
  ]);
});

test.each([
  ['videocfg.bin', 0x1b0],
  ['contcfg1.bin', 0x150],
  ['snow.gsd', 29],
])('%s cut to %i bytes still shows what it holds', async (name, size) => {
  const { assets, warnings } = await read(name, new Uint8Array(size));
  expect([assets[0].tables[0].rows.length > 6, warnings.length]).toEqual([true, 1]);
});

test('a best time carries into the minutes', async () => {
  const times = 0x41790 + 0x7bc;
  const file = withWord(
    withWord(withWord(new Uint8Array(0x42334), times, 2), times + 180, 59),
    times + 360,
    0x3f7f3b64,
  );
  expect((await tableIn('gamesave.bin', file, 'Best times'))[0][2]).toBe('3:00.00');
});
