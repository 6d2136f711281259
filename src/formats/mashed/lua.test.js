import { expect, test } from 'vitest';
import { ENGINE_FUNCTIONS } from '../../assets/script';
import { read } from '../testing';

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
