import type { Bytes } from '../../../core/assets/address';
import { numberColumns, type Tables, tablesOf } from '../../../core/assets/tables';
import { editable, editableTable, rewriteNumbers } from '../../../core/formats/binary/editable';
import type { Reader } from '../../../core/formats/binary/reader';
import { Writer } from '../../../core/formats/binary/writer';
import { type Format, whole } from '../../../core/formats/format';
import { findChunk, writeChunk } from '../../../core/formats/renderware/chunk';
import { MASHED_CHUNK } from './chunk-types';

const GATES = 384;
const RECORD_SIZE = 12;

function readLed(reader: Reader): Tables {
  const { body } = findChunk(reader, MASHED_CHUNK.LED);
  const count = Math.max(1, Math.min(GATES, Math.floor(body.remaining / RECORD_SIZE)));
  const rows = body.list(count, (gate) => [
    gate,
    editable(body, 'f32', 'elevation', [-90, 90]),
    editable(body, 'f32', 'azimuth', [-360, 360]),
    editable(body, 'f32', 'height', [-1000, 1000]),
  ]);
  const note = 'One row a gate. Angles are in degrees; −1 means unset.';
  const angles = editableTable(
    { name: 'Camera angles', columns: numberColumns('Gate', 'Elevation', 'Azimuth', 'Height'), note },
    rows,
  );
  return { ...tablesOf(angles), plot: { kind: 'angles' } };
}

export function writeLed(angles: [elevation: number, azimuth: number, height: number][]): Bytes {
  const body = new Writer();
  for (let gate = 0; gate < GATES; gate++) body.f32(...(angles[gate] ?? [-1, -1, -1]));
  return writeChunk(MASHED_CHUNK.LED, [body]);
}

export const led: Format = {
  id: 'led',
  label: 'Camera angles',
  kind: 'table',
  names: /\.led(_x)?$/i,
  hasSignature: ({ word }) => word(0) === MASHED_CHUNK.LED,
  read: whole(readLed),
  rewrite: rewriteNumbers,
  editor: 'numbers',
};
