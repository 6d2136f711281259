export type Bytes = Uint8Array<ArrayBuffer>;

/** One move from a container's bytes to those of something inside it. */
export type Step = { kind: 'range'; offset: number; size: number };

/** Where some bytes are. Cheap to send to a worker, which reads only the ranges that it needs. */
export interface Address {
  blob: Blob;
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
