// Changes the clips of a sound stream or a wave dictionary. A part holds a WAV, which is encoded when it is applied.
import type { Bytes } from '../assets/address';
import { assetOf, type Contents, problemsOf } from '../assets/asset';
import { BoundedCache } from '../assets/bounded-cache';
import { safeName } from '../assets/names';
import { toProblem } from '../assets/problem';
import { CLIP, type Clip, numberedName } from '../assets/sounds';
import type { Loader } from '../compose/loader';
import type { EditedFile, Part, PartEditor } from '../compose/part-editor';
import { encodeWav } from '../exporters/wav';
import { checkLimit } from '../formats/binary/limits';
import { bytesSource, type Source } from '../formats/binary/source';
import { bytesOf, sameBytes } from '../formats/binary/writer';
import { crc32 } from '../formats/codecs/crc32';
import { isPcm } from '../formats/codecs/pcm';
import { decodeClip } from '../formats/decode-clip';
import { encodeLike, storedBytes } from '../formats/encode-clip';
import { dictionarySettings, type NewClips, putStreamClips, putWaves } from '../formats/renderware/sound/bank-edit';
import { waveDictionary } from '../formats/renderware/sound/wave-dictionary';
import { matchClipFiles } from './clip-files';
import { clipOfWav, LEAST_RATE, readWav, reducedTo, type Shape, samplesFor, toWav } from './sound';

const isDictionary = ({ format }: Contents): boolean => format?.id === waveDictionary.id;

async function hasSameSound(source: Source, clip: Clip, otherSource: Source, other: Clip): Promise<boolean> {
  if (clip.rate !== other.rate || clip.channels !== other.channels || clip.frames !== other.frames) return false;
  return sameBytes(bytesOf(await decodeClip(source, clip)), bytesOf(await decodeClip(otherSource, other)));
}

/** A stream or a dictionary whose clips are to be replaced. */
export class Bank {
  readonly clips: Clip[];
  private readonly indexes: Map<string, number>;

  constructor(
    private readonly name: string,
    readonly source: Source,
    private readonly contents: Contents,
    readonly loader: Loader,
  ) {
    this.clips = assetOf(contents, 'sounds')?.clips ?? [];
    this.indexes = new Map(this.clips.map((clip, index) => [numberedName(clip, index).toLowerCase(), index]));
  }

  /** The rate and channels that a new sound must have to play as it should in this clip's place. Throws if it can have none. */
  shapeFor(index: number): Shape {
    const [problem] = problemsOf(this.contents);
    if (problem)
      throw new Error(`Not all of ${this.name} can be read, so its clips cannot be replaced: ${problem.message}`);
    const { rate, channels } = this.clips[index];
    return { rate: isDictionary(this.contents) ? this.loader.game.waveRate : rate, channels };
  }

  /** Whether a WAV has exactly the samples of a clip, as an export that nobody has edited does. */
  async has(index: number, wav: Bytes): Promise<boolean> {
    return hasSameSound(this.source, this.clips[index], bytesSource(wav), await clipOfWav(wav, this.loader));
  }

  /** About how many bytes a WAV takes in this clip's place, from its header alone. ADPCM has 4 bits a sample. */
  async leastSize(index: number, wav: Bytes): Promise<number> {
    const [{ frames, rate }, shape] = [await clipOfWav(wav, this.loader), this.shapeFor(index)];
    return (
      (frames / Math.max(rate, LEAST_RATE)) * shape.rate * shape.channels * (isPcm(this.clips[index].codec) ? 2 : 0.5)
    );
  }

  async encode(index: number, wav: Bytes): Promise<Bytes> {
    return encodeLike(
      this.source,
      this.clips[index],
      samplesFor(this.shapeFor(index), await readWav(wav, this.loader)),
    );
  }

  /** Checks a part, which may come from a stranger's mod. */
  checked({ kind, name, content }: Part): { index: number; wav: Bytes } {
    const index = this.indexes.get(name.toLowerCase());
    if (kind !== CLIP || index === undefined) throw new Error(`${this.name} has no ${kind} ${name}.`);
    if (!content) throw new Error(`Its sound, ${name}.wav, is missing.`);
    return { index, wav: content };
  }
}

const banks = new WeakMap<EditedFile, Bank>();

function bankOf(file: EditedFile): Bank {
  const bank = banks.get(file) ?? new Bank(file.name, bytesSource(file.bytes), file.contents, file.loader);
  banks.set(file, bank);
  return bank;
}

/** Every edit applies all of a bank's parts again, so what was encoded is kept with the WAV that it was made from. */
const encoded = new BoundedCache<string, { wav: Bytes; data: Bytes }>(96 << 20);

