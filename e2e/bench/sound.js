import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { wavHeader } from '../../src/exporters/wav.ts';
import { decodeIma, encodeIma } from '../../src/formats/codecs/ima-adpcm.ts';
import { decodeClip } from '../../src/formats/decode-clip.ts';
import { named } from './folder.js';
import { clickToDrawn, withFolder } from './in-page.js';
import { heading, median, ms, print, quickest, times } from './measure.js';

const SAMPLES = 40_000_000;

/** ffmpeg's own clock, which leaves out its start-up, or undefined if it is not installed. */
export function ffmpegTime(...options) {
  const runs = [0, 1, 2].map(
    () =>
      spawnSync('ffmpeg', ['-benchmark', '-threads', '1', ...options, '-f', 'null', '-'], { encoding: 'utf8' }).stderr,
  );
  return Math.min(...runs.map((log) => /rtime=([\d.]+)/.exec(log)?.[1] * 1000)) || undefined;
}

const clickToSound = (page) =>
  page.evaluate(async () => {
    const start = performance.now();
    const started = new Promise((done) => (window.onSound = done));
    document.querySelector('main [role=rowgroup] [role=row]').click();
    const delay = await started;
    return performance.now() - start + delay * 1000;
  });

async function adpcm(run, bank) {
  const [clip] = (await bank.read()).assets[0].clips;
  const speech = await decodeClip(bank.source, clip);
  const samples = new Int16Array(SAMPLES).map((_, at) => speech[at % speech.length]);
  const blocks = encodeIma(samples);
  const ours = await quickest(() => decodeIma(blocks, 1, samples));
  const [plain, packed] = ['plain.wav', 'packed.wav'].map((name) => join(run.scratch, name));
  writeFileSync(
    plain,
    Buffer.concat([wavHeader(samples.byteLength, { rate: 44_100, channels: 1 }), Buffer.from(samples.buffer)]),
  );
  spawnSync('ffmpeg', ['-i', plain, '-c:a', 'adpcm_ima_wav', '-block_size', '8192', packed]);
  const theirs = ffmpegTime('-i', packed);
  const rate = (time) => `${(SAMPLES / time / 1000).toFixed(0)} M samples/s`;
  print(
    'Xbox ADPCM, one thread',
    rate(ours),
    ...(theirs ? [`ffmpeg adpcm_ima_wav ${rate(theirs)}`, times(theirs / ours)] : []),
  );
}

export async function sound(run) {
  heading('Sound');
  const [line, music] = [/\/red\.rws$/i, /cdaudio\.rws$/i].map((pattern) => named(run.files, pattern)[0]);
  await withFolder(run, async (page) => {
    await page.evaluate(() => {
      const { prototype } = AudioBufferSourceNode;
      prototype.start = new Proxy(Reflect.get(prototype, 'start'), {
        apply: (start, node, [time]) => [window.onSound(time - node.context.currentTime), start.call(node, time)],
      });
    });
    for (const [label, file] of Object.entries({ 'a line': line, 'the music': music }).filter(([, found]) => found)) {
      await clickToDrawn(page, file.path);
      const figures = [];
      for (let turn = 0; turn < 5; turn++) figures.push(await page.waitForTimeout(300).then(() => clickToSound(page)));
      print(`click to scheduled sound, ${label}`, `first ${ms(figures[0])}`, `median ${ms(median(figures))}`);
    }
  });
  if (line) await adpcm(run, line);
}
