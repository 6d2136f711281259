import type { Mesh } from '../../../assets/model';
import type { Reader } from '../../binary/reader';

const FLAG = {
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
  if (word & FLAG.native) {
    throw reader.unsupported(
      'console-native geometry, which is stored as commands for the PS2, Xbox or GameCube. The PC version of the same file opens.',
    );
  }
  return {
    uvSets: (word >> 16) & 0xff || (word & FLAG.twoUvSets ? 2 : word & FLAG.oneUvSet ? 1 : 0),
    isPrelit: (word & FLAG.prelit) !== 0,
    hasNormals: (word & FLAG.normals) !== 0,
    isLit: (word & FLAG.lit) !== 0,
    isTinted: (word & FLAG.tinted) !== 0,
  };
}

export const formatWord = ({ uvs, colours, normals, isLit, isTinted }: Mesh): number =>
  FLAG.positions |
  (uvs.length << 16) |
  ([0, FLAG.oneUvSet][uvs.length] ?? FLAG.twoUvSets) |
  (colours ? FLAG.prelit : 0) |
  (normals ? FLAG.normals : 0) |
  (isLit ? FLAG.lit : 0) |
  (isTinted ? FLAG.tinted : 0);
