import type { Bytes } from '../../../assets/address';
import type { UserData } from '../../../assets/model';
import type { Reader } from '../../binary/reader';
import { Writer } from '../../binary/writer';
import { writeChunk } from '../chunk';
import { CHUNK } from '../chunk-types';

const [INTEGERS, FLOATS, STRINGS] = [1, 2, 3];

function readValues(reader: Reader): (number | string)[] {
  const kind = reader.u32('kind');
  const count = reader.count('value count', 4);
  if (kind === INTEGERS) return Array.from(reader.i32s(count, 'values'));
  if (kind === FLOATS) return Array.from(reader.f32s(count, 'values'));
  if (kind === STRINGS) return reader.list(count, () => reader.name(reader.u32('length'), 'value'));
  throw reader.unsupported(`user data of kind ${kind}.`);
}

export function readUserData(reader: Reader): UserData {
  return reader.list(reader.u32('array count'), () => ({
    name: reader.name(reader.u32('name length'), 'name'),
    values: readValues(reader),
  }));
}

export function writePartId(id: number): Bytes {
  const name = '0.tv_part_id\0';
  return writeChunk(CHUNK.USERDATA, [new Writer().u32(1, name.length).name(name).u32(INTEGERS, 1, id)]);
}
