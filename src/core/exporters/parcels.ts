// A parcel is one buffer that carries a batch of converted files from a worker to a ZIP, and then goes back for the next.
import type { FileContent } from './export-plan';

/** The system gives memory only to the part that is used. */
const PARCEL_SIZE = 16 << 20;

export const newParcel = (): ArrayBuffer => new ArrayBuffer(PARCEL_SIZE);

/** The buffers that hold these files, each once, as a list of what to transfer must have them. */
export const buffersOf = (files: FileContent[]): ArrayBuffer[] => [
  ...new Set(files.flatMap((file) => ('bytes' in file ? file.bytes.buffer : []))),
];

export const parcelsOf = (files: FileContent[]): ArrayBuffer[] =>
  buffersOf(files).filter(({ byteLength }) => byteLength === PARCEL_SIZE);
