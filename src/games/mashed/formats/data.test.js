import { expect, test } from 'vitest';
import { cellLabels } from '../../../core/assets/tables';
import { Writer } from '../../../core/formats/binary/writer';
import { read, readAsset, withWord } from '../../../testing/formats';
import { toSample } from '../assets/bot-data';
import { ghostPath } from '../assets/ghost';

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

test('a setting that has words offers them in the order of its values', async () => {
  const [table] = (await readAsset('videocfg.bin', new Uint8Array(0x200))).tables;
  const wordsOf = (name) =>
    cellLabels(
      table,
      table.rows.findIndex(([first]) => first === name),
      1,
    );
  expect(['Full screen', 'Dynamic shadows', 'Width'].map(wordsOf)).toEqual([['off', 'on'], ['on', 'off'], undefined]);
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

const FLOAT_0_7 = 0x3f333333;
const saveWith = (size, state, words) =>
  Object.entries(words).reduce((file, [at, word]) => withWord(file, state + Number(at), word), new Uint8Array(size));
const named = ({ columns, rows }, row) => Object.fromEntries(columns.map(({ name }, at) => [name, rows[row][at]]));

test.each([
  [0x42334, 0x41790, 18, { 'Menu row': '3: Fort Gidlow', 'Gold cup': 2, 'Time trial 2': 1 }],
  [0x24fa0, 0x24a40, 12, { 'Menu row': '3: Timgidski', 'Gold cup': 2, 'Bronze cup': 1 }],
])('a save of %i bytes names its tracks and events', async (size, state, events, expected) => {
  const file = saveWith(size, state, { [(3 * events + 5) * 4]: 2, [(3 * events + 1) * 4]: 1 });
  expect(named((await readAsset('gamesave.bin', file)).tables[0], 3)).toMatchObject(expected);
});

test.each([
  [0x42334, 0x41790, { 0xaf8: 1, 0xb04: FLOAT_0_7, 0xb10: 2, 0xb34: 1, 0xb60: 1 << 24 }],
  [0x24fa0, 0x24a40, { 0x4bc: 1, 0x4c4: FLOAT_0_7, 0x4d0: 2, 0x4f4: 1, 0x51c: 1 << 24 }],
])('a save of %i bytes names its options', async (size, state, words) => {
  const rows = await tableIn('gamesave.bin', saveWith(size, state, words), 'Options');
  expect(rows.filter(([, value]) => value !== 0)).toEqual([
    ['Autosave', 1, 'on'],
    ['Music volume', Math.fround(0.7), ''],
    ['Insults', 2, 'manual'],
    ['Oz camera', 1, 'on'],
    ['Vibration 12', 1, 'on'],
  ]);
});

test('Fully Loaded keeps power-ups by course id, and Drive to Survive by menu row', async () => {
  const later = await tableIn('gamesave.bin', saveWith(0x42334, 0x41790, { [0x438 + 26 * 20]: 9 }), 'Power-ups');
  const earlier = await tableIn('gamesave.bin', saveWith(0x24fa0, 0x24a40, { [0x270 + 12 * 20]: 9 }), 'Power-ups');
  expect([later[26], earlier[12]]).toEqual([
    ['26: Hattan City', 9, 0, 0, 0, 0],
    ['12: Hattan City', 9, 0, 0, 0, 0],
  ]);
});

test.each([
  ['Drive to Survive', 0x10b, 412, 360, 10, 26, 'Hattan City', 6],
  ['Fully Loaded', 0x10b, 412, 360, 15, 1026, 'Hattan City, mirrored', 4],
  ['BEST266.REP', 0x10a, 432, 368, 8, 26, 'Hattan City', 7.5],
])('a ghost lap is read as %s has it', async (_, version, headerSize, countsAt, steps, track, name, rate) => {
  const file = new Writer()
    .u32(version, headerSize + 3 * 36, track)
    .f32(60)
    .u32(steps)
    .padTo(countsAt)
    .u32(1, 3, 2, 64_500, 50, 20_000, 40_000)
    .padTo(headerSize);
  for (const frame of [0, 1, 2]) file.f32(0, 0, 0, 1, 5 + frame, 6, 7).u32(0, 50 + frame * steps * 50);
  const { tables, plot } = await readAsset('laps.bin', file.finish());
  expect(named(tables[0], 0)).toMatchObject({ 'Track name': name, Time: '0:21.50', 'Split 2 ticks': 40_000 });
  expect(named(tables[1], 1)).toMatchObject({ X: 6, 'Rotation W': 1, Ticks: 50 + steps * 50 });
  expect([plot.ghosts[0].track, ghostPath(plot.ghosts[0]).times]).toEqual([26, [0, 1 / rate]]);
});

test('a point halfway between two danger samples takes the one further from zero', () => {
  expect([-0.125, 0.125, -0.1].map(toSample)).toEqual([495, 497, 496]);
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
