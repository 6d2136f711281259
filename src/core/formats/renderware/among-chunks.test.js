import { expect, test } from 'vitest';
import { read, rewrite } from '../../../testing/formats';
import { sampleLibrary } from '../../../testing/library';
import { concat, sameBytes } from '../binary/writer';
import { writeChunk } from './chunk';

const { file, loader } = await sampleLibrary();
const sample = (name) => loader.bytes(file(name));
const unknown = (size) => writeChunk(0x0badf00d, [new Uint8Array(size).fill(7)]);

/** Without the places in the file, which the chunks in front move. */
const summary = ({ format, assets, warnings, failure }) =>
  JSON.stringify({ format, assets, warnings, failure }, (key, value) =>
    key === 'offset' ? undefined : ArrayBuffer.isView(value) ? value.join() : value,
  );

test.each([
  'GANTRY.DFF',
  'GATES.BSP',
  'DOTS.TXD',
  'TIDE.UVA',
  'DRIFT.ANM',
  'SURF.SPL',
  'DOTS.RWF',
  'LE40.LED',
  'AI40.AI',
  'permdict.rws',
])('%s reads the same among unknown chunks, and is written back with them', async (name) => {
  const bytes = await sample(name);
  const plain = summary(await read(name, bytes));
  for (const size of [5, 100_000]) {
    const wrapped = concat([unknown(0), unknown(size), bytes, unknown(size)]);
    const contents = await read(name, wrapped);
    expect(summary(contents)).toBe(plain);
    expect(sameBytes((await rewrite(wrapped, contents)) ?? wrapped, wrapped)).toBe(true);
  }
});

test('under any name, an unknown chunk may come before and between known ones', async () => {
  const bytes = concat([unknown(3), await sample('GANTRY.DFF'), unknown(9), await sample('DOTS.TXD')]);
  const { assets, warnings } = await read('nameless', bytes);
  expect([assets.map(({ kind }) => kind), warnings]).toEqual([['scene', 'pictures'], []]);
});

test('the name picks between two known chunks', async () => {
  const bytes = concat([await sample('DRIFT.ANM'), await sample('GANTRY.DFF')]);
  expect([(await read('a.anm', bytes)).format.id, (await read('a.dff', bytes)).format.id]).toEqual(['anm', 'dff']);
});

test.each([5, 100_000])('a model of nothing but unknown chunks is damaged', async (size) => {
  expect((await read('a.dff', concat([unknown(size), unknown(size)]))).failure.kind).toBe('damaged');
});
