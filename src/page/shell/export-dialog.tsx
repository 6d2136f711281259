import { PackageOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { CATEGORIES, type Category } from '../../core/exporters/categories';
import type { ModelFormat } from '../../core/exporters/convert';
import type { ExportMode } from '../../core/exporters/export-plan';
import { type Entry, isFile, lineage } from '../../core/library/entry';
import { onlyGameIn } from '../../core/library/only-game';
import { tallyExport } from '../../core/workspace/export-several';
import { INSTALLED_GAME } from '../../games/mashed/install/installed-game';
import { Check, optionsOf, Select } from '../panels/common/controls';
import { Dialog } from '../panels/common/dialog';
import { countText, sizeText } from '../panels/common/format';
import { attempt } from '../state/notices';
import { useJob } from '../state/use-job';
import { workspace } from '../state/workspace';
import { askToExport, exportEntries, useExportRequest } from '../state/zip-export';
import './export-dialog.css';

const MODES: { mode: ExportMode; label: string; detail: string }[] = [
  {
    mode: 'converted',
    label: 'Converted',
    detail: 'Pictures as PNG, models as GLB or OBJ, sound as WAV, tables as CSV and JSON.',
  },
  { mode: 'originals', label: 'Originals', detail: 'The exact bytes, with each archive unpacked into a folder.' },
  {
    mode: 'installed',
    label: 'Installed game',
    detail: 'Only the game’s folder, with its archives whole. Your changes and mods are built into it.',
  },
];

function KindChoice({ only, onChange }: { only: Category[]; onChange: (only: Category[]) => void }): ReactNode {
  return (
    <div className="row export-kinds" role="group" aria-label="Only these kinds">
      <span className="muted">Only</span>
      {CATEGORIES.map((category) => (
        <Check
          key={category}
          isOn={only.includes(category)}
          onChange={(isOn) =>
            onChange(CATEGORIES.filter((other) => (other === category ? isOn : only.includes(other))))
          }
        >
          {category}
        </Check>
      ))}
    </div>
  );
}

function ExportDialog({ entries, onClose }: { entries: Entry[]; onClose: () => void }): ReactNode {
  const [chosen, setChosen] = useState<ExportMode>('converted');
  const [models, setModels] = useState<ModelFormat>('GLB');
  const [kinds, setKinds] = useState<Category[]>([]);
  // The export unpacks the packed archives, so their files are counted too, as soon as they are listed.
  useJob(() => Promise.all(entries.map((entry) => workspace.listEverything(entry))), [entries]);
  const inside = entries.length === 1 ? onlyGameIn(entries, workspace.host.game) : undefined;
  // A game that is a folder on disk is installed already.
  const game = inside && lineage(inside).some(isFile) ? inside : undefined;
  const installing = chosen === 'installed' ? game : undefined;
  const exported = installing ? [installing] : entries;
  const only = chosen === 'converted' && kinds.length > 0 ? kinds : undefined;
  const options = installing ? INSTALLED_GAME : { mode: chosen, models, only };
  const what = entries.length === 1 ? entries[0].name : countText(entries.length, 'item');
  const name = `${installing ? INSTALLED_GAME.topName : what || 'Library'} ${only?.join(' ') ?? chosen}.zip`;
  const start = (): void => attempt('export', () => exportEntries(exported, options, name));
  const { count, size } = tallyExport(exported, chosen);
  return (
    <Dialog title={`Export ${what || 'everything'}`} action="Save ZIP" onAction={start} onClose={onClose}>
      <p className="muted">
        {only && `The ${only.join(', ')} in `}
        {countText(count, 'file')}, {sizeText(size)}
      </p>
      {MODES.filter(({ mode }) => game ?? mode !== 'installed').map(({ mode, label, detail }) => (
        <label className="choice" key={mode}>
          <input type="radio" name="mode" checked={chosen === mode} onChange={() => setChosen(mode)} />
          <strong>{label}</strong>
          <span className="muted">
            {detail}
            {mode === 'converted' && (kinds.length > 0 ? ' The rest is left out.' : ' The rest is copied.')}
          </span>
        </label>
      ))}
      {chosen === 'converted' && <KindChoice only={kinds} onChange={setKinds} />}
      {chosen === 'converted' && (only?.includes('models') ?? true) && (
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

/** The one Export dialog, which the header and the menus of rows open. */
export function RequestedExport(): ReactNode {
  const entries = useExportRequest((request) => request.entries);
  return entries && <ExportDialog entries={entries} onClose={() => askToExport(undefined)} />;
}

export function ExportButton({ entry }: { entry: Entry }): ReactNode {
  return (
    <button type="button" onClick={() => askToExport([entry])}>
      <PackageOpen /> Export…
    </button>
  );
}
