import { dirname } from 'node:path/posix';
import { select } from '../support/page.js';
import { clickFigures, clickToDrawn } from './clicks.js';
import { named, spread } from './folder.js';
import { withFolder } from './in-page.js';
import { heading, print } from './measure.js';

export async function tracks(run) {
  heading('From a click until a whole track is on screen, over five tracks that have not been opened before');
  await withFolder(run, async (page) => {
    const clicks = [];
    for (const { path } of spread(named(run.files, /\/course\.lua$/i), 6)) {
      // Without a graphics card, the last track's animation would hold up the click.
      await select(page, '');
      clicks.push(await clickToDrawn(page, dirname(path)));
    }
    // The first one also starts the 3D view, which is timed with the opening.
    if (clicks.length > 0) print('track', ...clickFigures(clicks.length > 1 ? clicks.slice(1) : clicks));
  });
}
