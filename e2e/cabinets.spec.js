import { unzipSync } from 'fflate';
import { writeCabinets } from '../src/core/formats/installshield/testing.js';
import { writePiz } from '../src/games/mashed/formats/piz.ts';
import { expect, test } from './support/fixtures.js';
import { exportZip, select } from './support/page.js';

test('an installer leads to its game’s Home, and is saved as an installed folder', async ({ page, open }) => {
  const piz = writePiz([{ name: 'A.TXT', bytes: Buffer.from('text') }]);
  const cabinets = writeCabinets([{ path: 'TOASTART/Common/A.piz', bytes: piz, isScrambled: true }], {
    volumeSize: 50,
  });
  await open(Object.fromEntries(Object.entries(cabinets).map(([name, bytes]) => [`Disc/Setup/${name}`, bytes])));
  await expect(page).toHaveURL(/#\/Disc\/Setup\/DATA1\.HDR$/);
  await select(page, 'Disc');
  const saved = await exportZip(page, 'Installed game');
  expect(saved.name).toBe('Mashed installed.zip');
  expect(unzipSync(saved.bytes)).toEqual({ 'Mashed/TOASTART/Common/A.piz': piz });
});
