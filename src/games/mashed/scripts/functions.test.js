import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { concat } from '../../../core/formats/binary/writer';
import { checkFile } from '../../../core/inspect/check';
import { summariseFile } from '../../../core/inspect/summary';
import { convertInMemory } from '../../../testing/convert';
import { writeExecutable } from '../../../testing/executable';
import { readAsset } from '../../../testing/formats';
import { libraryOf } from '../../../testing/library';
import { ENGINE_FUNCTIONS } from '../assets/script';

const NAMES = [...new Set(['Lap_Line', 'Course_Name', ...ENGINE_FUNCTIONS.keys()])];
const OLDER = NAMES.filter((name) => name !== 'ClumpFade');
const FADE = 'Lap_Line(1)\nClumpFade(1, 2, 3, 4)';

async function flagged(contents, end = 'a.lua') {
  const { file, loader } = await libraryOf(contents);
  return (await checkFile(file(end), loader)).findings.map(({ message }) => message);
}

async function summaryOf(contents, end) {
  const { file, loader } = await libraryOf(contents);
  return summariseFile(file(end), loader);
}

test('the table has addresses, and the calls of this game’s scripts only', async () => {
  const { contents, facts } = await summaryOf(
    {
      'G/any name': writeExecutable(OLDER, { elsewhere: ['Window_Class'] }),
      'G/TOASTART/a.lua': 'local N = 2\nLap_Line(N) Lap_Line(-1) Lap_Line(unset) -- Lap_Line(4)',
      'G/TOASTART/b.lua': FADE,
      'G/Other/TOASTART/c.lua': 'Course_Name "x"',
      'H/TOASTART/c.lua': 'Course_Name "x"',
    },
    'any name',
  );
  expect(facts.Note).toMatch(/70 Lua functions through the routine at 0x401000.*2 open scripts/);
  expect(contents.luaFunctions.slice(0, 3).map(Object.values)).toEqual([
    ['ClumpFade', undefined, undefined, 1, 1, '(number, number, number, number)'],
    ['Lap_Line', '0x401010', '0x401100', 4, 2, '(number) ×3; (nil) ×1'],
    ['Course_Name', '0x401011', '0x40110F', 0, 0, undefined],
  ]);
});

test('a script is held to its own game’s executable', async () => {
  const games = {
    'Old/renamed.EXE': writeExecutable(OLDER),
    'Old/launch.exe': writeExecutable([]),
    'Old/TOASTART/a.lua': FADE,
    'New/MFL.exe': writeExecutable([...NAMES, 'Added_By_A_Patch']),
    'New/TOASTART/b.lua': `${FADE} Added_By_A_Patch()`,
    'Old/Bare/TOASTART/c.lua': FADE,
  };
  expect(await flagged(games)).toEqual(['Not supported on line 2: renamed.EXE has no function ClumpFade.']);
  expect([await flagged(games, 'b.lua'), await flagged(games, 'c.lua')]).toEqual([[], []]);
});

test('a misspelt function is flagged once, with or without a game folder', async () => {
  expect(await flagged({ 'MFL.exe': writeExecutable(NAMES), 'a.lua': 'lap_line(1)' })).toEqual([
    'Not supported on line 1: MFL.exe has no function lap_line. Letter case matters: it has Lap_Line.',
  ]);
});

test.each([
  ['no functions', writeExecutable([], { elsewhere: ['Window_Class'] }), /^None .* copy-protected/],
  ['few functions', writeExecutable(OLDER.slice(0, 5)), /Only 5 .* copy-protected/],
  ['its end cut off', writeExecutable(NAMES).subarray(0, 0x2300), /damaged/],
])('a program with %s flags nothing, and says why', async (_, program, reason) => {
  const game = { 'G/MFL.exe': program, 'G/TOASTART/a.lua': FADE };
  expect(await flagged(game)).toEqual([]);
  expect((await summaryOf(game, 'MFL.exe')).facts.Note).toMatch(reason);
});

test('a function that may be registered by other instructions is not flagged', async () => {
  const gameWith = (options) => ({ 'MFL.exe': writeExecutable(OLDER, options), 'a.lua': FADE });
  expect(await flagged(gameWith({ reordered: ['ClumpFade'] }))).toEqual([]);
  expect(await flagged(gameWith({ elsewhere: ['ClumpFade'] }))).toHaveLength(1);
});

test('the script that the game ships and never runs is not flagged', async () => {
  expect(await flagged({ 'G/TOASTART/PC/remap.lua': 'LuaRemapButton(1, 2, 4)' }, 'remap.lua')).toEqual([]);
});

test('an executable checks clean, and a converted export copies it', async () => {
  const { file, loader } = await libraryOf({ 'MFL.exe': writeExecutable(NAMES) });
  const exported = (only) => convertInMemory(file('.exe'), loader, { models: 'GLB', only });
  expect((await checkFile(file('.exe'), loader)).findings).toEqual([]);
  expect(await exported()).toEqual({ outputs: [], isCopied: true, problems: [] });
  expect((await exported(['tables', 'models'])).isCopied).toBe(false);
});

test('a Windows program that ends with a ZIP opens as that', async () => {
  const setup = concat([writeExecutable([]), zipSync({ 'a.txt': new Uint8Array(1) })]);
  expect((await readAsset('setup.exe', setup)).members.map(({ name }) => name)).toEqual(['a.txt']);
});

test('sections that all claim the same bytes are not searched', async () => {
  const [program, table] = [writeExecutable(NAMES), 0x40 + 24 + 224];
  program[0x46] = 20;
  for (let index = 2; index < 20; index++) program.copyWithin(table + index * 40, table, table + 40);
  expect(await flagged({ 'a.exe': program }, 'a.exe')).toEqual([expect.stringContaining('on top of one another')]);
});
