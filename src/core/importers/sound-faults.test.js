import { expect, test } from 'vitest';
import { isCutOgg } from './sound-faults';

const page = (flags) => [...Buffer.from('OggS'), 0, flags, ...new Uint8Array(20), 2, 3, 1, 9, 9, 9, 9];

test('an Ogg file is cut unless all of its last page is there', () => {
  const whole = Uint8Array.from([...page(2), ...page(0), ...page(4)]);
  expect([99, 98, 72, 66, 40].map((size) => isCutOgg(whole.subarray(0, size)))).toEqual([
    false,
    true,
    true,
    true,
    true,
  ]);
  expect(isCutOgg(Buffer.from('fLaC'))).toBe(false);
});
