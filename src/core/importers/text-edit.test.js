import { expect, test } from 'vitest';
import { changeText } from './text-edit';

test('text keeps its mark, its mixed line ends and its encoding', () => {
  const change = (bytes, encoding, insert) => Buffer.from(changeText(bytes, encoding, [{ from: 4, to: 5, insert }]));
  expect(change(Buffer.from('\uFEFFa\r\nb\nc\rd'), 'utf-8', 'é\n').toString()).toBe('\uFEFFa\r\nb\né\r\n\rd');
  expect(change(Buffer.from('é\nb\nc', 'latin1'), 'windows-1252', 'ü').toString('latin1')).toBe('é\nb\nü');
  expect(() => change(Buffer.from('abcde'), 'windows-1252', 'Ж')).toThrow('Ж');
});
