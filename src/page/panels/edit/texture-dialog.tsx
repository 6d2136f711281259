import { type ReactNode, useState } from 'react';
import { assetOf } from '../../../core/assets/asset';
import { sameName, stemOf } from '../../../core/assets/names';
import type { LevelRef, Picture } from '../../../core/assets/pictures';
import { ExportPaths } from '../../../core/exporters/export-plan';
import type { TextureOffer } from '../../../core/importers/new-texture';
import { type FileEntry, fileRef } from '../../../core/library/entry';
import { editEntry } from '../../state/edits';
import { attempt, messageOf } from '../../state/notices';
import { useJob } from '../../state/use-job';
import { workspace } from '../../state/workspace';
import { Check } from '../common/controls';
import { Dialog } from '../common/dialog';
import { countText } from '../common/format';
import { PictureThumbnail } from '../common/thumbnail';
import './edit.css';

const LONGEST_NAME = 31;

/** Pictures to put into a dictionary: in place of the `nth` texture of a name, or else each by its own name. */
export interface TextureRequest {
  dictionary: FileEntry;
  files: File[];
  target?: { name: string; nth: number };
}

interface Proposal {
  name: string;
  nth: number;
  old?: Picture<LevelRef>;
  offer?: TextureOffer;
  fault?: string;
}

function matchByName(pictures: Picture<LevelRef>[], { files, target }: TextureRequest): (Proposal & { file: File })[] {
  const paths = new ExportPaths();
  const exported = pictures.map(({ name }) => stemOf(paths.claim('', `${name}.png`)));
  return files.map((file) => {
    const old = target
      ? pictures.filter(({ name }) => name === target.name).at(target.nth)
      : pictures[exported.findIndex((name) => sameName(name, stemOf(file.name)))];
    const name = old?.name ?? stemOf(file.name);
    const isTwice = files.some((other) => other !== file && sameName(stemOf(other.name), stemOf(file.name)));
    const isBadName = !old && (name.length > LONGEST_NAME || /[^\x20-\xff]/.test(name));
    const fault = isTwice
      ? 'Two of the files have this name.'
      : isBadName
        ? `A texture’s name is at most ${LONGEST_NAME} Latin-1 letters.`
        : undefined;
    return { file, name, old, fault, nth: old ? pictures.filter((other) => other.name === name).indexOf(old) : 0 };
  });
}

async function propose(request: TextureRequest, keepsAlpha: boolean, signal: AbortSignal): Promise<Proposal[]> {
  const { contents } = await workspace.run('action', (api) => api.open(fileRef(request.dictionary), 'near'), signal);
  const proposals = matchByName(assetOf(contents, 'pictures')?.pictures ?? [], request);
  for (const proposal of proposals.filter(({ fault }) => !fault)) {
    const offering = workspace.run(
      'action',
      (api) => api.offerTexture(proposal.file, proposal.old?.levels[0], keepsAlpha),
      signal,
    );
    Object.assign(
      proposal,
      await offering.then(
        (offer) => ({ offer }),
        (error: unknown) => ({ fault: messageOf(error) }),
      ),
    );
  }
  return proposals;
}

function ProposalView({
  proposal: { name, old, offer, fault },
  size,
  chosen,
  onChoose,
}: {
  proposal: Proposal;
  size: number;
  chosen: number;
  onChoose: (index: number) => void;
}): ReactNode {
  return (
    <div className="offer stack">
      <p role={fault ? 'alert' : undefined}>
        <strong>
          {old ? 'Replace' : 'Add'} {name}.
        </strong>{' '}
        {fault ?? offer?.notes.join(' ')}
      </p>
      <div className="row">
        {offer?.choices.map(({ label, levels }, index) => (
          <label className="choice" key={label}>
            <input type="radio" checked={chosen === index} onChange={() => onChoose(index)} />
            <strong>{label}</strong>
            <PictureThumbnail picture={levels} size={size} />
          </label>
        ))}
      </div>
    </div>
  );
}

export function TextureDialog({ request, onClose }: { request: TextureRequest; onClose: () => void }): ReactNode {
  const [keepsAlpha, setKeepsAlpha] = useState(true);
  const [chosen, setChosen] = useState<Partial<Record<number, number>>>({});
  const {
    value,
    latest: proposals = [],
    error,
  } = useJob((signal) => propose(request, keepsAlpha, signal), [request, keepsAlpha]);
  const choiceOf = ({ offer }: Proposal, index: number): number =>
    Math.min(chosen[index] ?? 0, (offer?.choices.length ?? 0) - 1);
  const edits = proposals.flatMap((proposal, index) =>
    proposal.offer?.choices.length
      ? { name: proposal.name, nth: proposal.nth, levels: proposal.offer.choices[choiceOf(proposal, index)].levels }
      : [],
  );
  const same = proposals.filter(({ offer }) => offer?.choices.length === 0).length;
  const apply = (): void =>
    attempt('change the textures', () =>
      editEntry(request.dictionary, `change ${edits.map(({ name }) => name).join(', ')}`, (api, file) =>
        api.putTextures(file, edits),
      ),
    );
  return (
    <Dialog
      title={`Textures of ${request.dictionary.name}`}
      isWide
      action="Apply"
      isActionDisabled={!value || edits.length === 0}
      onAction={apply}
      onClose={onClose}
    >
      {!value && <p className="muted">{error ?? 'Building the mip levels…'}</p>}
      <div className="scrolling-list">
        {proposals.map(
          (proposal, index) =>
            proposal.offer?.choices.length !== 0 && (
              <ProposalView
                key={index}
                proposal={proposal}
                size={proposals.length > 1 ? 128 : 256}
                chosen={choiceOf(proposal, index)}
                onChoose={(choice) => setChosen({ ...chosen, [index]: choice })}
              />
            ),
        )}
      </div>
      {value?.length === 0 && <p>There are no picture files in that folder.</p>}
      {same > 0 && (
        <p className="muted">
          {countText(same, 'picture is', 'pictures are')} the same as in the dictionary, and left alone.
        </p>
      )}
      {proposals.some(({ offer }) => offer?.couldKeepAlpha) && (
        <Check isOn={keepsAlpha} onChange={setKeepsAlpha}>
          Keep the old alpha where the new picture has none
        </Check>
      )}
    </Dialog>
  );
}
