import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changedLines, changedLinesIn } from './differences-lines.ts';

test('only the lines that differ are listed, with their numbers, whatever the line ends', () => {
  expect(changedLines('a\r\nb\r\nc\r\nd\r\n', 'new\na\nb\nC\nd\n')).toEqual([
    { oldStart: 1, newStart: 1, removed: [], added: ['new'] },
    { oldStart: 3, newStart: 4, removed: ['c'], added: ['C'] },
  ]);
  expect(changedLines('a\r\nb', 'a\nb')).toEqual([]);
});

test('the hunks turn the old text into the new', () => {
  const lines = fc.array(fc.constantFrom('a', 'b', 'c', ''), { minLength: 1 });
  const property = fc.property(lines, lines, (old, now) => {
    const patched = changedLines(old.join('\n'), now.join('\n')).reduceRight(
      (text, { oldStart, removed, added }) => text.toSpliced(oldStart - 1, removed.length, ...added),
      old,
    );
    expect(patched).toEqual(now);
  });
  fc.assert(property, { seed: 1 });
});

test('two long texts with nothing in common are one hunk', () => {
  const [old, now] = ['a', 'b'].map((start) => Array.from({ length: 50_000 }, (_, at) => start + at));
  expect(changedLines(old.join('\n'), now.join('\n'))).toEqual([
    { oldStart: 1, newStart: 1, removed: old, added: now },
  ]);
});

test('files are shown as UTF-8, and differ even where both are in another encoding', () => {
  const hunks = (encoding) => changedLinesIn(Buffer.from('a\né', encoding), Buffer.from('a\nè', encoding));
  expect(hunks('utf8')).toEqual([{ oldStart: 2, newStart: 2, removed: ['é'], added: ['è'] }]);
  expect(hunks('latin1')).toMatchObject([{ oldStart: 2, newStart: 2 }]);
});
