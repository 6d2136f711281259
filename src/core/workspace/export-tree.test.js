import { expect, test } from 'vitest';
import { sampleLibrary } from '../../testing/library';
import { newParcel, parcelsOf } from '../exporters/parcels';
import { runExport } from './export-session';
import { exportTree } from './export-tree';

const dirtyParcel = () => new Uint8Array(newParcel()).fill(0xee).buffer;

/** Every converted file of the sample, by path, as an output that may recycle parcels got it. */
async function converted(emptyParcels) {
  const { workspace } = await sampleLibrary();
  const files = new Map();
  let carried = 0;
  async function add(items) {
    for (const { path, bytes } of items) if (bytes) files.set(path, Buffer.from(bytes).toString('base64'));
    for (const parcel of parcelsOf(items)) {
      emptyParcels.push(new Uint8Array(parcel).fill(0xee).buffer);
      carried++;
    }
    return [];
  }
  const fill = async (session) =>
    exportTree(await workspace.snapshot(''), { mode: 'converted', models: 'GLB', movies: 'AVI' }, session);
  await runExport({ add, emptyParcels }, fill, new AbortController().signal);
  return { files, carried };
}

test('files that travel in used parcels are the same as those that have memory of their own', async () => {
  const [own, packed] = [await converted(undefined), await converted([dirtyParcel(), dirtyParcel()])];
  expect([own.carried, packed.carried > 0]).toEqual([0, true]);
  expect([...own.files.keys()].filter((path) => path.endsWith('.wav')).length).toBeGreaterThan(3);
  expect(packed.files).toEqual(own.files);
});
