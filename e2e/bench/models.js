import { DffParser } from 'rw-parser';
import { bytesSource } from '../../src/core/formats/binary/source.ts';
import { readSource } from '../../src/testing/formats.js';
import { clickToDrawn } from './clicks.js';
import { named, spread } from './folder.js';
import { withFolder } from './in-page.js';
import { beside, heading, print, timerOf, timesInTurns, withSpread } from './measure.js';

/** One pass is too short to time. */
const PASSES = 100;

const parseWithPeer = (bytes) => new DffParser(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)).parse();

function peerReads(bytes) {
  try {
    return parseWithPeer(bytes);
  } catch {
    return false;
  }
}

const drawCalls = async (page) => Number(await page.locator('.stage canvas').first().getAttribute('data-draw-calls'));

export async function models(run) {
  heading('DFF bytes to arrays that are ready to draw, on one thread');
  // rw-parser logs each chunk that it skips, which should not count against it.
  console.debug = () => undefined;
  const all = await Promise.all(named(run.files, /\.dff$/i).map(({ source }) => source.read(0, source.size)));
  const readable = all.filter(peerReads);
  const dffs = Array(PASSES).fill(readable).flat();
  const [ours, theirs] = await timesInTurns([
    timerOf(async () => {
      for (const bytes of dffs) await readSource('a.dff', bytesSource(bytes));
    }),
    timerOf(() => dffs.forEach(parseWithPeer)),
  ]);
  const label = `the ${readable.length} of ${all.length} that rw-parser can read, ${PASSES} times`;
  if (dffs.length > 0) print(label, withSpread(ours), ...beside('rw-parser', theirs, ours));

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
