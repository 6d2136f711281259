import type { Bytes } from '../assets/address';
import { blobSource, bytesSource, type Source } from '../formats/binary/source';
import { bytesIn } from './hash';

/** What a file holds, in whichever form is at hand. Turning one form into the other copies it, so that waits until it is needed. */
export type Data = Bytes | Blob;

export const asBytes = async (data: Data): Promise<Bytes> => (data instanceof Blob ? bytesIn(data) : data);
export const asBlob = (data: Data): Blob => (data instanceof Blob ? data : new Blob([data]));
export const asSource = (data: Data): Source => (data instanceof Blob ? blobSource(data) : bytesSource(data));
