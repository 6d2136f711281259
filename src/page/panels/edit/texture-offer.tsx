import { type ReactNode, useId } from 'react';
import type { TextureOffer } from '../../../core/importers/texture-offer';
import type { Depth } from '../../../core/importers/texture-part';
import { type FileEntry, fileRef } from '../../../core/library/entry';
import { useJob } from '../../state/use-job';
import { workspace } from '../../state/workspace';
import { Thumbnail } from '../common/thumbnail';

interface OfferViewProps {
  dictionary: FileEntry;
  /** The bytes that the dictionary's parts are applied to. */
  base: Blob;
  offer: TextureOffer;
  depth: Depth;
  size: number;
  onChoose: (depth: Depth) => void;
}

/** A texture as it is, beside what a picture would make of it at the chosen depth. */
export function OfferView({ dictionary, base, offer, depth, size, onChoose }: OfferViewProps): ReactNode {
  const { name, png, shownAt, usual, wanted, choices, notes } = offer;
  const side = Math.ceil(size * devicePixelRatio);
  const group = useId();
  const before = useJob(
    async (signal) =>
      shownAt === undefined
        ? undefined
        : workspace.run('background', (api) => api.pictureThumbnail(fileRef(dictionary), shownAt, side), signal),
    [dictionary, shownAt, side],
  );
  const after = useJob(
    (signal) =>
      workspace.run(
        'background',
        (api) => api.previewTexture(fileRef(dictionary), base, name, png, { ...usual, ...wanted, depth }, side),
        signal,
      ),
    [dictionary, base, name, png, usual, wanted, depth, side],
  );
  return (
    <div className="texture-offer">
      <figure>
        <Thumbnail pixels={before.value} size={size} />
        <figcaption>{shownAt === undefined ? 'Not there yet' : 'Before'}</figcaption>
      </figure>
      <figure aria-busy={after.isPending}>
        <Thumbnail pixels={after.latest} size={size} />
        <figcaption>After</figcaption>
      </figure>
      <div className="stack" role="radiogroup" aria-label={`How ${name} is stored`}>
        <strong>
          {shownAt === undefined ? 'Add' : 'Replace'} {name}
        </strong>
        {notes.length > 0 && <p className="muted">{notes.join(' ')}</p>}
        {choices.map((choice) => (
          <label className="check" key={choice.depth}>
            <input type="radio" name={group} checked={choice.depth === depth} onChange={() => onChoose(choice.depth)} />
            {choice.label}
          </label>
        ))}
        {after.error && <p role="alert">{after.error}</p>}
      </div>
    </div>
  );
}
