import { CircleAlert, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { baseName } from '../../../../core/assets/names';
import type { ImportChoices, ModelOffer } from '../../../../core/importers/model/model-offer-types';
import type { FileEntry } from '../../../../core/library/entry';
import { editPartsOfFiles } from '../../../../core/workspace/edit-files';
import { editing } from '../../../state/edits';
import { attempt } from '../../../state/notices';
import { Check, Facts, Section } from '../../common/controls';
import { Dialog } from '../../common/dialog';
import { AllPaints } from '../other-paints';
import { Comparison } from './comparison';
import { ObjectList } from './object-list';
import { PartList } from './part-list';
import { useOffer } from './use-offer';
import './replace.css';

function apply(name: string, { edits }: ModelOffer): void {
  const files = edits.map(({ file, parts }) => ({ path: file.path, parts }));
  attempt(`replace ${name}`, () => editPartsOfFiles(editing(), `replace ${name}`, files));
}

function TextureList({ textures }: Pick<ModelOffer, 'textures'>): ReactNode {
  const facts = textures.map(({ name, dictionary, isNew }) => [
    name,
    `${isNew ? 'added to' : 'changed in'} ${baseName(dictionary)}`,
  ]);
  return (
    textures.length > 0 && (
      <Section title={`Textures (${textures.length})`}>
        <Facts facts={Object.fromEntries(facts)} />
      </Section>
    )
  );
}

/** Shows what a GLB would do to a model, and lets the user steer that before anything changes. */
export function ReplaceDialog({
  entry,
  file,
  onClose,
}: {
  entry: FileEntry;
  file: File;
  onClose: () => void;
}): ReactNode {
  const [choices, setChoices] = useState<ImportChoices>({});
  const [isForAllPaints, setIsForAllPaints] = useState(false);
  const [marked, setMarked] = useState<string>();
  const { model, offer, isCurrent, error } = useOffer(entry, file, choices, isForAllPaints);
  const { deleted = [], assigned = {}, keepsPlace = false } = choices;
  const choose = (more: ImportChoices): void => setChoices({ ...choices, ...more });
  const assign = (object: string, parts: string[]): void =>
    choose({ assigned: { ...assigned, [object]: parts }, deleted: deleted.filter((name) => !parts.includes(name)) });

  return (
    <Dialog
      title={`Replace ${entry.name} with ${file.name}`}
      action={offer || !error ? 'Apply' : undefined}
      isActionDisabled={!isCurrent || !offer?.isChanged}
      onAction={() => offer && apply(entry.name, offer)}
      onClose={onClose}
    >
      {!offer && !error && <p className="muted">Reading the model…</p>}
      {!offer && error && <p role="alert">{error}</p>}
      {model && offer && (
        <div className="model-offer" aria-busy={!isCurrent && !error}>
          <div className="column">
            <div className="model-warnings">
              {error && (
                <div role="alert" className="banner">
                  <CircleAlert /> <p>{error}</p>
                </div>
              )}
              {offer.warnings.map((warning) => (
                <div role="status" className="banner" key={warning}>
                  <TriangleAlert /> <p>{warning}</p>
                </div>
              ))}
            </div>
            <Comparison before={model.scene} after={offer.preview} marked={marked} />
          </div>
          <aside aria-label="What changes">
            <div className="section stack">
              {!offer.isChanged && <p>{entry.name} would stay as it is.</p>}
              {entry.isEdited && (
                <p className="muted">Each part in the file takes the place of your earlier changes to that part.</p>
              )}
              <AllPaints others={model.paints.length} isOn={isForAllPaints} onChange={setIsForAllPaints} />
              {(offer.isNewShape || Object.values(assigned).some((parts) => parts.length > 0)) && (
                <Check isOn={!keepsPlace} onChange={(isOn) => choose({ keepsPlace: !isOn })}>
                  Stand it where the old one stood
                </Check>
              )}
            </div>
            <ObjectList offer={offer} assigned={assigned} onAssign={assign} />
            <TextureList textures={offer.textures} />
            <PartList
              parts={offer.parts}
              deleted={deleted}
              onDelete={(names) => choose({ deleted: names })}
              marked={marked}
              onMark={setMarked}
            />
          </aside>
        </div>
      )}
    </Dialog>
  );
}
