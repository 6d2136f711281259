import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { open } from '../index';

test('bytes that do not match the checksum in their ZIP are not passed off as good', async () => {
  const zip = Buffer.from(zipSync({ 'bad.txt': Buffer.from('spoilt'), 'good.txt': Buffer.from('fine') }, { level: 0 }));
  zip[zip.indexOf('spoilt')] ^= 1;
  const opened = await open({ 'a.zip': zip });
  expect(String(Buffer.from(await opened.read('a.zip/good.txt')))).toBe('fine');
  await expect(opened.read('a.zip/bad.txt')).rejects.toThrow('checksum');
  expect((await opened.convert('a.zip')).problems).toEqual([
    { path: 'a.zip/bad.txt', level: 'error', message: expect.stringContaining('checksum') },
  ]);
});
