import type { ModelOffer, ModelOptions, ModelTarget } from '../importers/model/model-offer-types';
import type { JobHost } from './job-host';

/** The job behind the dialog that puts a GLB into a model. */
export const modelJobs = (_host: JobHost) => ({
  offerModel: (_target: ModelTarget, _glb: Blob, _options: ModelOptions): Promise<ModelOffer> =>
    Promise.reject(new Error('Models cannot be replaced yet.')),
});
