import { expect, test } from 'vitest';
import { hasFrameCount, isCutOgg } from './sound-faults';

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

test('an MP3’s frame count is looked for after its tag, and not in it', () => {
  const mp3 = (frame) => Buffer.from(`ID3\x04\0\0\0\0\x01\0${'Info'.padEnd(128)}${frame.padStart(40)}`);
  expect([hasFrameCount(mp3('Xing')), hasFrameCount(mp3(''))]).toEqual([true, false]);
});
