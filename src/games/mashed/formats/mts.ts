import type { Bytes } from '../../../core/assets/address';
import type { Asset } from '../../../core/assets/asset';
import type { Matrix } from '../../../core/assets/model';
import { sceneOf } from '../../../core/assets/scene';
import { numberColumns, tablesOf } from '../../../core/assets/tables';
import { editable, editableTable, type Range, rewriteNumbers } from '../../../core/formats/binary/editable';
import type { Reader } from '../../../core/formats/binary/reader';
import { Writer } from '../../../core/formats/binary/writer';
import { type Format, whole } from '../../../core/formats/format';
import { findChunk, readStruct, writeChunk, writeStruct } from '../../../core/formats/renderware/chunk';
import { CHUNK } from '../../../core/formats/renderware/chunk-types';
import { expandMatrix, storedMatrix } from '../../../core/formats/renderware/models/matrix';
import { LARGEST_NUMBER, MOST_MATRICES } from '../assets/matrix-limits';

export const RECORD_SIZE = 76;
const RANGE: Range = [-LARGEST_NUMBER, LARGEST_NUMBER];
const AXES = ['Right', 'Up', 'At'].flatMap((vector) => ['X', 'Y', 'Z'].map((axis) => `${vector} ${axis}`));

function readMatrices(reader: Reader, name: string): Asset[] {
  const count = reader.count('matrix count', RECORD_SIZE);
  if (count > MOST_MATRICES)
    reader.warn({
      kind: 'limit',
      offset: 0,
      message: `neither game has room for more than ${MOST_MATRICES} matrices in a list, and this has ${count}.`,
    });
  const records = reader.list(count, () => {
    const fields = readStruct(findChunk(reader, CHUNK.MATRIX).body);
    const cells = [...AXES, 'X', 'Y', 'Z'].map((label) => editable(fields, 'f32', label.toLowerCase(), RANGE));
    return {
      cells,
      matrix: expandMatrix(cells.map(({ value }) => (Number.isFinite(value) ? value : 0))),
      flags: fields.u32('flags'),
    };
  });
  const table = editableTable(
    {
      name: 'Matrices',
      columns: [...numberColumns('Matrix', 'X', 'Y', 'Z', ...AXES), { name: 'Flags', format: 'hex' as const }],
    },
    records.map(({ cells, flags }, index) => [index, ...cells.slice(9), ...cells.slice(0, 9), flags]),
  );
  return [sceneOf([], [{ kind: 'matrices', name, matrices: records.map(({ matrix }) => matrix) }]), tablesOf(table)];
}

export function writeMatrices(matrices: Matrix[]): Bytes {
  const chunks = matrices.map((matrix) =>
    writeChunk(CHUNK.MATRIX, [writeStruct(new Writer().f32(...storedMatrix(matrix)).u32(0))]),
  );
  return new Writer()
    .u32(matrices.length)
    .bytes(...chunks)
    .finish();
}

export const mts: Format = {
  id: 'mts',
  label: 'Matrices',
  kind: 'motion',
  names: /\.mts$/i,
  hasSignature: ({ name, word }) =>
    (word(4) === CHUNK.MATRIX && word(16) === CHUNK.STRUCT) || (/\.mts$/i.test(name) && word(0) === 0),
  read: whole(readMatrices),
  rewrite: rewriteNumbers,
  editor: 'matrices',
};
