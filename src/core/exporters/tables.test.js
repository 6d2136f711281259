import { expect, test } from 'vitest';
import { clipboardText, encodeCsv, encodeJson } from './tables';

const table = (...cells) => ({ name: 'T', columns: [{ name: 'A' }], rows: cells.map((cell) => [cell]) });
const text = (bytes) => Buffer.from(bytes).toString();

test('in a CSV a formula stays text, and a negative number stays a number', () => {
  expect(text(encodeCsv(table('=1+1', '-a', -1, 'é,"', '\b Go')))).toBe(
    `\uFEFFA\r\n'=1+1\r\n'-a\r\n-1\r\n"é,"""\r\n{icon 08} Go\r\n`,
  );
});

test('a CSV and the clipboard have the words that the screen has, and JSON the numbers', () => {
  const labelled = { ...table(0, 2, 7, null), columns: [{ name: 'A', labels: ['locked', 'open', 'won'] }] };
  expect(text(encodeCsv(labelled))).toBe('\uFEFFA\r\nlocked\r\nwon\r\n7\r\n\r\n');
  expect(clipboardText(labelled)).toBe('A\r\nlocked\r\nwon\r\n7\r\n');
  expect(JSON.parse(text(encodeJson([labelled]))).T.map(({ A }) => A)).toEqual([0, 2, 7, null]);
});

test('JSON keeps exact values', () => {
  const { T } = JSON.parse(text(encodeJson([table(Math.fround(0.1), 4_294_967_295, -0, Number.NaN, '\b\n')])));
  expect(T.map(({ A }) => A)).toEqual([0.1, 4_294_967_295, -0, 'NaN', '\b\n']);
});
