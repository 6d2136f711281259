import { type ReactNode, useState } from 'react';
import { isClutter } from '../../../core/assets/names';
import type { TextureOffer } from '../../../core/importers/texture-offer';
import { type Depth, texturePart } from '../../../core/importers/texture-part';
import { type FileEntry, fileRef } from '../../../core/library/entry';
import { bytesIn } from '../../../core/mods/hash';
import { partBaseOf } from '../../../core/workspace/part-base';
import { editing, editParts } from '../../state/edits';
import { attempt } from '../../state/notices';
import { useJob } from '../../state/use-job';
import { workspace } from '../../state/workspace';
import { Check } from '../common/controls';
import { Dialog } from '../common/dialog';
import { countText } from '../common/format';
import { PassedOver } from '../common/passed-over';
import { OfferView } from './texture-offer';
import './texture-dialog.css';

/** Pictures to put into a dictionary: in place of the `nth` texture of a name, or else each by its own name. */
export interface TextureRequest {
  dictionary: FileEntry;
  files: File[];
  target?: { name: string; nth: number };
}

async function propose({ dictionary, files, target }: TextureRequest, keepsAlpha: boolean, signal: AbortSignal) {
  const base = await partBaseOf(editing(), dictionary);
  const picked = files
    .map((file) => ({ path: file.webkitRelativePath || file.name, file }))
    .filter(({ path }) => !isClutter(path));
  const found = await workspace.run(
    'action',
    (api) => api.offerTextures(fileRef(dictionary), base, picked, { target, keepsAlpha }),
    signal,
  );
  return { ...found, base };
}

export function TextureDialog({ request, onClose }: { request: TextureRequest; onClose: () => void }): ReactNode {
  const { dictionary } = request;
  const [keepsAlpha, setKeepsAlpha] = useState(true);
  const [chosen, setChosen] = useState(new Map<string, Depth>());
  const { value, latest, error } = useJob((signal) => propose(request, keepsAlpha, signal), [request, keepsAlpha]);
  const offers = latest?.offers ?? [];
  const depthOf = ({ name, choices, usual }: TextureOffer): Depth =>
    choices.find(({ depth }) => depth === chosen.get(name))?.depth ?? usual.depth;

  async function apply(): Promise<void> {
    const parts = await Promise.all(
      offers.map(async (offer) =>
        texturePart(offer.name, await bytesIn(offer.png), offer.usual, { ...offer.wanted, depth: depthOf(offer) }),
      ),
    );
    await editParts(dictionary, `change ${parts.length > 1 ? `${parts.length} textures` : parts[0].name}`, parts);
  }

  return (
    <Dialog
      title={`Textures of ${dictionary.name}`}
      isWide
      action="Apply"
      isActionDisabled={!value || offers.length === 0}
      onAction={() => attempt('change the textures', apply)}
      onClose={onClose}
    >
      {error && <p role="alert">{error}</p>}
      {!latest && !error && <p className="muted">Reading the pictures…</p>}
      {latest && offers.length > 0 && (
        <div className="texture-offers">
          {offers.map((offer) => (
            <OfferView
              key={offer.name}
              dictionary={dictionary}
              base={latest.base}
              offer={offer}
              size={offers.length > 1 ? 112 : 224}
              depth={depthOf(offer)}
              onChoose={(depth) => setChosen(new Map(chosen).set(offer.name, depth))}
            />
          ))}
        </div>
      )}
      {latest?.couldKeepAlpha && (
        <Check isOn={keepsAlpha} onChange={setKeepsAlpha}>
          Keep the old alpha where the new picture has none
        </Check>
      )}
      {latest && latest.sameCount > 0 && (
        <p className="muted">
          {countText(latest.sameCount, 'picture is', 'pictures are')} the same as in the dictionary, and left alone.
        </p>
      )}
      {latest && latest.passedOver.length > 0 && <PassedOver files={latest.passedOver} />}
    </Dialog>
  );
}
