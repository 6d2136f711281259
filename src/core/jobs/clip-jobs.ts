import type { FileRef } from '../assets/address';
import { checkLimit } from '../formats/binary/limits';
import type { ClipChoices } from '../importers/clip-offer';
import type { Sound } from '../importers/sound';
import { bytesIn } from '../mods/hash';
import type { JobHost } from './job-host';

const clipOffer = () => import('../importers/clip-offer');

/** The jobs behind the dialog that replaces clips. Each reads no more of the bank than its table and one clip. */
export function clipJobs(host: JobHost) {
  async function bankOf(file: FileRef) {
    const [{ Bank }, loader] = [await import('../importers/clip-editor'), host.loader()];
    return new Bank(file.name, await loader.source(file), await loader.read(file), loader);
  }

  return {
    async offerClip(bank: FileRef, index: number, input: Blob | Sound) {
      if (input instanceof Blob) checkLimit('bytes parsed at once', input.size);
      return (await clipOffer()).offerClip(
        await bankOf(bank),
        index,
        input instanceof Blob ? await bytesIn(input) : input,
      );
    },
    previewClip: async (bank: FileRef, index: number, wav: Blob, choices: ClipChoices) =>
      (await clipOffer()).previewClip(await bankOf(bank), index, await bytesIn(wav), choices),
    clipContent: async (bank: FileRef, index: number, wav: Blob, choices: ClipChoices) =>
      (await clipOffer()).clipContent(await bankOf(bank), index, await bytesIn(wav), choices),
  };
}
