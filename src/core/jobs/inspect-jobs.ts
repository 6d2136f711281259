import type { FileRef, Packing } from '../assets/address';
import { problemsOf } from '../assets/asset';
import type { RgbaLevel } from '../assets/pictures';
import type { Loader } from '../compose/loader';
import type { PlannedFile } from '../exporters/export-plan';
import { LAYOUTS, unpackColours } from '../formats/codecs/colour-layouts';
import { kindByName } from '../formats/registry';
import { checkFile } from '../inspect/check';
import { filesOfTrack, modelsUsing, tracksPlacing } from '../inspect/links';
import { namesInside } from '../inspect/names-inside';
import { findBytes, survey } from '../inspect/scan';
import { structureOf } from '../inspect/structure';
import { unpackingProblems } from '../inspect/unpacking-problems';

const MOST_RAW_ROWS = 2048;

async function inTurn<Result>(
  files: FileRef[],
  loader: Loader,
  work: (file: FileRef, loader: Loader) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const file of files) results.push(await work(file, loader));
  return results;
}

export const inspectJobs = (loader: () => Loader, bulkLoader: () => Loader) => ({
  structure: async (file: FileRef) => (await structureOf(file, loader())).spans,
  findBytes: async (file: FileRef, wanted: Uint8Array, from: number) =>
    findBytes(await loader().source(file), wanted, from),
  async survey(file: FileRef, onProgress: (done: number) => void) {
    const found = await survey(await loader().source(file), onProgress);
    return { ...found, kinds: found.hits.map(({ name }) => kindByName(name)) };
  },
  unpack: ({ address }: FileRef, packing: Packing) =>
    loader().bytes({ address: { ...address, steps: [...address.steps, { kind: 'unpack', packing }] } }),
  async rawPixels(file: FileRef, layout: keyof typeof LAYOUTS, width: number): Promise<RgbaLevel> {
    const rowSize = width * LAYOUTS[layout].bytes;
    const height = Math.min(MOST_RAW_ROWS, Math.ceil(file.size / rowSize));
    const stored = new Uint8Array(rowSize * height);
    stored.set(await (await loader().source(file)).read(0, stored.length));
    return { encoding: 'rgba', width, height, data: unpackColours(stored, LAYOUTS[layout]) };
  },

  check: (files: FileRef[]) => inTurn(files, bulkLoader(), checkFile),
  unpackingProblems: (archives: PlannedFile[], converted: PlannedFile[]) =>
    unpackingProblems(archives, converted, loader()),
  problemsOf: async (file: FileRef) => problemsOf(await loader().read(file)),
  namesInside: (files: FileRef[]) => inTurn(files, loader(), namesInside),
  modelsUsing: (file: FileRef, name: string, isEverywhere: boolean) => modelsUsing(file, name, isEverywhere, loader()),
  tracksPlacing: (file: FileRef) => tracksPlacing(file, loader()),
  filesOfTrack: (file: FileRef) => filesOfTrack(file, loader()),
});
