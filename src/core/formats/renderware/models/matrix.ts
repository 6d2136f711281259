import type { Matrix } from '../../../assets/model';
import { readFinite } from '../../binary/finite';
import type { Reader } from '../../binary/reader';

/** A matrix is stored as four vectors: right, up, at and position. */
export const expandMatrix = (m: ArrayLike<number>): Matrix => [
  m[0],
  m[1],
  m[2],
  0,
  m[3],
  m[4],
  m[5],
  0,
  m[6],
  m[7],
  m[8],
  0,
  m[9],
  m[10],
  m[11],
  1,
];

export const readMatrix = (reader: Reader): Matrix => expandMatrix(readFinite(reader, 12, 'matrix'));

export const storedMatrix = (matrix: Matrix): number[] => matrix.filter((_, at) => at % 4 !== 3);
