import { useState } from 'react';
import { assetOf } from '../../../../core/assets/asset';
import { describeProblem } from '../../../../core/assets/problem';
import type { ImportChoices, ModelOffer, ModelTarget } from '../../../../core/importers/model/model-offer-types';
import { type FileEntry, fileRef } from '../../../../core/library/entry';
import { partBaseOf } from '../../../../core/workspace/part-base';
import { editing } from '../../../state/edits';
import { useJob } from '../../../state/use-job';
import { workspace } from '../../../state/workspace';
import { otherPaints } from '../other-paints';

const targetOf = async (entry: FileEntry): Promise<ModelTarget> => ({
  file: fileRef(entry),
  base: await partBaseOf(editing(), entry),
});

async function readModel(entry: FileEntry, signal: AbortSignal) {
  const { contents } = await workspace.run('action', (api) => api.open(fileRef(entry), 'near'), signal);
  const scene = assetOf(contents, 'scene');
  if (!scene) throw new Error(contents.failure ? describeProblem(contents.failure) : `${entry.name} is not a model.`);
  const paints = await Promise.all(otherPaints(entry, assetOf(contents, 'car')).map(targetOf));
  return { scene, target: await targetOf(entry), paints };
}

/** What the GLB would do with these choices. If a choice fails, `offer` stays the last good one, so that it can be taken back. */
export function useOffer(entry: FileEntry, glb: File, choices: ImportChoices, isForAllPaints: boolean) {
  const { value: model, error: readError } = useJob((signal) => readModel(entry, signal), [entry]);
  const { value, error } = useJob(
    async (signal) => {
      if (!model) return undefined;
      const options = { ...choices, paints: isForAllPaints ? model.paints : [] };
      return workspace.run('action', (api) => api.offerModel(model.target, glb, options), signal);
    },
    [model, glb, choices, isForAllPaints],
  );
  const [offer, setOffer] = useState<ModelOffer>();
  if (value && value !== offer) setOffer(value);
  return { model, offer, isCurrent: value !== undefined, error: readError ?? error };
}
