import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { diskFiles } from './disk-files';
import { FolderWalk } from './walk';

test('a file is read by range until it changes or goes', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'disk-files-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'a');
  writeFileSync(path, 'ABC');
  const disk = new FolderWalk();
  disk.add(folder);
  const source = diskFiles.open(disk.files.get(path));
  expect([await source.read(1, 9), await source.read(9, 1)]).toStrictEqual([Uint8Array.of(66, 67), new Uint8Array(0)]);
  writeFileSync(path, 'ABCD');
  await expect(source.read(0, 1)).rejects.toThrow('Cannot be read: the file changed after it was opened.');
  rmSync(path);
  await expect(source.read(0, 1)).rejects.toThrow('Cannot be read: no such file or directory.');
});
