import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { wavHeader } from '../../src/core/exporters/wav.ts';
import { decodeIma } from '../../src/core/formats/codecs/ima-adpcm.ts';
import { encodeIma } from '../../src/core/formats/codecs/ima-encoder.ts';
import { decodeClip } from '../../src/core/formats/decode-clip.ts';
import { clickToDrawn } from './clicks.js';
import { named } from './folder.js';
import { withFolder } from './in-page.js';
import { beside, heading, print, timerOf, timesInTurns, withSpread } from './measure.js';
import { ffmpegCoding } from './programs.js';

const SAMPLES = 40_000_000;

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
  const [ours, theirs] = await timesInTurns([
    timerOf(() => decodeIma(blocks, channels, samples)),
    ffmpegCoding(packed, 'pcm_s16le'),
  ]);
  print(
    `decoding ${SAMPLES / 1e6} M samples of ${label}, one thread`,
    withSpread(ours),
    ...beside('ffmpeg adpcm_ima_wav', theirs, ours),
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
      // The first click also opens the audio device, and is not counted.
      const figures = [];
      for (let turn = 0; turn < 6; turn++) figures.push(await page.waitForTimeout(300).then(() => clickToSound(page)));
      print(`click to scheduled sound, ${label}`, withSpread(figures.slice(1)));
    }
  });
  for (const [label, file] of banks) await adpcm(run, label, file);
}
