import type { Bytes } from '../../../core/assets/address';
import { bytesOf } from '../../../core/formats/binary/writer';
import { encodeIma } from '../../../core/formats/codecs/ima-encoder';
import { writeSoundStream } from '../../../core/formats/renderware/sound/stream';
import { writeWaveDictionary } from '../../../core/formats/renderware/sound/wave-dictionary';
import { hash, range } from './noise';

const RATE = 22_050;
const SPEECH = { rate: RATE, channels: 1, codec: 'xbox-adpcm' } as const;
const PENTATONIC = [0, 2, 4, 7, 9, 12];

const tone = (hertz: number, time: number): number => Math.sin(2 * Math.PI * hertz * time);
const pitch = (base: number, semitones: number): number => base * 2 ** (semitones / 12);

function record(seconds: number, levelAt: (time: number) => number): Int16Array<ArrayBuffer> {
  return new Int16Array(Math.round(seconds * RATE)).map((_, frame) => levelAt(frame / RATE) * 16_000);
}

/** Cartoon chatter, with one hummed note for each syllable. */
function chatter(voice: number, seed: number): Int16Array {
  const syllables = 4 + Math.floor(hash(seed) * 5);
  return record(syllables / 6, (time) => {
    const syllable = Math.floor(time * 6);
    const within = time * 6 - syllable;
    const hertz = pitch(voice, PENTATONIC[Math.floor(hash(seed, syllable) * 6)] + within);
    const loudness = Math.sin(Math.PI * within ** 0.5) * (0.5 + 0.5 * hash(syllable, seed));
    return loudness * Math.sin(2 * Math.PI * hertz * (within / 6) + 1.4 * tone(hertz * 2, within / 6) * (1 - within));
  });
}

export function voiceBank(character: string, code: string, voice: number, language: number): Bytes {
  const clips = range(6, (index) => ({
    name: `1_${1 + (index >> 1)}_1_${code}_${1 + (index & 1)}`,
    data: encodeIma(chatter(voice, language * 100 + index)),
  }));
  return writeSoundStream(character, SPEECH, clips);
}

export function music(): Bytes {
  const samples = record(12.8, (time) => {
    const [step, within] = [Math.floor(time * 5), time % 0.2];
    const root = [0, -3, -7, -5][(step >> 3) % 4];
    const melody = pitch(440, PENTATONIC[Math.floor(hash(step % 16, step >> 5) * 6)]);
    const bass = tone(pitch(110, root + (step % 2) * 12), within) * (1 - within * 5);
    return (
      0.5 * tone(melody, within) * Math.exp(-within * 16) +
      0.5 * bass +
      (step % 4 === 2 ? (hash(time * RATE) - 0.5) * Math.exp(-within * 30) : 0)
    );
  });
  return writeSoundStream('cdaudio', SPEECH, [{ name: 'Pebble Bay theme', data: encodeIma(samples) }]);
}

export function effects(): Bytes {
  const waves = {
    countdown: record(
      2.2,
      (time) => tone(time < 1.5 ? 440 : 880, time) * Math.exp(time < 1.5 ? (time % 0.5) * -12 : (1.5 - time) * 5),
    ),
    'engine revs': record(
      1.6,
      (time) => Math.sin(Math.PI * (time / 1.6)) * (((50 * time + 32 * time * time) % 1) - 0.5),
    ),
    'wave on the beach': record(
      2,
      (time) => Math.sin(Math.PI * (time / 2) ** 0.6) ** 2 * (hash((time * RATE) / 3) - 0.5) * 0.7,
    ),
  };
  return writeWaveDictionary(
    'permdict',
    { ...SPEECH, codec: 'pcm16' },
    Object.entries(waves).map(([name, samples]) => ({ name, data: bytesOf(samples) })),
  );
}
