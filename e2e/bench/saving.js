import { basename } from 'node:path';
import { saveWith, select } from '../support/page.js';
import { named, spread } from './folder.js';
import { withFolder } from './in-page.js';
import { heading, medianTime, ms, print } from './measure.js';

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
  heading('A panel’s Save, to a finished download: a middling file, then the largest');
  await withFolder(run, async (page) => {
    for (const [pattern, name] of SAVES) {
      const figures = [];
      for (const { path } of spread(named(run.files, pattern), 3).slice(-2)) {
        await select(page, path);
        if (await page.locator('.selection-actions').getByText(name, { exact: true }).count())
          figures.push(`${basename(path)} ${ms(await medianTime(() => saveWith(page, name), 1))}`);
      }
      if (figures.length > 0) print(name, ...figures);
    }
  });
}
