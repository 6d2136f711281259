import { type ReactNode, useRef, useState } from 'react';
import { assetOf } from '../../../core/assets/asset';
import { type Font, layOut } from '../../../core/assets/font';
import { numberPart, stringPart } from '../../../core/assets/table-parts';
import { cellLabels, cellText, type Table, withoutIconTokens } from '../../../core/assets/tables';
import { numberFault } from '../../../core/formats/binary/editable';
import { type FileEntry, fileRef } from '../../../core/library/entry';
import { nearestForPlatform } from '../../../core/library/lookup';
import { MATRIX_TABLE, rowsIn } from '../../../games/mashed/editing/matrix-rows';
import { editRow } from '../../../games/mashed/editing/row-edits';
import { editing, editParts } from '../../state/edits';
import { messageOf } from '../../state/notices';
import { useJob } from '../../state/use-job';
import { workspace } from '../../state/workspace';
import { Select } from '../common/controls';
import { FontLine } from '../texture/font-line';
import { useTyping } from './use-typing';
import './edit.css';

export const editableColumns = ({ slots, isGameText }: Table, row: number): number[] =>
  isGameText ? [1] : (slots?.[row] ?? []).flatMap((slot, column) => (slot ? column : []));

/** The font nearest to a language file, of its game's platform. */
export function useGameFont(entry: FileEntry, isWanted = true): Font | undefined {
  return useJob(
    async (signal) => {
      const font = isWanted ? nearestForPlatform(entry, /\.rwf$/i, workspace.host.game) : undefined;
      return (
        font &&
        assetOf((await workspace.run('background', (api) => api.open(fileRef(font), 'near'), signal)).contents, 'font')
      );
    },
    [entry, isWanted],
  ).latest;
}

export const lackingLetters = (font: Font | undefined, text: string): string[] =>
  font ? layOut(font, text).lacking : [];

interface CellEditorProps {
  entry: FileEntry;
  table: Table;
  row: number;
  column: number;
  onColumn: (column: number) => void;
  onClose: () => void;
}

export function CellEditor({ entry, table, row, column, onColumn, onClose }: CellEditorProps): ReactNode {
  const { columns, rows, isGameText } = table;
  const [stored] = useState(cellText(rows[row][column], columns[column]));
  const [text, setText] = useState(stored);
  const isTyped = text !== stored;
  const [fault, setFault] = useState<string>();
  const slot = table.slots?.[row][column];
  const font = useGameFont(entry, isGameText === true);
  const label = `${columns[column].name} of ${rows[row][0]}`;
  const choices = editableColumns(table, row).map((index) => [index, columns[index].name] as const);

  async function change(): Promise<void> {
    const value = Number.parseFloat(text);
    const refusal = slot && numberFault(slot, value);
    if (refusal) throw new RangeError(refusal);
    const step = `change ${label} in ${entry.name}`;
    if (table.name === MATRIX_TABLE) {
      // A part counts the rows of the original, which are not those on screen once one has been deleted.
      const was = rowsIn(table)[row].numbers;
      await editRow(editing(), entry.path, step, { row, was, numbers: was.with(column - 1, value) });
      return;
    }
    const part = slot ? numberPart(table, row, column, value) : stringPart(row, text);
    await editParts(entry, step, [part]);
  }
  // The write that is under way or done. Cancel counts as one, so that closing the editor writes nothing.
  const written = useRef<Promise<void>>(undefined);
  function write(): Promise<void> {
    written.current ??= change().catch((error: unknown) => {
      written.current = undefined;
      setFault(messageOf(error));
      throw new Error(`${label} cannot be “${text}”. ${messageOf(error)}`);
    });
    return written.current;
  }
  function cancel(): void {
    written.current = Promise.resolve();
    onClose();
  }
  function apply(): void {
    if (isTyped) write().then(onClose, () => undefined);
    else cancel();
  }
  // Once another cell is being edited, closing would close that cell's editor instead.
  const form = useRef<HTMLFormElement>(null);
  useTyping(entry.path, isTyped, () => write().then(() => void (form.current && onClose())));

  const range =
    slot &&
    ({ type: 'number', min: slot.min, max: slot.max, step: slot.type === 'f32' ? 'any' : 1, required: true } as const);
  const words = cellLabels(table, row, column);
  return (
    <form ref={form} className="edit-bar" action={apply} onKeyDown={({ key }) => key === 'Escape' && cancel()}>
      <div className="toolbar">
        {choices.length > 1 ? (
          <Select label={String(rows[row][0])} value={column} options={choices} onChange={onColumn} />
        ) : (
          <strong>{label}</strong>
        )}
        {words ? (
          <>
            <select aria-label="New value" autoFocus value={text} onChange={(event) => setText(event.target.value)}>
              {!(stored in words) && <option>{stored}</option>}
              {words.map((word, value) => (
                <option key={word} value={value}>
                  {word}
                </option>
              ))}
            </select>
            <span className="grow" />
          </>
        ) : (
          <>
            <input
              type="text"
              {...range}
              className="grow"
              aria-label="New value"
              autoFocus
              value={text}
              onChange={(event) => setText(event.target.value)}
            />
            <span className="muted">{slot ? `${slot.min} to ${slot.max}` : 'Icons: {icon 08} to {icon 0E}'}</span>
          </>
        )}
        <button type="submit" className="primary">
          Apply
        </button>
        <button type="button" onClick={cancel}>
          Cancel
        </button>
      </div>
      {fault && (
        <p className="banner" role="alert">
          {fault}
        </p>
      )}
      {font && <FontLine font={font} text={withoutIconTokens(text)} />}
      {isGameText && !font && <p className="note">Open Font36.piz to see this in the game’s font.</p>}
    </form>
  );
}
