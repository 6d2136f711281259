import { select } from '../support/page.js';
import { named } from './folder.js';
import { timeSave, withFolder } from './in-page.js';
import { heading, print, timesInTurns, withSpread } from './measure.js';

const SAVES = [
  [/\.txd$/i, 'Save PNG'],
  [/\.(dff|bsp)$/i, 'Save GLB'],
  [/\.(dff|bsp)$/i, 'Save OBJ'],
  [/course\.lua$/i, 'Save GLB'],
  [/\.rws$/i, 'Save WAV'],
  [/\.dat$/i, 'Save CSV'],
  [/\.dat$/i, 'Save JSON'],
  [/\.(str|mpg)$/i, 'Save WebM'],
  [/\.piz$/i, 'Download'],
];

export async function saving(run) {
  heading('A panel’s Save of the largest such file, until the download is whole');
  await withFolder(run, async (page) => {
    for (const [pattern, name] of SAVES) {
      const [largest] = named(run.files, pattern).sort((a, b) => b.size - a.size);
      if (!largest) continue;
      await select(page, largest.path);
      if (!(await page.locator('.selection-actions').getByText(name, { exact: true }).count())) continue;
      const [times] = await timesInTurns([() => timeSave(page, name)]);
      print(`${name}: ${largest.path.split('/').slice(-2).join('/')}`, withSpread(times));
    }
  });
}