async function encodedFor(bank: Bank, index: number, wav: Bytes): Promise<Bytes> {
  const { codec } = bank.clips[index];
  // PlayStation ADPCM takes its flags from the old clip, so the WAV alone does not decide its bytes.
  const old = codec === 'ps-adpcm' && [bank.clips[index], crc32(await storedBytes(bank.source, bank.clips[index]))];
  const key = JSON.stringify([crc32(wav), bank.shapeFor(index), codec, old]);
  const known = encoded.get(key);
  if (known && sameBytes(known.wav, wav)) return known.data;
  const data = await bank.encode(index, wav);
  return encoded.set(key, { wav, data }, wav.length + data.length).data;
}

/** All that must be alike for two banks to differ only in their sound. Run-time junk may differ. */
function outlineOf(file: EditedFile): string {
  const clips = bankOf(file).clips.map(({ name, codec, channels }) => [name, codec, channels]);
  return JSON.stringify([clips, isDictionary(file.contents) && dictionarySettings(file.bytes)]);
}

export const clipEditor: PartEditor = {
  async apply(file, parts, skip) {
    const bank = bankOf(file);
    const wanted: { part: Part; index: number; wav: Bytes; size: number }[] = [];
    for (const part of parts) {
      try {
        const { index, wav } = bank.checked(part);
        if (!(await bank.has(index, wav))) wanted.push({ part, index, wav, size: await bank.leastSize(index, wav) });
      } catch (error) {
        skip(part, toProblem(error).message);
      }
    }
    // Small WAVs of a low rate can grow to gigabytes, so their sum is checked before any is encoded.
    // One alone is checked when it is read, and is then skipped like any other faulty part.
    if (wanted.length > 1)
      checkLimit('bytes of a sound bank', Math.ceil(wanted.reduce((sum, { size }) => sum + size, 0)));

    const added: NewClips = new Map();
    for (const { part, index, wav } of wanted) {
      try {
        added.set(index, { data: await encodedFor(bank, index, wav), rate: bank.shapeFor(index).rate });
      } catch (error) {
        skip(part, toProblem(error).message);
      }
    }
    if (added.size === 0) return file.bytes;
    return (isDictionary(file.contents) ? putWaves : putStreamClips)(file.bytes, added);
  },

  async isUnchanged(file, part) {
    try {
      const { index, wav } = bankOf(file).checked(part);
      return await bankOf(file).has(index, wav);
    } catch {
      // A faulty part stays a change, so that `apply` says what is wrong with it.
      return false;
    }
  },

  async compare(before, after) {
    const isIntact = [before, after].every(({ contents }) => problemsOf(contents).length === 0);
    if (!isIntact || outlineOf(before) !== outlineOf(after)) return undefined;
    const [old, now] = [bankOf(before), bankOf(after)];
    const parts = new Map<number, Part>();
    for (const [index, clip] of now.clips.entries()) {
      const [was, is] = [await storedBytes(old.source, old.clips[index]), await storedBytes(now.source, clip)];
      if (clip.rate !== old.clips[index].rate || !sameBytes(was, is))
        parts.set(index, { kind: CLIP, name: numberedName(clip, index), content: await encodeWav(now.source, clip) });
    }
    // The parts stand for the file only if they give its very samples. Another rate, or a silenced clip, keeps it whole.
    try {
      const source = bytesSource(await clipEditor.apply(before, [...parts.values()], () => undefined));
      const made = new Bank(before.name, source, await before.loader.readSource(before.name, source), before.loader);
      for (const index of parts.keys())
        if (!(await hasSameSound(source, made.clips[index], now.source, now.clips[index]))) return undefined;
      return [...parts.values()];
    } catch {
      return undefined;
    }
  },

  async import(original, files, skip) {
    const bank = bankOf(original);
    const isWav = ({ suffix }: { suffix: string }): boolean => /^\/[^/]+\.wav$/i.test(suffix);
    for (const file of files)
      if (!isWav(file)) skip(file, `Only a WAV directly in the folder ${original.name} can replace a clip.`);
    const wavs = files.filter(isWav);
    const matches = matchClipFiles(
      wavs.map(({ suffix }) => suffix.slice(1)),
      original.name,
      bank.clips,
    );
    const parts: Part[] = [];
    for (const [at, match] of matches.entries()) {
      const { bytes } = wavs[at];
      try {
        if ('reason' in match) throw new Error(match.reason);
        if (await bank.has(match.index, bytes)) continue;
        const smaller = toWav(reducedTo(bank.shapeFor(match.index), await readWav(bytes, original.loader)));
        const content = smaller.length <= bytes.length ? smaller : bytes;
        parts.push({ kind: CLIP, name: numberedName(bank.clips[match.index], match.index), content });
      } catch (error) {
        skip(wavs[at], toProblem(error).message);
      }
    }
    return parts;
  },

  export: (_, parts) => ({
    files: parts.flatMap(({ name, content }) =>
      content ? { suffix: `/${safeName(`${name}.wav`)}`, bytes: content } : [],
    ),
    rest: [],
  }),
};
