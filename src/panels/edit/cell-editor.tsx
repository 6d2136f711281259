import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { assetOf } from '../../assets/asset';
import { type Font, layOut } from '../../assets/font';
import { cellText, type Table, withoutIconTokens } from '../../assets/tables';
import { entryAt, type FileEntry, fileRef } from '../../library/entry';
import { nearestFiles } from '../../library/lookup';
import { useEdits } from '../../state/edit-history';
import { editEntry } from '../../state/edits';
import { background, library } from '../../state/jobs';
import { attempt, messageOf } from '../../state/notices';
import { useJob } from '../../state/use-job';
import { Select } from '../common/controls';
import { FontLine } from '../texture/font-line';
import './edit.css';

export const editableColumns = ({ slots, isGameText }: Table, row: number): number[] =>
  isGameText ? [1] : (slots?.[row] ?? []).flatMap((slot, column) => (slot ? column : []));

/** The PC font nearest to a language file. */
export function useGameFont(entry: FileEntry, isWanted = true): Font | undefined {
  return useJob(
    async (signal) => {
      const font = isWanted ? nearestFiles(entry, /(?<!\/(ps2|xbox))\/[^/]*\.rwf$/i, undefined, 1).at(0) : undefined;
      return font && assetOf((await background.run((api) => api.open(fileRef(font), 'near'), signal)).contents, 'font');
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

  const isSettled = useRef(false);
  const write = (): Promise<void> =>
    editEntry(entry, `change ${label} in ${entry.name}`, (api, file) =>
      slot
        ? api.putNumber(file, slot, Number.parseFloat(text))
        : api.putStrings(file, new Map([[row, withoutIconTokens(text)]])),
    );
  function cancel(): void {
    isSettled.current = true;
    onClose();
  }
  function apply(): void {
    if (!isTyped) return cancel();
    isSettled.current = true;
    write().then(onClose, (error: unknown) => {
      isSettled.current = false;
      setFault(messageOf(error));
    });
  }
  // Going to another cell or file applies what was typed, as leaving a script does.
  const onLeave = useEffectEvent(
    () => isTyped && !isSettled.current && entryAt(library, entry.path) && attempt(`change ${label}`, write),
  );
  useEffect(() => () => void onLeave(), []);
  useEffect(() => {
    useEdits.setState({ typingIn: isTyped ? entry.path : undefined });
    return () => useEdits.setState({ typingIn: undefined });
  }, [isTyped, entry.path]);

  const range =
    slot &&
    ({ type: 'number', min: slot.min, max: slot.max, step: slot.type === 'f32' ? 'any' : 1, required: true } as const);
  const meanings = columns[column].labels?.map((meaning, value) => `${value} ${meaning}`).join(', ');
  return (
    <form className="edit-bar" action={apply} onKeyDown={({ key }) => key === 'Escape' && cancel()}>
      <div className="toolbar">
        {choices.length > 1 ? (
          <Select label={String(rows[row][0])} value={column} options={choices} onChange={onColumn} />
        ) : (
          <strong>{label}</strong>
        )}
        <input
          type="text"
          {...range}
          className="grow"
          aria-label="New value"
          autoFocus
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <span className="muted">
          {slot ? (meanings ?? `${slot.min} to ${slot.max}`) : 'Icons: {icon 08} to {icon 0E}'}
        </span>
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
