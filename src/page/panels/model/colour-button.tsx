import { Paintbrush } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Mesh } from '../../../core/assets/model';
import { modelParts } from '../../../core/assets/model-parts';
import { tintOf } from '../../../core/assets/surface';
import { colourPart } from '../../../core/importers/model/model-part';
import type { FileEntry } from '../../../core/library/entry';
import { editPartsOfFiles } from '../../../core/workspace/edit-files';
import type { CarFiles } from '../../../games/mashed/assets/car';
import type { Pick3d } from '../../drawing/drawn-scene';
import { editing } from '../../state/edits';
import { attempt } from '../../state/notices';
import { Slider } from '../common/controls';
import { Dialog } from '../common/dialog';
import { AllPaints, otherPaints } from './other-paints';
import { takesGlb } from './replace/replacement';

const toHex = (colour: number[]): string =>
  `#${colour
    .slice(0, 3)
    .map((value) => value.toString(16).padStart(2, '0'))
    .join('')}`;
const fromHex = (hex: string): number[] => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));

interface ColourDialogProps {
  entry: FileEntry;
  others: FileEntry[];
  name: string;
  mesh: Mesh;
  slot: number;
  onClose: () => void;
}

function ColourDialog({ entry, others, name, mesh, slot, onClose }: ColourDialogProps): ReactNode {
  const material = mesh.materials[slot];
  const [colour, setColour] = useState(() => tintOf(mesh, material, false).map((value) => Math.round(value * 255)));
  const [isForAllPaints, setIsForAllPaints] = useState(false);
  function apply(): Promise<boolean> {
    const parts = [colourPart(name, slot, colour)];
    const files = [entry, ...(isForAllPaints ? others : [])].map(({ path }) => ({ path, parts }));
    return editPartsOfFiles(editing(), `change the colour of ${name}`, files);
  }
  return (
    <Dialog
      title={`Colour of ${name}, material ${slot}`}
      action="Apply"
      onAction={() => attempt('change the colour', apply)}
      onClose={onClose}
    >
      <div className="colour-fields">
        <span className="muted">Colour</span>
        <input
          type="color"
          aria-label="Colour"
          value={toHex(colour)}
          onChange={({ target }) => setColour([...fromHex(target.value), colour[3]])}
        />
        <span>{colour.slice(0, 3).join(', ')}</span>
        <span className="muted">Alpha</span>
        <Slider aria-label="Alpha" max={255} value={colour[3]} onChange={(alpha) => setColour(colour.with(3, alpha))} />
        <span>{colour[3]}</span>
      </div>
      {material.texture && (
        <p className="muted">
          The colour multiplies the texture {material.texture.name}, so white leaves that as it is.
        </p>
      )}
      <AllPaints others={others.length} isOn={isForAllPaints} onChange={setIsForAllPaints} />
    </Dialog>
  );
}

/** Edits the colour of the picked surface's material, where the model is one that can be changed. */
export function ColourButton({ entry, car, picked }: { entry: FileEntry; car?: CarFiles; picked: Pick3d }): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  const part = modelParts(picked.placement.model).find(({ node }) => node === picked.node);
  if (!part || !picked.part || part.node.kind !== 'atomic' || !takesGlb(entry)) return null;
  return (
    <>
      <button type="button" onClick={() => setIsOpen(true)}>
        <Paintbrush /> Change the colour…
      </button>
      {isOpen && (
        <ColourDialog
          entry={entry}
          others={otherPaints(entry, car)}
          name={part.name}
          mesh={part.mesh}
          slot={picked.part.material}
          onClose={() => setIsOpen(false)}
        />
      )}
    </>
  );
}
