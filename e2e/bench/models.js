import { DffParser } from 'rw-parser';
import { bytesSource } from '../../src/core/formats/binary/source.ts';
import { readSource } from '../../src/testing/formats.js';
import { named, spread } from './folder.js';
import { clickToDrawn, withFolder } from './in-page.js';
import { heading, medianTime, ms, print, times } from './measure.js';

const RUNS = 500;

export const drawCalls = async (page) =>
  Number(await page.locator('.stage canvas').first().getAttribute('data-draw-calls'));

export async function models(run) {
  heading('DFF bytes to arrays that are ready to draw, on one thread');
  // rw-parser logs each chunk that it skips, which should not count against it.
  console.debug = () => undefined;
  const dffs = named(run.files, /\.dff$/i);
  for (const { path, source } of dffs.length > 10 ? spread(dffs, 5) : dffs) {
    const bytes = await source.read(0, source.size);
    const ours = await medianTime(() => readSource('a.dff', bytesSource(bytes)), RUNS);
    const theirs = await medianTime(
      () => new DffParser(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)).parse(),
      RUNS,
    ).catch(() => undefined);
    print(
      `${path.split('/').at(-1)}, ${bytes.length} bytes`,
      ms(ours),
      ...(theirs ? [`rw-parser ${ms(theirs)}`, times(theirs / ours)] : ['rw-parser cannot read it']),
    );
  }

  heading('Draw calls for a world');
  await withFolder(run, async (page) => {
    for (const world of spread(named(run.files, /\.bsp$/i), 3)) {
      const { mesh } = (await world.read()).assets[0].placements[0].model.nodes[0];
      await clickToDrawn(page, world.path);
      await page.getByLabel('Grid').uncheck();
      await page.waitForTimeout(300);
      print(
        world.path.split('/').slice(-2).join('/'),
        `${await drawCalls(page)} calls`,
        `${mesh.materials.length} materials`,
        `${mesh.sectors.length} sectors`,
      );
    }
  });
}
