import type { Picture, Pictures } from '../../../assets/pictures';
import { hex } from '../../../assets/problem';
import type { Reader } from '../../binary/reader';
import { findChunk, readPlugins, readStruct, startsWithStruct } from '../chunk';
import { CHUNK } from '../chunk-types';
import { readDirect3dTexture, readXboxTexture } from './direct3d';
import { readEachTexture } from './each-texture';
import { readPs2Texture } from './ps2';

const [XBOX, PS2] = [5, 0x00325350];

function readNativeTexture(reader: Reader): Picture {
  const fields = readStruct(reader);
  const platform = fields.u32('platform');
  if (platform === PS2) return readPs2Texture(fields, reader);
  if (platform === XBOX) return readXboxTexture(fields);
  if (platform === 8 || platform === 9) return readDirect3dTexture(fields, platform);
  throw fields.unsupported(`it is for platform ${hex(platform)}, which is not PS2, Xbox or Direct3D.`);
}

export function readNativeDictionary(body: Reader): Pictures {
  const header = readStruct(body);
  const count = header.u16('texture count');
  header.u16('device');
  const pictures: Picture[] = [];
  const startsTexture = (ahead: number): boolean => startsWithStruct(body, ahead, CHUNK.TEXTURENATIVE);
  readEachTexture(body, count, startsTexture, (index) => {
    const texture = findChunk(body, CHUNK.TEXTURENATIVE).body;
    texture.attempt(`texture ${index + 1} of ${count}`, () => {
      pictures.push(readNativeTexture(texture));
      // The extension is the only thing after the pixels that can show whether they were overwritten.
      if (texture.peekU32() === 0) throw texture.damaged('zeros stand where it should end, so its pixels may be lost.');
      readPlugins(texture);
    });
  });
  body.attempt('after the textures', () => readPlugins(body));
  return { kind: 'pictures', pictures, isDictionary: true };
}
