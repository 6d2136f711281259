import { expect, test } from 'vitest';
import { userText } from './user-text';

test('UTF-8 is read with or without a byte-order mark', () => {
  for (const mark of ['', '\uFEFF']) expect(userText(Buffer.from(`${mark}é\uFFFD`), '')).toBe('é\uFFFD');
});

test.each([
  ['Latin-1', Buffer.from('café', 'latin1')],
  ['UTF-16', Buffer.from('cafe', 'utf16le')],
  ['a letter that lacks its last byte', Buffer.from('😀').subarray(0, 3)],
])('%s is refused', (_, bytes) => {
  expect(() => userText(bytes, 'Save it again.')).toThrow('It is not UTF-8. Save it again.');
});
