// A Windows program that registers Lua functions, laid out by hand from docs/formats/executables.md.
import { Writer } from '../core/formats/binary/writer';

const [CODE, DATA, SECTION_SIZE] = [0x401000, 0x403000, 0x1000];

/**
 * Function i is at 0x401010 + i, and is registered at 0x401100 + 15 i through the routine at 0x401000.
 * `elsewhere` names go to another routine, and `reordered` ones have a further instruction before their call.
 */
export function writeExecutable(names, { elsewhere = [], reordered = [] } = {}) {
  const [code, data] = [new Writer().zeros(0x100), new Writer()];
  for (const [index, name] of [...names, ...elsewhere, ...reordered].entries()) {
    code.u8(0x68).u32(CODE + 0x10 + index);
    code.u8(0x68).u32(DATA + data.length);
    if (reordered.includes(name)) code.u8(0x90);
    code.u8(0xe8).u32(((elsewhere.includes(name) ? 8 : 0) - (code.length + 4)) >>> 0);
    data.name(name, name.length + 1);
  }
  const file = new Writer().name('MZ', 0x3c).u32(0x40).name('PE', 4).u16(0x14c, 2).zeros(12).u16(224, 0x102);
  file.u16(0x10b).zeros(26).u32(0x400000).zeros(192);
  file.name('.text', 8).u32(SECTION_SIZE, 0x1000, SECTION_SIZE, 0x1000, 0, 0, 0, 0x60000020);
  file.name('.rdata', 8).u32(SECTION_SIZE, 0x3000, SECTION_SIZE, 0x2000, 0, 0, 0, 0x40000040);
  for (const section of [code, data]) file.padTo(SECTION_SIZE).bytes(section.finish());
  return file.padTo(SECTION_SIZE).finish();
}
