import type { FileRef, Packing } from '../assets/address';
import { problemsOf } from '../assets/asset';
import type { RgbaLevel } from '../assets/pictures';
import type { PlannedFile } from '../exporters/export-plan';
import { LAYOUTS, unpackColours } from '../formats/codecs/colour-layouts';
import { checkFile } from '../inspect/check';
import { modelsUsing } from '../inspect/links';
import { namesInside } from '../inspect/names-inside';
import { findBytes, survey } from '../inspect/scan';
import { structureOf } from '../inspect/structure';
import { unpackingProblems } from '../inspect/unpacking-problems';
import { inTurn, type JobHost } from './job-host';

const MOST_RAW_ROWS = 2048;

export const inspectJobs = (host: JobHost) => ({
  formats: () => host.context.formats.describe(),
  structure: async (file: FileRef) => (await structureOf(file, host.loader())).spans,
  findBytes: async (file: FileRef, wanted: Uint8Array, from: number) =>
    findBytes(await host.loader().source(file), wanted, from),
  async survey(file: FileRef, onProgress: (done: number) => void) {
    const found = await survey(await host.loader().source(file), host.context.formats, onProgress);
    return { ...found, kinds: found.hits.map(({ name }) => host.context.formats.kindByName(name)) };
  },
  unpack: ({ address }: FileRef, packing: Packing) =>
    host.loader().bytes({ address: { ...address, steps: [...address.steps, { kind: 'unpack', packing }] } }),
  async rawPixels(file: FileRef, layout: keyof typeof LAYOUTS, width: number): Promise<RgbaLevel> {
    const rowSize = width * LAYOUTS[layout].bytes;
    const height = Math.min(MOST_RAW_ROWS, Math.ceil(file.size / rowSize));
    const stored = new Uint8Array(rowSize * height);
    stored.set(await (await host.loader().source(file)).read(0, stored.length));
    return { encoding: 'rgba', width, height, data: unpackColours(stored, LAYOUTS[layout]) };
  },

  check: (files: FileRef[]) => inTurn(files, host.loader('bulk'), checkFile),
  unpackingProblems: (archives: PlannedFile[], converted: PlannedFile[]) =>
    unpackingProblems(archives, converted, host.loader()),
  problemsOf: async (file: FileRef) => problemsOf(await host.loader().read(file)),
  namesInside: (files: FileRef[]) => inTurn(files, host.loader(), namesInside),
  modelsUsing: (file: FileRef, name: string, isEverywhere: boolean) =>
    modelsUsing(file, name, isEverywhere, host.loader()),
});
