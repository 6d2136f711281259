import { expect, test } from 'vitest';
import { attachListing } from '../library/build-tree';
import { newEntry } from '../library/entry';
import { planExport } from './export-plan';

test('names from an archive cannot leave their folder or collide', () => {
  const names = ['..\\..\\EVIL.TXT', '/etc/passwd', 'C:X', 'NUL.TXT', 'a?', 'A*', 'PIZ.JSON', 'DIR', 'dir/b', 'dot.'];
  const entry = newEntry('Mod.piz', newEntry('', undefined, {}), { address: { origin: new Blob(), steps: [] } });
  const members = names.map((name, offset) => ({ name, offset, size: 0, steps: [] }));
  attachListing(entry, {
    archive: { members, repacking: { folder: 'Mod', manifestName: 'piz.json', manifest: '' } },
    kinds: [],
  });
  expect(
    planExport(entry, 'originals')
      .files.map(({ path }) => path)
      .sort(),
  ).toEqual(
    ['._/._/EVIL.TXT', 'etc/passwd', 'C_X', '_NUL.TXT', 'a_', 'A_ (2)', 'PIZ (2).JSON', 'DIR', 'dir (2)/b', 'dot_']
      .map((path) => `Mod/${path}`)
      .sort(),
  );
});

test('a scanned file is exported with its hits', () => {
  const entry = newEntry('a.xyz', newEntry('', undefined, {}), { address: { origin: new Blob(), steps: [] } });
  const members = [{ name: 'hit.tim', offset: 9, size: 1, steps: [{ kind: 'range', offset: 9, size: 1 }] }];
  attachListing(entry, { archive: { members, isScanned: true }, kinds: [] });
  expect(planExport(entry, 'originals').files.map(({ path, file }) => [path, file.address.steps.length])).toEqual([
    ['a.xyz/a.xyz', 0],
    ['a.xyz/hit.tim', 1],
  ]);
});
