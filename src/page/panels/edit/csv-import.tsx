import { FileUp } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { cellText, type Table } from '../../../core/assets/tables';
import type { FileEntry } from '../../../core/library/entry';
import { editEntry } from '../../state/edits';
import { attempt } from '../../state/notices';
import { useJob } from '../../state/use-job';
import { workspace } from '../../state/workspace';
import { Dialog } from '../common/dialog';
import { FileButton } from '../common/file-button';
import { countText } from '../common/format';
import { Failure } from '../common/states';
import { lackingLetters, useGameFont } from './cell-editor';

const MOST_SHOWN = 1000;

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
  const { value: texts, error } = useJob(
    (signal) =>
      workspace.run(
        'action',
        (api) =>
          api.readStringsCsv(
            csv,
            entry.name,
            rows.map(([, text]) => text),
          ),
        signal,
      ),
    [csv, entry, rows],
  );
  const apply = (): void =>
    texts &&
    attempt(`import ${csv.name}`, () =>
      editEntry(entry, `import ${csv.name}`, (api, file) => api.putStrings(file, texts)),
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
      {error && <Failure name={csv.name} text={error} />}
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
                  <td>{cellText(text, columns[1])}</td>
                  <td>{lackingLetters(font, text).join(' ')}</td>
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
