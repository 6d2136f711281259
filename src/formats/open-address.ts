import type { Address, Step } from '../assets/address';
import { blobSource, rangeSource, type Source } from './binary/source';

function follow(source: Source, step: Step): Promise<Source> {
  return Promise.resolve(rangeSource(source, step.offset, step.size));
}

export type BlobOpener = (blob: Blob) => Source;

export async function openAddress({ blob, steps }: Address, openBlob: BlobOpener = blobSource): Promise<Source> {
  let source = openBlob(blob);
  for (const step of steps) source = await follow(source, step);
  return source;
}
