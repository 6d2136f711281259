import { deflateSync } from 'fflate';
import { expect, test } from 'vitest';
import { bytesSource } from './binary/source';
import { openAddress } from './open-address';

test('unpacking stops once it passes the size that a ZIP states', async () => {
  const files = { open: () => bytesSource(deflateSync(new Uint8Array(5000))) };
  const open = (size) => openAddress({ steps: [{ kind: 'unpack', packing: 'deflate', size }] }, files);
  expect([(await open(5000)).size, (await open(undefined)).size]).toEqual([5000, 5000]);
  await expect(open(4999)).rejects.toThrow('more than the 4999 bytes');
});
