import type { Bytes } from '../assets/address';
import type { ContentMap, Hash } from './change';

/** The hash of no bytes. */
export const EMPTY_HASH: Hash = 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855';

export async function hashOf(bytes: Bytes): Promise<Hash> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export const bytesIn = async (blob: Blob): Promise<Bytes> => new Uint8Array(await blob.arrayBuffer());

/** Puts bytes into `contents`, and gives the hash by which a change names them. */
export async function addContent(contents: ContentMap, bytes: Bytes): Promise<Hash> {
  const hash = await hashOf(bytes);
  contents.set(hash, new Blob([bytes]));
  return hash;
}

export function blobOf(contents: ContentMap, hash: Hash): Blob {
  const blob = contents.get(hash);
  if (!blob) throw new Error('Its content is no longer stored. Make the change, or add the mod, again.');
  return blob;
}

export const contentOf = (contents: ContentMap, hash: Hash): Promise<Bytes> => bytesIn(blobOf(contents, hash));
