import type { FileRef } from '../assets/address';
import { assetOf } from '../assets/asset';
import { TextureNames } from '../importers/texture-names';
import type { OfferRequest } from '../importers/texture-offer';
import type { Storage } from '../importers/texture-part';
import { readForEditing } from '../mods/edited-file';
import { bytesIn } from '../mods/hash';
import type { JobHost } from './job-host';

const textureOffer = () => import('../importers/texture-offer');

/** The jobs behind the dialog that puts pictures into a dictionary. `base` is what its parts are applied to. */
export function textureJobs(host: JobHost) {
  const readBase = async ({ name }: FileRef, base: Blob) =>
    readForEditing(name, await bytesIn(base), { loader: host.loader() });

  return {
    async offerTextures(
      dictionary: FileRef,
      base: Blob,
      files: { path: string; file: Blob }[],
      options: Pick<OfferRequest, 'target' | 'keepsAlpha'>,
    ) {
      const shown = new TextureNames(assetOf(await host.loader().read(dictionary), 'pictures')?.pictures ?? []);
      return (await textureOffer()).offerTextures(
        files.map(({ path, file }) => ({ path, read: () => bytesIn(file) })),
        { ...options, shown, base: await readBase(dictionary, base) },
      );
    },

    previewTexture: async (dictionary: FileRef, base: Blob, name: string, png: Blob, storage: Storage, size: number) =>
      (await textureOffer()).previewTexture(name, await bytesIn(png), storage, await readBase(dictionary, base), size),
  };
}
