// Xbox ADPCM beside ffmpeg's IMA ADPCM, and the time that replacing a clip of a large bank takes.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { wavHeader } from '../../src/core/exporters/wav.ts';
import { bytesOf, concat } from '../../src/core/formats/binary/writer.ts';
import { decodeIma } from '../../src/core/formats/codecs/ima-adpcm.ts';
import { encodeIma } from '../../src/core/formats/codecs/ima-encoder.ts';
import { writeSoundStream } from '../../src/core/formats/renderware/sound/stream.ts';
import { clipEditor } from '../../src/core/importers/clip-editor.ts';
import { hash } from '../../src/games/mashed/sample/noise.ts';
import { editedFile } from '../../src/testing/editors.js';
import { beside, heading, print, timerOf, timesInTurns, withSpread } from './measure.js';
import { ffmpegCoding } from './programs.js';

const RATE = 44_100;
const TIMED_SAMPLES = 2 ** 25;
const WORDS =
  'Is that the best you can do? My grandmother drives faster than that, and she has sixty-six sheep to push.';

const wavOf = (samples, channels) =>
  concat([wavHeader(samples.byteLength, { rate: RATE, channels }), bytesOf(samples)]);
const ffmpeg = (input, ...options) =>
  spawnSync('ffmpeg', ['-i', '-', ...options, '-'], { input, maxBuffer: 1 << 30 }).stdout;

function decoded(file) {
  const bytes = file?.length && ffmpeg(file, '-ar', String(RATE), '-f', 's16le');
  return bytes?.length ? new Int16Array(Uint8Array.from(bytes).buffer) : undefined;
}

/** Plucked chords over a bass, a kick and a hi-hat, in stereo. It has never been through ADPCM, which would flatter us. */
const music = () =>
  new Int16Array(RATE * 16).map((_, at) => {
    const [time, side] = [(at >> 1) / RATE, at & 1];
    const [beat, within] = [Math.floor(time * 4), time % 0.25];
    const root = 110 * 2 ** ([0, -4, 3, -2][(beat >> 2) % 4] / 12);
    let level =
      Math.sin(Math.PI * root * time) +
      (beat % 2 ? 0 : Math.sin(40 * (1 - Math.exp(-within * 20))) * Math.exp(-within * 12));
    for (const [voice, ratio] of [2, 3, 4.76].entries())
      for (let harmonic = 1; harmonic < 10; harmonic++)
        level +=
          (Math.sin(2 * Math.PI * root * ratio * harmonic * time + voice * side) * Math.exp(-within * 4 * harmonic)) /
          harmonic /
          2;
    return (level + (hash(at) - hash(at - 2)) * 0.4 * Math.exp(-within * 50)) * 6000;
  });

function signalToNoise(samples, heard) {
  let [signal, noise] = [0, 0];
  for (const [at, sample] of samples.entries())
    [signal, noise] = [signal + sample ** 2, noise + (sample - heard[at]) ** 2];
  return `${(10 * Math.log10(signal / noise)).toFixed(2)} dB`;
}

async function besideFfmpeg(run, label, samples, channels) {
  const heard = new Int16Array(samples.length + 64 * channels);
  decodeIma(encodeIma(samples, channels), channels, heard);
  const theirs = decoded(ffmpeg(wavOf(samples, channels), '-c:a', 'adpcm_ima_wav', '-f', 'wav'));
  print(
    `signal to noise, ${label}`,
    signalToNoise(samples, heard),
    theirs ? `ffmpeg adpcm_ima_wav ${signalToNoise(samples, theirs)}` : '',
  );

  const long = new Int16Array(TIMED_SAMPLES).map((_, at) => samples[at % samples.length]);
  const path = join(run.scratch, 'long.wav');
  writeFileSync(path, wavOf(long, channels));
  const [ours, peer] = await timesInTurns([
    timerOf(() => encodeIma(long, channels)),
    ffmpegCoding(path, 'adpcm_ima_wav'),
  ]);
  print(
    `encoding ${Math.round(TIMED_SAMPLES / 1e6)} M samples of ${label}, one thread`,
    withSpread(ours),
    ...beside('ffmpeg', peer, ours),
  );
}

async function replacing(samples) {
  const clips = Array.from({ length: 12 }, (_, at) => ({ name: `track ${at}`, data: new Uint8Array(72 * 72_000) }));
  const bank = await editedFile(
    'bank.rws',
    writeSoundStream('bank', { rate: RATE, channels: 2, codec: 'xbox-adpcm' }, clips),
  );
  for (const seconds of [3, 180]) {
    const long = new Int16Array(seconds * RATE * 2).map((_, at) => samples[at % samples.length]);
    const replace = () => {
      // A sound that has been encoded once is remembered, so each round gets another.
      long[0]++;
      const part = { kind: 'clip', name: '005_track 5', content: wavOf(long, 2) };
      return timerOf(() => clipEditor.apply(bank, [part], (_, reason) => console.log(reason)))();
    };
    print(`a ${seconds} s clip into a 60 MB bank`, withSpread((await timesInTurns([replace]))[0]));
  }
}

export async function encoding(run) {
  heading('Encoding sound');
  const speech = decoded(spawnSync('espeak-ng', ['--stdout', WORDS], { maxBuffer: 1 << 26 }).stdout);
  if (speech) await besideFfmpeg(run, 'speech', speech, 1);
  else print('speech', 'needs espeak-ng and ffmpeg');
  const tune = music();
  await besideFfmpeg(run, 'music', tune, 2);
  await replacing(tune);
}
