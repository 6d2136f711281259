import { expect, test } from 'vitest';
import { packFaults, planPack, readManifest } from './pack-folder';

const manifestOf = (text) => readManifest(Buffer.from(text));

test.each(['NFC', 'NFD'])('an accent in piz.json or in a file name may be saved as %s', (form) => {
  const name = 'É.TXD'.normalize(form);
  const plan = planPack('A', [name], manifestOf(JSON.stringify({ files: [{ name, hash: 7 }] })));
  expect(plan.entries).toEqual([{ name: '\xc9.TXD', path: name, hash: 7, isListed: true }]);
  expect(packFaults(plan, 'Fully Loaded')).toEqual([]);
});

test('a name that is too long is refused even if piz.json lists it', () => {
  const name = 'A'.repeat(116);
  const plan = planPack('A', [name], manifestOf(JSON.stringify({ files: [{ name }] })));
  expect(packFaults(plan, 'Fully Loaded')).toEqual([expect.stringContaining('has 116 letters')]);
});

test('a piz.json that does not parse says so', () => {
  expect(() => manifestOf('{ "files": [], }')).toThrow(/^It is not valid JSON: /);
});
