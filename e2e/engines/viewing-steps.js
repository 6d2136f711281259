import { resolve } from 'node:path';
import { CAR, COMMON, isRed, SOUNDS, TRACK } from '../support/fixtures.js';
import { until } from './until.js';

const isGrass = ([red, green, blue]) => green > red + 30 && green > blue + 30;

export const viewingSteps = {
  async 'the sample opens, and Home draws its track and its car'({ user }) {
    await user.press('Try the sample');
    await user.seePixels('.card[href*="Bay.piz"]', isGrass);
    await user.seePixels('.card[href*="Pebble.piz"]', isRed);
  },

  async 'a picked folder opens'({ user, sample }) {
    await user.reload();
    await user.openFolder(sample);
    await user.see('[role=treeitem]', /TOASTART/);
  },

  async 'a texture, a car and a gallery are drawn'({ user }) {
    for (const path of [`${CAR}/PEBBLE.TXD`, `${CAR}/PEBBLE0.DFF`]) {
      await user.select(path);
      await user.seePixels('main .surface', isRed);
    }
    await user.select(`${CAR}?view=gallery`);
    await user.seePixels('.tile[data-kind=model]', isRed);
  },

  async 'a track is drawn, and lists its layers'({ user }) {
    await user.select(TRACK);
    await user.press('Animate');
    await user.seePixels('main .surface', isGrass);
    await user.see('main label', /Camera directions/);
  },

  async 'search finds a string, and opens its table'({ user }) {
    await user.press('Search');
    await user.see('[data-testid=search-status][data-complete=true]');
    await user.fill('Search everything', 'zuruck');
    await user.see('[role=option]', /Zurück/);
    await user.click('[role=option]');
    await user.see('[role=row][aria-selected=true]', /Zurück/);
    await user.select(`${COMMON}/Font36.piz/FRENCH.DAT`);
    await user.see('[role=grid]', /Départ/);
  },

  async 'the first click sounds (this needs an audio device)'({ user }) {
    await user.select(`${SOUNDS}/cdaudio.rws`);
    await user.click('[role=rowgroup] [role=row]');
    await until('the clip to play', () =>
      user.driver.evaluate(() => Number(document.querySelector('[aria-label=Position]')?.ariaValueNow) > 0.3),
    );
  },

  async 'a picked movie plays to its end'({ user }) {
    await user.driver.setFiles('[data-testid=open-files]', [resolve('e2e/fixtures/tiny.mpg')]);
    await user.see('[role=treeitem]', /tiny\.mpg/);
    await user.select('tiny.mpg');
    await user.seePixels('main .surface', isRed);
    await user.press('Play');
    await user.see('[aria-label^="Frame 19"]');
  },
};
