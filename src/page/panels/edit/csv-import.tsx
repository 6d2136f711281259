import { FileUp } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { stringPart } from '../../../core/assets/table-parts';
import { cellText, type Table, withoutIconTokens } from '../../../core/assets/tables';
import type { FileEntry } from '../../../core/library/entry';
import { editParts } from '../../state/edits';
import { attempt } from '../../state/notices';
import { useJob } from '../../state/use-job';
import { workspace } from '../../state/workspace';
import { Select } from '../common/controls';
import { Dialog } from '../common/dialog';
import { FileButton } from '../common/file-button';
import { countText } from '../common/format';
import { lackingLetters, useGameFont } from './cell-editor';

const MOST_SHOWN = 1000;
const NO_COLUMN = -1;

function ImportDialog({
  entry,
  table,
  csv,
  onClose,
}: {
  entry: FileEntry;
  table: Table;
  csv: File;
  onClose: () => void;
}): ReactNode {
  const { rows, columns } = table;
  const font = useGameFont(entry);
  const [chosen, setChosen] = useState<number>();
  const { value, latest, error } = useJob(
    (signal) =>
      workspace.run(
        'action',
        (api) =>
          api.readStringsCsv(
            csv,
            entry.name,
            rows.map(([, text]) => text),
            chosen,
          ),
        signal,
      ),
    [csv, entry, rows, chosen],
  );
  const [texts, fault] = [value?.texts, error ?? value?.fault];
  const apply = (): void =>
    texts &&
    attempt(`import ${csv.name}`, () =>
      editParts(
        entry,
        `import ${csv.name}`,
        Array.from(texts, ([id, text]) => stringPart(id, text)),
      ),
    );
  return (
    <Dialog
      title={`Import ${csv.name} into ${entry.name}`}
      isWide
      action="Apply"
      isActionDisabled={!texts?.size}
      onAction={apply}
      onClose={onClose}
    >
      {latest && (
        <div className="row">
          <Select
            label="Take the strings from the column"
            value={chosen ?? latest.column ?? NO_COLUMN}
            options={latest.column === undefined ? [[NO_COLUMN, 'Choose…'], ...latest.choices] : latest.choices}
            onChange={(column) => setChosen(column === NO_COLUMN ? undefined : column)}
          />
        </div>
      )}
      {fault && (
        <p className="banner" role="alert">
          {fault}
        </p>
      )}
      {texts && (
        <p>
          {texts.size > 0
            ? `${countText(texts.size, 'string differs', 'strings differ')}.`
            : 'No string differs, so there is nothing to change.'}
        </p>
      )}
      {texts && texts.size > 0 && (
        <div className="scrolling-list" tabIndex={0}>
          <table className="string-changes">
            <thead>
              <tr>
                <th>Id</th>
                <th>Now</th>
                <th>After</th>
                <th>The font lacks</th>
              </tr>
            </thead>
            <tbody>
              {[...texts].slice(0, MOST_SHOWN).map(([id, text]) => (
                <tr key={id}>
                  <td>{id}</td>
                  <td className="muted">{cellText(rows[id][1], columns[1])}</td>
                  <td>{text}</td>
                  <td>{lackingLetters(font, withoutIconTokens(text)).join(' ')}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </Dialog>
  );
}

export function CsvImport({ entry, table }: { entry: FileEntry; table: Table }): ReactNode {
  const [csv, setCsv] = useState<File>();
  return (
    <>
      <FileButton accept=".csv,.tsv,.txt" onPick={([file]) => setCsv(file)}>
        <FileUp /> Import CSV…
      </FileButton>
      {csv && <ImportDialog entry={entry} table={table} csv={csv} onClose={() => setCsv(undefined)} />}
    </>
  );
}
