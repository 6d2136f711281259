import type { Matrix } from '../../../assets/model';
import type { Reader } from '../../binary/reader';
import { readFinite } from './format-flags';

/** Stored as four vectors: right, up, at and position. */
export function readMatrix(reader: Reader): Matrix {
  const m = readFinite(reader, 12, 'matrix');
  return [m[0], m[1], m[2], 0, m[3], m[4], m[5], 0, m[6], m[7], m[8], 0, m[9], m[10], m[11], 1];
}

export const storedMatrix = (matrix: Matrix): number[] => matrix.filter((_, at) => at % 4 !== 3);
