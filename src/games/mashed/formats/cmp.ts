import { Unzlib } from 'fflate';
import { inflate, isZlibHeader } from '../../../core/formats/codecs/inflate';
import type { Format, Probe } from '../../../core/formats/format';
import { findChunk } from '../../../core/formats/renderware/chunk';
import { CHUNK } from '../../../core/formats/renderware/chunk-types';
import { readPcDictionary } from '../../../core/formats/renderware/textures/pc-dictionary';

function unpacksToDictionary({ head }: Probe): boolean {
  let first: number | undefined;
  try {
    new Unzlib((part) => {
      first ??= part[0];
    }).push(head);
  } catch {
    return false;
  }
  return first === CHUNK.PITEXDICTIONARY;
}

export const cmp: Format = {
  id: 'cmp',
  label: 'Packed texture dictionary',
  kind: 'picture',
  names: /\.cmp$/i,
  hasGenericNames: true,
  isSearchable: true,
  supplies: 'texture dictionary',
  hasWeakSignature: true,
  editor: 'textures',
  hasSignature: (probe) =>
    isZlibHeader(probe.head[0], probe.head[1]) && (/\.cmp$/i.test(probe.name) || unpacksToDictionary(probe)),
  async read(file) {
    const packed = await file.reader();
    const reader = file.unpacked(inflate(packed.bytes(packed.remaining, 'zlib stream'), 'zlib'));
    return [readPcDictionary(findChunk(reader, CHUNK.PITEXDICTIONARY).body)];
  },
};
