// An Xbox disc built by hand from its description, for tests.
import { Writer } from '../binary/writer';

const record = (left, right, sector, size, attributes, name) =>
  new Writer()
    .u16(left, right)
    .u32(sector, size)
    .u8(attributes, name.length)
    .name(name)
    .bytes(new Uint8Array(18 - name.length).fill(0xff))
    .finish();

/** A game partition with default.xbe, ToastArt/a.bin and two empty folders. Each record takes 8 units of a link. */
export const xboxPartition = (content) =>
  new Writer()
    .zeros(32 * 2048)
    .name('MICROSOFT*XBOX*MEDIA')
    .u32(33, 128)
    .padTo(2048)
    .bytes(record(8, 16, 36, 4, 0x20, 'default.xbe'), record(0, 0, 0, 0, 0x10, 'audio'))
    .bytes(record(24, 0, 34, 2048, 0x10, 'ToastArt'), record(0, 0, 35, 2048, 0x10, 'empty'))
    .padTo(2048)
    .bytes(record(0, 0, 37, content.length, 0x20, 'a.bin'))
    .padTo(2048)
    .bytes(new Uint8Array(2048).fill(0xff))
    .name('XBEH', 2048)
    .bytes(content)
    .finish();
