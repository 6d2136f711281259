import { expect, test } from 'vitest';
import { readManifest } from './pack-folder';

test('piz.json may have a mark and other letter case', () => {
  const manifest = readManifest(
    Buffer.from('\uFEFF{\r\n"Files": [{ "NAME": "a", "Hash": "5" }], "tail": "CCCCCCCC" }'),
  );
  expect(manifest).toEqual({ version: 3, tail: 'cccccccc', files: [{ name: 'a', hash: 5 }] });
});
