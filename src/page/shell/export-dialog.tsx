import { PackageOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ModelFormat } from '../../core/exporters/convert';
import { type ExportMode, planExport } from '../../core/exporters/export-plan';
import { type Entry, filesUnder, isFile, lineage } from '../../core/library/entry';
import { onlyGameIn } from '../../core/library/only-game';
import { INSTALLED_GAME } from '../../games/mashed/install/installed-game';
import { optionsOf, Select } from '../panels/common/controls';
import { Dialog } from '../panels/common/dialog';
import { countText, sizeText } from '../panels/common/format';
import { attempt } from '../state/notices';
import { workspace } from '../state/workspace';
import { exportEntry } from '../state/zip-export';

const MODES: { mode: ExportMode; label: string; detail: string }[] = [
  {
    mode: 'converted',
    label: 'Converted',
    detail: 'Pictures as PNG, models as GLB or OBJ, sound as WAV, tables as CSV and JSON. The rest is copied.',
  },
  { mode: 'originals', label: 'Originals', detail: 'The exact bytes, with each archive unpacked into a folder.' },
  {
    mode: 'installed',
    label: 'Installed game',
    detail: 'Only the game’s folder, with its archives whole. Your changes and mods are built into it.',
  },
];

function ExportDialog({ entry, onClose }: { entry: Entry; onClose: () => void }): ReactNode {
  const [chosen, setChosen] = useState<ExportMode>('converted');
  const [models, setModels] = useState<ModelFormat>('GLB');
  const inside = onlyGameIn([entry], workspace.host.game);
  // A game that is a folder on disk is installed already.
  const game = inside && lineage(inside).some(isFile) ? inside : undefined;
  const installing = chosen === 'installed' ? game : undefined;
  const exported = installing ?? entry;
  const options = installing ? INSTALLED_GAME : { mode: chosen, models };
  const name = `${installing ? INSTALLED_GAME.topName : entry.name || 'Library'} ${chosen}.zip`;
  const start = (): void => attempt('export', () => exportEntry(exported, options, name));
  const files = installing ? planExport(installing, 'installed').files.map(({ file }) => file) : filesUnder(entry);
  const size = files.reduce((sum, file) => sum + file.size, 0);
  return (
    <Dialog title={`Export ${entry.name || 'everything'}`} action="Save ZIP" onAction={start} onClose={onClose}>
      <p className="muted">
        {countText(files.length, 'file')}, {sizeText(size)}
      </p>
      {MODES.filter(({ mode }) => game ?? mode !== 'installed').map(({ mode, label, detail }) => (
        <label className="choice" key={mode}>
          <input type="radio" name="mode" checked={chosen === mode} onChange={() => setChosen(mode)} />
          <strong>{label}</strong>
          <span className="muted">{detail}</span>
        </label>
      ))}
      {chosen === 'converted' && (
        <Select
          label="Models as"
          value={models}
          options={optionsOf<ModelFormat>(['GLB', 'OBJ'])}
          onChange={setModels}
        />
      )}
    </Dialog>
  );
}

export function ExportButton({ entry }: { entry: Entry }): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <button type="button" onClick={() => setIsOpen(true)}>
        <PackageOpen /> Export…
      </button>
      {isOpen && <ExportDialog entry={entry} onClose={() => setIsOpen(false)} />}
    </>
  );
}
