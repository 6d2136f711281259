import type { Mesh } from '../../../assets/model';
import type { Reader } from '../../binary/reader';

export const FORMAT_FLAG = {
  strips: 1,
  positions: 2,
  oneUvSet: 4,
  prelit: 8,
  normals: 0x10,
  lit: 0x20,
  tinted: 0x40,
  twoUvSets: 0x80,
  native: 0x01000000,
};

export interface FormatFlags {
  uvSets: number;
  isPrelit: boolean;
  hasNormals: boolean;
  isLit: boolean;
  isTinted: boolean;
}

export function readFormatFlags(reader: Reader): FormatFlags {
  const word = reader.u32('format');
  if (word & FORMAT_FLAG.native) {
    throw reader.unsupported(
      'console-native geometry, which is stored as commands for the PS2, Xbox or GameCube. The PC version of the same file opens.',
    );
  }
  return {
    uvSets: (word >> 16) & 0xff || (word & FORMAT_FLAG.twoUvSets ? 2 : word & FORMAT_FLAG.oneUvSet ? 1 : 0),
    isPrelit: (word & FORMAT_FLAG.prelit) !== 0,
    hasNormals: (word & FORMAT_FLAG.normals) !== 0,
    isLit: (word & FORMAT_FLAG.lit) !== 0,
    isTinted: (word & FORMAT_FLAG.tinted) !== 0,
  };
}

export const formatWord = ({ uvs, colours, normals, isLit, isTinted }: Mesh): number =>
  FORMAT_FLAG.positions |
  (uvs.length << 16) |
  ([0, FORMAT_FLAG.oneUvSet][uvs.length] ?? FORMAT_FLAG.twoUvSets) |
  (colours ? FORMAT_FLAG.prelit : 0) |
  (normals ? FORMAT_FLAG.normals : 0) |
  (isLit ? FORMAT_FLAG.lit : 0) |
  (isTinted ? FORMAT_FLAG.tinted : 0);
