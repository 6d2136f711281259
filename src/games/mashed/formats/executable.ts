// Finds the Lua functions that a program registers, without running or disassembling it.
import type { Bytes } from '../../../core/assets/address';
import { groupBy } from '../../../core/assets/group-by';
import { ProblemError } from '../../../core/assets/problem';
import { zip } from '../../../core/formats/archives/zip';
import { endsWithZip } from '../../../core/formats/archives/zip-library';
import { checkLimit } from '../../../core/formats/binary/limits';
import { nulEnded, viewOf } from '../../../core/formats/binary/reader';
import { isPe32, readSections, type Section } from '../../../core/formats/common/pe';
import type { Format, FormatFile } from '../../../core/formats/format';
import type { Executable, Registration } from '../assets/executable';
import { ENGINE_FUNCTIONS } from '../assets/script';

const [PUSH, CALL] = [0x68, 0xe8];
/** Each of the two instructions is one byte and a 32-bit operand. */
const INSTRUCTION_SIZE = 5;
const LONGEST_NAME = 64;
/** The games have about 70. With fewer than this, a name that is absent proves nothing. */
const FEWEST_TRUSTED = 20;
/** A program of the game's time is a few megabytes. One far larger is an installer, and is not worth searching. */
export const LARGEST_EXECUTABLE = 32 << 20;

type Loaded = Section & { bytes: Bytes };
type Hit = Registration & { routine: number };

const sectionAt = (sections: Loaded[], address: number): Loaded | undefined =>
  sections.find((section) => address >= section.address && address < section.address + section.size);

function identifierAt(sections: Loaded[], address: number): string | undefined {
  const section = sectionAt(sections, address);
  if (!section) return undefined;
  const start = address - section.address;
  const text = nulEnded(section.bytes, start, Math.min(section.size, start + LONGEST_NAME + 1));
  return text.length <= LONGEST_NAME && /^[A-Za-z_]\w{3,}$/.test(text) ? text : undefined;
}

/** Finds each `push function; push name; call routine`, and the engine's names that are pushed without the rest. */
function search(sections: Loaded[]): { hits: Hit[]; strayNames: Set<string> } {
  const [hits, strayNames] = [[] as Hit[], new Set<string>()];
  for (const { bytes, address: base } of sections.filter(({ isCode }) => isCode)) {
    const view = viewOf(bytes);
    const operand = (at: number): number => view.getUint32(at + 1, true);
    const last = bytes.length - 2 * INSTRUCTION_SIZE;
    for (let at = bytes.indexOf(PUSH); at >= 0 && at <= last; at = bytes.indexOf(PUSH, at + 1)) {
      const name = identifierAt(sections, operand(at));
      if (!name) continue;
      const [before, after] = [at - INSTRUCTION_SIZE, at + INSTRUCTION_SIZE];
      if (bytes[before] === PUSH && bytes[after] === CALL && sectionAt(sections, operand(before))?.isCode) {
        const routine = (base + after + INSTRUCTION_SIZE + operand(after)) >>> 0;
        checkLimit('table rows', hits.push({ name, address: operand(before), registeredAt: base + before, routine }));
      } else if (ENGINE_FUNCTIONS.has(name)) strayNames.add(name);
    }
  }
  return { hits, strayNames };
}

const knownCount = (hits: Hit[]): number =>
  new Set(hits.map(({ name }) => name).filter((name) => ENGINE_FUNCTIONS.has(name))).size;

function doubtAbout(known: number, isDamaged: boolean): string | undefined {
  if (isDamaged) return 'This program is damaged, so some of its functions may be lost.';
  if (known >= FEWEST_TRUSTED) return undefined;
  const found = known === 0 ? 'None' : `Only ${known}`;
  return `${found} of Mashed’s Lua functions can be found in this program, and the game has about 70. Either it is another program, or it is packed or copy-protected, which hides its code until it runs.`;
}

async function readExecutable(file: FormatFile): Promise<Executable[]> {
  let isDamaged = false;
  const headers = await readSections({ ...file, warn: (problem) => ((isDamaged = true), file.warn(problem)) });
  // Packers let sections overlap a little. If all of them did, the same bytes would be searched up to 96 times.
  if (headers.reduce((sum, { size }) => sum + size, 0) > 2 * file.source.size)
    throw new ProblemError({ kind: 'damaged', message: 'its sections lie on top of one another.' });
  const sections: Loaded[] = [];
  for (const section of headers)
    sections.push({ ...section, bytes: await file.source.read(section.offset, section.size) });

  const { hits, strayNames } = search(sections);
  // Any program may pass a function and a name to some routine. Only one that is given the engine's names is for Lua.
  const [registered = []] = [...groupBy(hits, ({ routine }) => routine).values()]
    .filter((group) => knownCount(group) > 0)
    .sort((a, b) => b.length - a.length);
  return [
    {
      kind: 'executable',
      registrar: registered.at(0)?.routine,
      functions: registered.map(({ routine: _routine, ...registration }) => registration),
      unclearNames: [...strayNames].filter((name) => !registered.some((hit) => hit.name === name)),
      doubt: doubtAbout(knownCount(registered), isDamaged),
    },
  ];
}

/** A self-extractor, and a program of any other sort, is left to the core's `program`. */
export const executable: Format = {
  id: 'pe',
  label: 'Windows program',
  kind: 'unknown',
  names: /$^/,
  gapName: 'code and data',
  hasDistantSignature: async (probe) =>
    probe.size <= LARGEST_EXECUTABLE &&
    !zip.names.test(probe.name) &&
    (await isPe32(probe)) &&
    !(await endsWithZip(probe.source)),
  read: readExecutable,
};
