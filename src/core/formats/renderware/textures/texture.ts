import type { Bytes } from '../../../assets/address';
import type { TextureUse } from '../../../assets/model';
import type { Reader } from '../../binary/reader';
import { Writer } from '../../binary/writer';
import { findChunk, readPlugins, readString, readStruct, writeChunk, writeString, writeStruct } from '../chunk';
import { CHUNK } from '../chunk-types';

export function readTexture(reader: Reader): TextureUse & { mask: string } {
  const { body } = findChunk(reader, CHUNK.TEXTURE);
  const sampler = readStruct(body).u32('sampler');
  const texture = { sampler, name: readString(body, 'name'), mask: readString(body, 'mask') };
  readPlugins(body);
  return texture;
}

export function writeTexture({ name, sampler }: TextureUse, stamp?: number): Bytes {
  const parts = [writeStruct(new Writer().u32(sampler), stamp), writeString(name, stamp), writeString('', stamp)];
  return writeChunk(CHUNK.TEXTURE, [...parts, writeChunk(CHUNK.EXTENSION, [], stamp)], stamp);
}
