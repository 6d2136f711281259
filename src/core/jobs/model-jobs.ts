import type { ModelOffer, ModelOptions, ModelTarget } from '../importers/model/model-offer-types';
import { readForEditing } from '../mods/edited-file';
import { bytesIn } from '../mods/hash';
import type { JobHost } from './job-host';
import { type DrawableScene, drawableScene } from './picture-jobs';

/** The job behind the dialog that puts a GLB into a model. */
export const modelJobs = (host: JobHost) => ({
  async offerModel(target: ModelTarget, glb: Blob, options: ModelOptions): Promise<ModelOffer<DrawableScene>> {
    const loader = host.loader();
    const [own, ...paints] = await Promise.all(
      [target, ...(options.paints ?? [])].map(async ({ file, base }) => ({
        file,
        base: await readForEditing(file.name, await bytesIn(base), { loader }),
      })),
    );
    const { offerModel } = await import('../importers/model/model-offer');
    const offer = await offerModel(own, await bytesIn(glb), options, paints);
    return { ...offer, preview: drawableScene(offer.preview) };
  },
});
