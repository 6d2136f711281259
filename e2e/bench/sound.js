import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { wavHeader } from '../../src/core/exporters/wav.ts';
import { decodeIma } from '../../src/core/formats/codecs/ima-adpcm.ts';
import { encodeIma } from '../../src/core/formats/codecs/ima-encoder.ts';
import { decodeClip } from '../../src/core/formats/decode-clip.ts';
import { named } from './folder.js';
import { clickToDrawn, withFolder } from './in-page.js';
import { heading, inTurns, median, medianTime, ms, print, times } from './measure.js';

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

async function adpcm(run, label, bank) {
  const [clip] = (await bank.read()).assets[0].clips;
  const { channels } = clip;
  const stored = await decodeClip(bank.source, clip);
  const samples = new Int16Array(SAMPLES).map((_, at) => stored[at % stored.length]);
  const blocks = encodeIma(samples, channels);
  const [plain, packed] = ['plain.wav', 'packed.wav'].map((name) => join(run.scratch, name));
  writeFileSync(
    plain,
    Buffer.concat([wavHeader(samples.byteLength, { rate: 44_100, channels }), Buffer.from(samples.buffer)]),
  );
  spawnSync('ffmpeg', ['-y', '-i', plain, '-c:a', 'adpcm_ima_wav', '-block_size', '8192', packed]);
  const [ours, theirs] = await inTurns(
    [() => medianTime(() => decodeIma(blocks, channels, samples), 3), () => ffmpegTime('-i', packed)],
    3,
  );
  const rate = (time) => `${(SAMPLES / time / 1000).toFixed(0)} M samples/s`;
  print(
    `Xbox ADPCM, one thread, ${label} (${channels === 1 ? 'mono' : 'stereo'})`,
    rate(ours),
    ...(theirs ? [`ffmpeg adpcm_ima_wav ${rate(theirs)}`, times(theirs / ours)] : []),
  );
}

export async function sound(run) {
  heading('Sound');
  const [line, music] = [/\/red\.rws$/i, /cdaudio\.rws$/i].map((pattern) => named(run.files, pattern)[0]);
  const banks = Object.entries({ 'a line': line, 'the music': music }).filter(([, found]) => found);
  await withFolder(run, async (page) => {
    await page.evaluate(() => {
      const { prototype } = AudioBufferSourceNode;
      prototype.start = new Proxy(Reflect.get(prototype, 'start'), {
        apply: (start, node, [time]) => [window.onSound(time - node.context.currentTime), start.call(node, time)],
      });
    });
    for (const [label, file] of banks) {
      await clickToDrawn(page, file.path);
      const figures = [];
      for (let turn = 0; turn < 5; turn++) figures.push(await page.waitForTimeout(300).then(() => clickToSound(page)));
      print(`click to scheduled sound, ${label}`, `first ${ms(figures[0])}`, `median ${ms(median(figures))}`);
    }
  });
  for (const [label, file] of banks) await adpcm(run, label, file);
}
