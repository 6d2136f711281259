import type { Bytes } from '../../assets/address';
import type { Asset } from '../../assets/asset';
import { vectorAt } from '../../assets/geometry';
import { sceneOf } from '../../assets/scene';
import { numberColumns, tablesOf } from '../../assets/tables';
import { readNumbers } from '../binary/finite';
import type { Reader } from '../binary/reader';
import { Writer } from '../binary/writer';
import { type Format, whole } from '../format';
import { findChunk, writeChunk } from './chunk';
import { rewriteChunks } from './chunk-tree';
import { CHUNK } from './chunk-types';

function readSpline(reader: Reader, name: string): Asset[] {
  const { body } = findChunk(reader, CHUNK.SPLINE);
  body.skip(32, 'run-time pointers');
  const count = body.count('point count', 12);
  const type = body.u32('type');
  const points = readNumbers(body, count * 3, 'points');
  const rows = body.list(count, (index) => [index, ...vectorAt(points, index * 3)]);
  const note = `A spline of type ${type}. The 3D view joins its points with straight lines.`;
  return [
    sceneOf([], [{ kind: 'curve', name, points }]),
    tablesOf({ name: 'Points', columns: numberColumns('Point', 'X', 'Y', 'Z'), rows, note }),
  ];
}

export const writeSpline = (points: number[]): Bytes =>
  writeChunk(CHUNK.SPLINE, [
    new Writer()
      .zeros(32)
      .u32(points.length / 3, 1)
      .f32(...points),
  ]);

export const spl: Format = {
  id: 'spl',
  label: 'Spline',
  kind: 'motion',
  names: /\.spl$/i,
  hasSignature: ({ name, word }) =>
    word(0) === CHUNK.SPLINE && (/\.spl$/i.test(name) || word(4) === 40 + word(44) * 12),
  read: whole(readSpline),
  rewrite: rewriteChunks,
};
