import type { ReactNode } from 'react';
import { shortestFloat } from '../../../core/assets/tables';
import { type FileEntry, fileRef } from '../../../core/library/entry';
import { useJob } from '../../state/use-job';
import { workspace } from '../../state/workspace';

const TYPES: [name: string, size: number, read: (view: DataView) => number | bigint][] = [
  ['u8', 1, (view) => view.getUint8(0)],
  ['i8', 1, (view) => view.getInt8(0)],
  ['u16', 2, (view) => view.getUint16(0, true)],
  ['i16', 2, (view) => view.getInt16(0, true)],
  ['u32', 4, (view) => view.getUint32(0, true)],
  ['i32', 4, (view) => view.getInt32(0, true)],
  ['f32', 4, (view) => shortestFloat(view.getFloat32(0, true))],
  ['u32 BE', 4, (view) => view.getUint32(0)],
  ['u64', 8, (view) => view.getBigUint64(0, true)],
  ['f64', 8, (view) => Number(view.getFloat64(0, true).toPrecision(9))],
];

export function CursorValues({ entry, offset }: { entry: FileEntry; offset: number }): ReactNode {
  const { latest: bytes = new Uint8Array(0) } = useJob(
    (signal) => workspace.run('selection', (api) => api.readRange(fileRef(entry), offset, 8), signal),
    [entry, offset],
  );
  return (
    <dl className="cursor-values mono">
      {TYPES.map(([name, size, read]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{size <= bytes.length ? String(read(new DataView(bytes.buffer))) : '–'}</dd>
        </div>
      ))}
    </dl>
  );
}
