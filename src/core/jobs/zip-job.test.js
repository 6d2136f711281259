import { crc32 } from 'node:zlib';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { writePiz } from '../../games/mashed/formats/piz';
import { libraryOf } from '../../testing/library';
import { memorySink } from '../exporters/sink';
import { ZipJob } from './zip-job';

const CONTENT = new Uint8Array(300).fill(65);

/** Makes the checksum of the last entry wrong. */
function withWrongChecksum(files, level) {
  const zip = Buffer.from(zipSync(files, { level }));
  zip[zip.lastIndexOf('PK\x01\x02') + 16] ^= 1;
  return zip;
}

async function exported(items, loader) {
  const job = new ZipJob(memorySink());
  const problems = await job.add(items, loader);
  const files = unzipSync(new Uint8Array(await (await job.finish()).arrayBuffer()));
  return { messages: problems.map((problem) => problem?.message), files };
}

test.each([0, 6])('at level %i, an entry with a wrong checksum is copied and reported', async (level) => {
  const { files, loader } = await libraryOf({ 'a/m.zip': withWrongChecksum({ a: CONTENT, b: CONTENT }, level) });
  expect(
    await exported(
      files.map(({ name, address }) => ({ path: name, address })),
      loader,
    ),
  ).toEqual({
    messages: [undefined, 'its bytes do not match the checksum in its ZIP.'],
    files: { a: CONTENT, b: CONTENT },
  });
});

test.each([0, 6])('at level %i, so is what comes from an archive in such an entry', async (level) => {
  const piz = writePiz([{ name: 'X.TXT', bytes: CONTENT }]);
  const { files, loader } = await libraryOf({ 'a/m.zip': withWrongChecksum({ 'a.piz': piz, 'b.piz': piz }, level) });
  const items = files.map(({ path, address }) => ({ path, address }));
  expect((await exported(items, loader)).messages).toEqual([
    undefined,
    expect.stringMatching(/comes from a file.*checksum/),
  ]);
});

test('a large file that fails half-way leaves nothing, and large ones after it have their checksums in front', async () => {
  const big = new Uint8Array(9 << 20).fill(7);
  const failing = Object.assign(new Blob([big]), {
    slice: (start, end) => (start === 0 ? new Blob([big.subarray(start, end)]) : undefined),
  });
  const job = new ZipJob(memorySink());
  const { loader } = await libraryOf({ 'a/b': CONTENT });
  const items = [
    { path: 'a', bytes: CONTENT },
    { path: 'lost', address: { origin: failing, steps: [] } },
    { path: 'b', bytes: big },
    { path: 'c', bytes: CONTENT },
  ];
  expect((await job.add(items, loader)).map((problem) => problem?.kind)).toEqual([
    undefined,
    'unreadable',
    undefined,
    undefined,
  ]);

  // From front to back by the local headers alone, as Java's ZipInputStream reads.
  const zip = Buffer.from(await (await job.finish()).arrayBuffer());
  const entries = [];
  for (let at = 0; zip.readUInt32LE(at) === 0x04034b50; ) {
    const [start, size] = [at + 30 + zip.readUInt16LE(at + 26), zip.readUInt32LE(at + 18)];
    const isRight = zip.readUInt32LE(at + 14) === crc32(zip.subarray(start, start + size));
    entries.push([zip.toString('utf8', at + 30, start), zip.readUInt16LE(at + 6), isRight]);
    at = start + size;
  }
  expect(entries).toEqual(['a', 'b', 'c'].map((name) => [name, 0x800, true]));
});
