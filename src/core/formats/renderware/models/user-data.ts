import type { Bytes } from '../../../assets/address';
import type { UserData } from '../../../assets/model';
import { type Reader, readerOf } from '../../binary/reader';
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

export function writeUserData(arrays: UserData): Bytes {
  const body = new Writer().u32(arrays.length);
  const writeText = (text: string): Writer => body.u32(text.length + 1).name(text, text.length + 1);
  for (const { name, values } of arrays) {
    const numbers = values.filter((value) => typeof value === 'number');
    const kind = numbers.length < values.length ? STRINGS : numbers.every(Number.isInteger) ? INTEGERS : FLOATS;
    writeText(name).u32(kind, values.length);
    for (const value of values) {
      if (kind === STRINGS) writeText(String(value));
      else body[kind === INTEGERS ? 'u32' : 'f32'](Number(value));
    }
  }
  return writeChunk(CHUNK.USERDATA, [body]);
}

/**
 * The plugin's body for a geometry that has other vertices and triangles. An array whose length is a key of `picks` gets the old
 * values at those places. Its first value stays whatever happens, because a game may take that as the part's id.
 */
export function resizedUserData(body: Bytes, picks: Map<number, ArrayLike<number>>): Bytes {
  const [reader, writer] = [readerOf(body), new Writer()];
  const sized = (): Bytes => reader.bytes(4 + (reader.peekU32() ?? 0), 'text');
  const arrayCount = reader.u32('array count');
  writer.u32(arrayCount);
  for (let array = 0; array < arrayCount; array++) {
    const [name, kind] = [sized(), reader.u32('kind')];
    const old = reader.list(reader.count('value count', 4), () =>
      kind === STRINGS ? sized() : reader.bytes(4, 'value'),
    );
    const picked = old.length > 1 ? picks.get(old.length) : undefined;
    const values = picked ? [old[0], ...Array.from(picked, (at) => old[at]).slice(1)] : old;
    writer.bytes(name).u32(kind, values.length);
    for (const value of values) writer.bytes(value);
  }
  return writer.bytes(reader.bytes(reader.remaining, 'padding')).finish();
}
