import { expect, test } from 'vitest';
import { gathering } from './sink';

const later = () => new Promise((resolve) => setTimeout(resolve));

test('gathered bytes are not overwritten while a slow disk is still writing them', async () => {
  const sizes = [3_000_000, 3_000_000, 3_000_000, 9_000_000, 5, 3_000_000, 3_000_000];
  const parts = sizes.map((size, index) => Buffer.alloc(size, index + 1));
  const file = Buffer.alloc(Buffer.concat(parts).length);
  const sink = gathering({ write: (bytes, at) => later().then(() => file.set(bytes, at)), close() {} });
  let position = 0;
  for (const part of parts) {
    const borrowed = Buffer.from(part);
    await sink.write(borrowed, position);
    borrowed.fill(0);
    position += part.length;
  }
  await sink.close();
  expect(file.equals(Buffer.concat(parts))).toBe(true);
});

test('a failure of the last write is thrown by close', async () => {
  const sink = gathering({ write: () => later().then(() => Promise.reject(new Error('full'))), close() {} });
  await sink.write(new Uint8Array(2 << 20), 0);
  await expect(sink.close()).rejects.toThrow('full');
});
