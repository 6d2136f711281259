import { PackageOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ModelFormat } from '../../core/exporters/convert';
import type { ExportMode } from '../../core/exporters/export-plan';
import { type Entry, filesUnder } from '../../core/library/entry';
import { optionsOf, Select } from '../panels/common/controls';
import { Dialog } from '../panels/common/dialog';
import { countText, sizeText } from '../panels/common/format';
import { attempt } from '../state/notices';
import { exportEntry } from '../state/zip-export';

const MODES: { mode: ExportMode; label: string; detail: string }[] = [
  {
    mode: 'converted',
    label: 'Converted',
    detail: 'Pictures as PNG, models as GLB or OBJ, sound as WAV, tables as CSV and JSON. The rest is copied.',
  },
  { mode: 'originals', label: 'Originals', detail: 'The exact bytes, with each archive unpacked into a folder.' },
];

function ExportDialog({ entry, onClose }: { entry: Entry; onClose: () => void }): ReactNode {
  const [chosen, setChosen] = useState<ExportMode>('converted');
  const [models, setModels] = useState<ModelFormat>('GLB');
  const start = (): void =>
    attempt('export', () => exportEntry(entry, { mode: chosen, models }, `${entry.name || 'Library'} ${chosen}.zip`));
  return (
    <Dialog title={`Export ${entry.name || 'everything'}`} action="Save ZIP" onAction={start} onClose={onClose}>
      <p className="muted">
        {countText(filesUnder(entry).length, 'file')}, {sizeText(entry.size)}
      </p>
      {MODES.map(({ mode, label, detail }) => (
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
