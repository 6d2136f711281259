import { expect, test } from 'vitest';
import { read } from '../../../testing/formats';
import { ENGINE_FUNCTIONS } from '../assets/script';

async function callsOf(text, encoding) {
  const { assets, warnings } = await read('a.lua', Buffer.from(text, encoding));
  return {
    calls: assets[1]?.calls.map(({ name, values, line }) => `${line} ${name} ${values.join('|')}`),
    warnings: warnings.map(({ line, message }) => `${line} ${message}`),
  };
}

test('the engine has 71 functions', () => expect(ENGINE_FUNCTIONS.size).toBe(71));

test('locals, undefined names, arithmetic and strings', async () => {
  const script = `local A, B = .5, 3; C = -B ^ 2 + 1\nSetup_Fog(A * (B + 1), C, misspelt, 1e2) -- Course_Id(9)\nCourse_Name "a -- b"\nMts_Filename(0, 'x' .. B .. ".mts")`;
  expect(await callsOf(script)).toEqual({
    calls: ['2 Setup_Fog 2|-8|0|100', '3 Course_Name a -- b', '4 Mts_Filename 0|x3.mts'],
    warnings: [],
  });
});

test.each(['\n', '\r\n', '\r'])(
  'a byte-order mark and the line end %j change nothing, and --[[ ends with its line',
  async (end) => {
    expect(await callsOf(['\uFEFF--[[ é', '', 'Course_Id(4)'].join(end))).toEqual({
      calls: ['3 Course_Id 4'],
      warnings: [],
    });
  },
);

test('what is not understood is skipped with its line, blocks included', async () => {
  const { calls, warnings } = await callsOf(
    'Course_Id(1\nLap_Line(2)\nif x then\n Lap_Line(3)\nend\ncourse_id(5)\nLap_Line(“6”)\nLap_Line(7)',
  );
  expect(calls).toEqual(['2 Lap_Line 2', '6 course_id 5', '8 Lap_Line 7']);
  expect(warnings.map((warning) => Number.parseInt(warning))).toEqual([1, 3, 6, 7]);
  expect(warnings[2]).toContain('it has Course_Id');
});

test('UTF-16 is named as the cause', async () => {
  expect((await callsOf('\uFEFFCourse_Id(1)', 'utf16le')).warnings[0]).toContain('UTF-16');
});

test('strings take escapes, a backslash before a line end, and nested brackets', async () => {
  expect(await callsOf('Course_Name("a\\"\\65\\\nb", [[c[[d]]\ne]], \'"\')\nLap_Line(1)')).toEqual({
    calls: ['1 Course_Name a"A\nb|c[[d]]\ne|"', '4 Lap_Line 1'],
    warnings: [],
  });
});

test.each([
  ['quotation marks', `x = "${'\\"'.repeat(1_000_000)}`, ['2 Lap_Line 1']],
  ['brackets', `x = ${'['.repeat(1_000_000)}`, []],
])('a string of %s that is not closed is read once, and is named as the cause', async (_, start, calls) => {
  expect(await callsOf(`${start}\nLap_Line(1)`)).toEqual({
    calls,
    warnings: [expect.stringMatching(/^1 .* a string that is not closed\.$/)],
  });
});

test.each(['a', '\\65'])('a 12 MB string of %s is cut to 4,096 letters', async (letter) => {
  const { calls, warnings } = await callsOf(`Course_Name("${letter.repeat(12e6 / letter.length)}")\nLap_Line(1)`);
  expect([calls[0].split(' ')[2].length, calls[1], warnings]).toEqual([4096, '2 Lap_Line 1', []]);
});

test('a broken list is not read again from each of its lines', async () => {
  const { calls, warnings } = await callsOf(`${'a,\n'.repeat(100_000)})\nLap_Line(1)`);
  expect([calls, warnings.length]).toEqual([['100002 Lap_Line 1'], 2]);
});

test('a message quotes only the start of a long name', async () => {
  expect((await callsOf(`${'a'.repeat(100_000)}()`)).warnings[0].length).toBeLessThan(100);
});

test('past a million tokens, the text still shows and the limit is named', async () => {
  const { assets, warnings } = await read('a.lua', Buffer.from(';'.repeat(1_000_001)));
  expect([assets[0].kind, warnings]).toMatchObject(['text', [{ kind: 'limit' }]]);
});
