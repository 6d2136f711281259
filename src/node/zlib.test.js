import { inflateRawSync, inflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import * as portable from '../core/formats/codecs/zlib';
import * as native from './zlib';

test.each(Object.entries({ portable, native }))(
  'the %s zlib packs and sums by the standard',
  (_, { crc32, deflate }) => {
    const bytes = new TextEncoder().encode('123456789');
    expect(String(inflateSync(deflate(bytes, 'zlib', 4)))).toBe('123456789');
    expect(String(inflateRawSync(deflate(bytes, 'raw', 1)))).toBe('123456789');
    expect(crc32(new Uint8Array(new ArrayBuffer(0)), crc32(bytes))).toBe(0xcbf43926);
  },
);
