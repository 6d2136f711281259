import { transfer } from 'comlink';
import type { Bytes, FileRef } from '../assets/address';
import type { LargeEntry } from '../assets/large-entry';
import type { Scene } from '../assets/scene';
import type { Clip } from '../assets/sounds';
import type { Table } from '../assets/tables';
import { listArchive } from '../compose/listing';
import { type Conversion, type ConvertOptions, clipToWav, convert, sceneToGlb } from '../exporters/convert';
import { encodeObj } from '../exporters/obj';
import { buffersOf } from '../exporters/parcels';
import { gathering, memorySink } from '../exporters/sink';
import { Arena, newBytes } from '../formats/binary/arena';
import { Checksums } from '../formats/checksums';
import { summariseFile } from '../inspect/summary';
import type { Lookup } from '../library/lookup';
import { clipJobs } from './clip-jobs';
import { compareJobs } from './compare-jobs';
import { inspectJobs } from './inspect-jobs';
import { handOver, inTurn, type JobHost } from './job-host';
import { modJobs } from './mod-jobs';
import { modelJobs } from './model-jobs';
import { pictureJobs } from './picture-jobs';
import { soundJobs } from './sound-jobs';
import { textureJobs } from './texture-jobs';
import { type KeepUnpacking, unpackInto } from './unpack-job';

/** These bring a CSV library with them, so they are loaded when they are first needed. */
const tableExporters = () => import('../exporters/tables');

/** What a workspace can ask of any worker. A game and the page add jobs of their own. */
export const coreJobs = (host: JobHost) => ({
  connect: (lookup: Lookup) => host.connect(lookup),

  kindsOf: (names: string[]) => names.map((name) => host.context.formats.kindByName(name)),
  list: (files: FileRef[]) =>
    Promise.all(
      files.map(async (file) => {
        const loader = host.loader();
        const listing = await listArchive(file, loader);
        return loader.lacksCopy ? ('not unpacked' as const) : listing;
      }),
    ),
  unpackToMemory: (entry: LargeEntry, keepUnpacking: KeepUnpacking) =>
    unpackInto(gathering(memorySink()), entry, host, keepUnpacking),

  readRange: async (file: FileRef, offset: number, size: number) =>
    handOver((await (await host.loader().source(file)).read(offset, size)).slice()),
  exactBytes: (file: FileRef) => host.loader().blob(file),
  checksumProblem: (file: FileRef) => new Checksums().verify(file.address, host.loader()),
  ...clipJobs(host),
  ...compareJobs(host),
  summariseFiles: (files: FileRef[]) => inTurn(files, host.loader(), summariseFile),
  ...inspectJobs(host),
  ...modJobs(host),
  ...modelJobs(host),
  ...pictureJobs(host),
  ...soundJobs(host),
  ...textureJobs(host),

  wav: async (file: FileRef, clip: Clip) => handOver(await clipToWav(file, clip, host.loader())),
  glb: async (scene: Scene) => handOver(await sceneToGlb(scene, false)),
  obj: encodeObj,
  csv: async (table: Table) => (await tableExporters()).encodeCsv(table),
  json: async (tables: Table[]) => (await tableExporters()).encodeJson(tables),
  clipboardText: async (table: Table) => (await tableExporters()).clipboardText(table),

  /** The outputs are packed into `parcel` as far as they fit. Without one, each has a buffer of its own. */
  async convert(files: FileRef[], options: ConvertOptions, parcel?: ArrayBuffer): Promise<Conversion[]> {
    const allocate = parcel ? new Arena(parcel).allocate : newBytes;
    function store(made: Bytes): { bytes: Bytes } {
      const bytes = allocate(made.length);
      bytes.set(made);
      return { bytes };
    }
    const conversions = await host.withArena((arena) =>
      inTurn(files, host.loader('bulk'), (file, loader) => convert(file, loader, options, store, arena)),
    );
    return transfer(conversions, buffersOf(conversions.flatMap(({ outputs }) => outputs)));
  },
});

export type CoreJobs = ReturnType<typeof coreJobs>;
