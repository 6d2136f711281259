import type { Stretch } from '../../assets/address';
import { type Reader, readerOf } from '../binary/reader';
import { COPY_AGAIN } from '../cut-image';
import type { FormatFile, Neighbour } from '../format';
import { type FileRecord, FLAGS, readStart, u64 } from './table';

export const VOLUME_HEADER_SIZE = 84;
/** What a volume gives as the offset of its last file when it has only a first. */
const NO_OFFSET = 0x7fffffff;

/** The part of a volume's first or last file that lies in that volume. */
interface Part {
  index: number;
  offset: number;
  size: number;
  packedSize: number;
}

/** The parts are in the order in which a split file is looked for. */
export function readVolumeHeader(reader: Reader): Part[] {
  readStart(reader);
  u64(reader, 'data offset');
  const indices = { first: reader.u32('first file'), last: reader.u32('last file') };
  const [first, last] = Object.entries(indices).map(([which, index]) => {
    const [offset, size, packedSize] = ['offset', 'size', 'packed size'].map((name) =>
      u64(reader, `${which} file’s ${name}`),
    );
    return { index, offset, size, packedSize };
  });
  return last.offset === NO_OFFSET ? [first] : [last, first];
}

/** The name of another file of the same installer, such as DATA2.CAB for DATA1.HDR. */
export function siblingName(name: string, number: number, extension: 'cab' | 'hdr'): string {
  const isUpperCase = /\.[A-Z]+$/.test(name);
  return `${name.replace(/\d*\.[^.]*$/, '')}${number}.${isUpperCase ? extension.toUpperCase() : extension}`;
}

/** Finds where each file's bytes lie. Only a split file makes it read from a volume, and then only its header. */
export class Volumes {
  private readonly found = new Map<number, Neighbour>();
  private readonly parts = new Map<number, Part[]>();
  private readonly cut = new Set<string>();

  constructor(private readonly header: FormatFile) {}

  get names(): string[] {
    return [...this.found].sort(([a], [b]) => a - b).map(([, { file }]) => file.name);
  }

  async stretchesOf(record: FileRecord): Promise<Stretch[]> {
    const { flags, offset, storedSize: size } = record;
    if (size === 0) return [];
    if (flags & FLAGS.SPLIT) return this.splitStretches(record);
    const volume = await this.volume(record.volume);
    const { file, source } = volume;
    if (offset !== source?.size) return [this.stretchIn(volume, offset, size)];
    // An installer may leave a file loose beside its cabinets. Its record then points at the end of a volume.
    const loose = await this.header.beside(record.path);
    return [loose.source ? { file: loose.file, offset: 0, size } : { file, offset, size }];
  }

  /** Where the volumes do not hold it all, the stretches fall short, and reading the file says so. */
  private async splitStretches({ index, flags, storedSize, volume }: FileRecord): Promise<Stretch[]> {
    const stretches: Stretch[] = [];
    for (let [number, left] = [volume, storedSize]; left > 0; number++) {
      const holder = await this.volume(number);
      if (!holder.source) return [...stretches, { file: holder.file, offset: 0, size: left }];
      const part = (await this.partsIn(number)).find((candidate) => candidate.index === index);
      if (!part) break;
      const size = Math.min(left, flags & FLAGS.PACKED ? part.packedSize : part.size);
      stretches.push(this.stretchIn(holder, part.offset, size));
      left -= size;
    }
    return stretches;
  }

  /** The header warns of a short volume, because a game that lacks some of its tracks otherwise looks whole. */
  private stretchIn({ file, source }: Neighbour, offset: number, size: number): Stretch {
    if (source && offset + size > source.size && !this.cut.has(file.name)) {
      this.cut.add(file.name);
      const message = `some of its files lie past the end of ${file.name}, which seems to be cut short. ${COPY_AGAIN}`;
      this.header.warn({ kind: 'damaged', message });
    }
    return { file, offset, size };
  }

  private async volume(number: number): Promise<Neighbour> {
    const known = this.found.get(number);
    if (known) return known;
    const volume = await this.header.beside(siblingName(this.header.name, number, 'cab'));
    this.found.set(number, volume);
    if (!volume.source) {
      const message = `some of its files are in ${volume.file.name}, which is not open beside it. Put the cabinets in one folder, and open that.`;
      this.header.warn({ kind: 'missing', message });
    }
    return volume;
  }

  private async partsIn(number: number): Promise<Part[]> {
    const known = this.parts.get(number);
    if (known) return known;
    const { file, source } = await this.volume(number);
    const reader = readerOf((await source?.read(0, VOLUME_HEADER_SIZE)) ?? new Uint8Array());
    const parts = reader.attempt(file.name, () => readVolumeHeader(reader));
    if (!parts) this.header.warn({ kind: 'damaged', message: `${file.name} does not begin as a volume does.` });
    this.parts.set(number, parts ?? []);
    return parts ?? [];
  }
}
