// A sound bank is a header and then samples. They are one file, or two: a VH and a VB, or two members of an NPK.
import type { Address } from '../../assets/address';
import { stemOf } from '../../assets/names';
import { hex, ProblemError } from '../../assets/problem';
import type { Sounds } from '../../assets/sounds';
import { checkLimit } from '../binary/limits';
import { type Reader, readerOf } from '../binary/reader';
import { readWhole, type Source } from '../binary/source';
import { PS_FRAME_SIZE, TERMINATOR } from '../codecs/ps-adpcm';
import type { Format, FormatFile, Probe } from '../format';
import { monoClip } from './vag';

/** "pBAV" */
const SIGNATURE = 0x56414270;
const MOST_PROGRAMS = 128;
const TONES_SIZE = 512;
const SIZE_SLOTS = 256;
const LARGEST_HEADER = 32 + MOST_PROGRAMS * (16 + TONES_SIZE) + SIZE_SLOTS * 2;
/** A bank is an instrument: how fast a sample plays depends on the note that the game asks for. */
const GUESSED_RATE = 22_050;
const END_FLAG = 1;
/** The members of an NPK have only numbers for names. */
const NUMBERED = /^(\d{3,})\.(?:vab|bin)$/i;

/** Reads the header, and gives the size of each sample. */
function readSizes(header: Reader): number[] {
  if (header.u32('signature') !== SIGNATURE) throw header.damaged('expected “pBAV”.', 0);
  header.u32('version');
  header.u32('bank id');
  header.u32('size of header and samples');
  header.skip(2, 'reserved');
  const programs = header.u16('programs');
  header.u16('tones');
  const samples = header.u16('samples');
  if (programs > MOST_PROGRAMS || samples >= SIZE_SLOTS)
    throw header.damaged(`a bank cannot have ${programs} programs and ${samples} samples.`, 18);
  header.skip(8, 'volume, pan and attributes');
  header.skip(MOST_PROGRAMS * 16, 'program table');
  header.skip(programs * TONES_SIZE, 'tone table');
  return Array.from(header.u16s(SIZE_SLOTS, 'sample sizes').subarray(1, 1 + samples), (units) => units * 8);
}

/** Samples of these sizes lie one after another from `start`, in the file being read unless `address` names another. */
function bankOf(file: FormatFile, sizes: number[], body: { source: Source; address?: Address }, start = 0): Sounds[] {
  let offset = start;
  const clips = sizes.map((size, index) => {
    // A bank's tones count its samples from 1.
    const name = `sample ${index + 1}`;
    const stored = Math.max(0, Math.min(size, body.source.size - offset));
    if (stored < size)
      file.warn({
        kind: 'damaged',
        item: name,
        message: `${name} is cut short: ${stored} of its ${size} bytes are there.`,
      });
    const clip = monoClip(name, GUESSED_RATE, offset, stored);
    offset += stored;
    return { ...clip, isRateGuessed: true, address: body.address };
  });
  return [{ kind: 'sounds', isBank: true, clips }];
}

/** The name of a bank's other half: the member `step` further on in an NPK, or else the same name with another extension. */
function partnerName(name: string, step: number, memberExtension: string, extension: string): string {
  const number = NUMBERED.exec(name)?.[1];
  return number
    ? `${String(Number(number) + step).padStart(3, '0')}.${memberExtension}`
    : `${stemOf(name)}.${extension}`;
}

async function readBank(file: FormatFile): Promise<Sounds[]> {
  const header = await file.reader(0, LARGEST_HEADER);
  const sizes = readSizes(header);
  const isHeaderOnly = /\.vh$/i.test(file.name) || header.remaining === 0;
  if (!isHeaderOnly || sizes.length === 0) return bankOf(file, sizes, file, header.position);

  const name = partnerName(file.name, 1, 'bin', 'VB');
  const { file: body, source } = await file.beside(name);
  if (source) return bankOf(file, sizes, { source, address: body.address });
  const message = `this is only a bank’s header. Its ${sizes.length} samples are in ${name}: open the two together.`;
  throw new ProblemError({ kind: 'missing', message });
}

/** Without a header, the samples are told apart by the flag in the last frame of each. */
function sizesByEndFlags(bytes: Uint8Array): number[] {
  const sizes: number[] = [];
  let start = 0;
  for (let end = PS_FRAME_SIZE; end <= bytes.length; end += PS_FRAME_SIZE) {
    // A sample that plays once is followed by a frame of silence that loops, which belongs to it.
    if ((bytes[end - PS_FRAME_SIZE + 1] & END_FLAG) === 0 || bytes[end + 1] === TERMINATOR) continue;
    checkLimit('archive entries', sizes.push(end - start));
    start = end;
  }
  return bytes.subarray(start).some(Boolean) ? [...sizes, bytes.length - start] : sizes;
}

async function readBody(file: FormatFile): Promise<Sounds[]> {
  const { file: header, source } = await file.beside(partnerName(file.name, -1, 'vab', 'VH'));
  const bytes = await source?.read(0, LARGEST_HEADER);
  try {
    const reader = bytes && readerOf(bytes);
    const sizes = reader && readSizes(reader);
    // The member before may be a whole bank, which has samples of its own.
    if (sizes && (reader.remaining === 0 || !NUMBERED.test(file.name))) return bankOf(file, sizes, file);
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    const { message, offset = 0 } = error.problem;
    file.warn({ kind: 'damaged', message: `its header ${header.name} is damaged at ${hex(offset)}: ${message}` });
  }
  return bankOf(file, sizesByEndFlags(await readWhole(file.source)), file);
}

/** Whether every frame in the head has a filter, a shift and flags that exist. */
const holdsFrames = ({ head }: Probe): boolean =>
  head.length >= PS_FRAME_SIZE &&
  head.every((byte, at) => [byte < 0x50 && (byte & 15) <= 12, byte <= 7][at % PS_FRAME_SIZE] ?? true);

/** With no name to go by, it must also start with the frame of zeros that Sony's tools write, and go on with sound. */
const isUnnamedBody = ({ head, size }: Probe): boolean =>
  size % PS_FRAME_SIZE === 0 &&
  !head.subarray(0, PS_FRAME_SIZE).some(Boolean) &&
  head.filter((byte, at) => at % PS_FRAME_SIZE === 0 && byte >= 0x10).length >= 8;

export const vab: Format = {
  id: 'vab',
  label: 'VAB sound bank',
  kind: 'sound',
  names: /\.(vab|vh)$/i,
  gapName: 'samples',
  hasSignature: ({ word }) => word(0) === SIGNATURE,
  read: readBank,
};

export const vabBody: Format = {
  id: 'vb',
  label: 'VAB samples',
  kind: 'sound',
  names: /\.vb$/i,
  // Visual Basic's source files have the same extension.
  hasGenericNames: true,
  hasWeakSignature: true,
  gapName: 'samples',
  hasSignature: (probe) =>
    (vabBody.names.test(probe.name) || (NUMBERED.test(probe.name) && isUnnamedBody(probe))) && holdsFrames(probe),
  read: readBody,
};
