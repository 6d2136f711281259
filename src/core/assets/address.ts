export type Bytes = Uint8Array<ArrayBuffer>;

/** One move from a container's bytes to those of something inside it. */
export type Step =
  | { kind: 'range'; offset: number; size: number }
  /** `size` bytes of data, from disc sectors whose first data byte is at `offset`. */
  | { kind: 'sectors'; offset: number; size: number; sectorSize: number }
  /** `size` bytes, after the local header at `offset`. `crc` is of what they unpack to. */
  | { kind: 'zip entry'; offset: number; size: number; crc: number }
  | CabinetStep
  | { kind: 'unsupported'; what: string }
  /** A file that its archive lists, but of which it holds nothing. */
  | { kind: 'lost'; message: string }
  /** Stretches of this file and of others, one after another. They are read only as far as they are needed. */
  | { kind: 'stretches'; stretches: Stretch[] }
  /** Many small pieces of this file, one after another. The file is read whole. */
  | { kind: 'pieces'; pieces: [offset: number, size: number][] }
  /** The tree gives each such step an `id`, under which workers cache what it unpacks to. A ZIP adds the `size` and `name`. */
  | { kind: 'unpack'; packing: Packing; id?: number; size?: number; name?: string };

/** From what an InstallShield cabinet's volumes hold for a file to the file's own `size` bytes, which have this `md5`. */
export interface CabinetStep {
  kind: 'cabinet file';
  size: number;
  isPacked: boolean;
  isScrambled: boolean;
  md5: string;
  /** The tree gives it one, as it does an `unpack` step. */
  id?: number;
}

/** A file that an archive refers to. It has no address if it was not open when the archive was read. */
export interface NamedAddress {
  name: string;
  address?: Address;
}

/** A run of bytes in `file`, or in the archive itself if that is left out. */
export interface Stretch {
  file?: NamedAddress;
  offset: number;
  size: number;
}

export type Packing = 'lzss' | 'chain' | 'zlib' | 'deflate' | 'deflate64';

/** A file as Node names it. Its size and time tell whether it has changed since it was opened. */
export interface DiskFile {
  path: string;
  size: number;
  lastModified: number;
}

/** A whole file, in a form that can be sent to a worker. The host's `Files` opens it. */
export type Origin = Blob | DiskFile;

/** Where some bytes are. Cheap to send to a worker, which reads only the ranges that it needs. */
export interface Address {
  origin: Origin;
  steps: Step[];
}

export interface FileRef {
  path: string;
  name: string;
  size: number;
  /** Unique to this entry's present bytes: the key of every cache. */
  revision: number;
  address: Address;
}

/** The file of a cabinet that is, or holds, the bytes at an address. A ZIP inside that file has a nearer checksum. */
export function cabinetFileOf({ origin, steps }: Address): { address: Address; step: CabinetStep } | undefined {
  const index = steps.findLastIndex(({ kind }) => kind === 'cabinet file' || kind === 'zip entry');
  const step = steps.at(index);
  return step?.kind === 'cabinet file' ? { address: { origin, steps: steps.slice(0, index + 1) }, step } : undefined;
}
