// The headers of a 32-bit Windows program for x86 (PE32).
import type { FormatFile, Probe } from '../format';

const [MZ, PE, X86, PE32] = [0x5a4d, 0x4550, 0x14c, 0x10b];
const HEADER_POINTER = 0x3c;
const FILE_HEADER_SIZE = 24;
const SECTION_HEADER_SIZE = 40;
/** Windows XP loads no program with more. */
const MOST_SECTIONS = 96;
const CODE_FLAGS = 0x20000020;

export interface Section {
  name: string;
  /** Where it is once the program is loaded, as a debugger or a disassembler shows it. */
  address: number;
  offset: number;
  /** The bytes that the file has of it. */
  size: number;
  isCode: boolean;
}

export async function isPe32(probe: Probe): Promise<boolean> {
  const start = probe.word(HEADER_POINTER);
  if ((probe.word(0) & 0xffff) !== MZ || start < 0 || start >= probe.size) return false;
  const { word } = await probe.from(start, FILE_HEADER_SIZE + 4);
  return word(0) === PE && (word(4) & 0xffff) === X86 && (word(FILE_HEADER_SIZE) & 0xffff) === PE32;
}

export async function readSections(file: FormatFile): Promise<Section[]> {
  const stub = await file.reader(0, HEADER_POINTER + 4);
  stub.skip(HEADER_POINTER, 'DOS header');
  const header = await file.reader(stub.u32('offset of the PE header'), FILE_HEADER_SIZE + 32);
  header.name(4, 'signature');
  header.u16('machine');
  const count = header.u16('sections');
  if (count > MOST_SECTIONS) throw header.damaged(`a program cannot have ${count} sections.`, header.offset - 2);
  header.u32('time of linking');
  header.skip(8, 'symbol table');
  const optionalSize = header.u16('size of the optional header');
  header.u16('characteristics');
  header.skip(16, 'magic, linker version and sizes');
  header.u32('entry point');
  header.skip(8, 'bases of code and data');
  const imageBase = header.u32('image base');

  const table = await file.reader(header.base + FILE_HEADER_SIZE + optionalSize, count * SECTION_HEADER_SIZE);
  return table.list(count, (index) => {
    const row = table.section(SECTION_HEADER_SIZE, `section ${index}`);
    const name = row.name(8, 'name');
    const loadedSize = row.u32('size in memory');
    const address = imageBase + row.u32('address from the image base');
    const storedSize = row.u32('size in the file');
    const offset = row.u32('offset');
    row.skip(12, 'relocations and line numbers');
    const isCode = (row.u32('characteristics') & CODE_FLAGS) !== 0;
    // The size in the file is rounded up, and some linkers leave out the padding of the last section.
    const wanted = Math.min(storedSize, loadedSize || storedSize);
    const size = Math.max(0, Math.min(storedSize, file.source.size - offset));
    if (size < wanted) {
      const message = `it is cut short: section ${name} has ${size} of its ${wanted} bytes.`;
      file.warn({ kind: 'damaged', offset: row.base, message });
    }
    return { name, address, offset, size, isCode };
  });
}
