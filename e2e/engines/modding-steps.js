import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { encode } from 'fast-png';
import { unzipSync } from 'fflate';
import { CAR, isRed } from '../support/fixtures.js';

const GREEN = [0, 220, 0, 255];
const isGreen = ([red, green, blue]) => green > 120 && red < 40 && blue < 40;

async function seeCar(user, isPaint) {
  await user.select(`${CAR}/PEBBLE0.DFF`);
  await user.seePixels('main .surface', isPaint);
}

export const moddingSteps = {
  async 'a texture is replaced'({ user, scratch }) {
    const data = new Uint8Array(64 * 64 * 4).map((_, at) => GREEN[at % 4]);
    writeFileSync(join(scratch, 'paint.png'), encode({ width: 64, height: 64, data }));
    await seeCar(user, isRed);
    await user.pick('Replace Paint_Red', join(scratch, 'paint.png'));
    await user.press('Apply');
    await user.see('button', /Changes \(1\)/);
    await seeCar(user, isGreen);
  },

  async 'the change survives a reload'({ user, sample }) {
    await user.reload();
    await user.openFolder(sample);
    await user.see('button', /Changes \(1\)/);
    await seeCar(user, isGreen);
  },

  async 'it is saved as a mod, which is removed and loaded again'({ user, scratch }) {
    await user.press('Changes (1)');
    await user.press('Save as a mod…');
    await user.fill('Name', 'Green');
    const { name, bytes } = await user.saveWith('Save ZIP');
    assert.deepEqual(Object.keys(unzipSync(bytes)), ['mod.json', 'TOASTART/VEHICLES/Pebble/PEBBLE.TXD/Paint_Red.png']);
    writeFileSync(join(scratch, name), bytes);
    await user.press('Remove Green');
    await seeCar(user, isRed);
    await user.press('Changes');
    await user.pick('From a ZIP…', join(scratch, name));
    await user.see('button', /Changes \(1 mod\)/);
    await seeCar(user, isGreen);
  },

  async 'the install ZIP, unpacked over the game, installs the mod'({ user, sample }) {
    await user.select('?view=changes');
    await user.press('Save install ZIP');
    const files = unzipSync((await user.saveWith('Save ZIP')).bytes);
    assert('TOASTART/VEHICLES/Pebble.piz' in files);
    for (const [path, bytes] of Object.entries(files)) {
      mkdirSync(dirname(join(sample, path)), { recursive: true });
      writeFileSync(join(sample, path), bytes);
    }
    await user.reload();
    await user.openFolder(sample);
    await user.see('main', /Installed\./);
  },
};
