import { history, historyKeymap } from '@codemirror/commands';
import { type ChangeSet, EditorState, type Extension } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { useMemo, useRef, useState } from 'react';
import type { Bytes } from '../../../core/assets/address';
import { sameBytes } from '../../../core/formats/binary/writer';
import { encodingFault, type TextChange, type TextEncoding } from '../../../core/importers/text-edit';
import type { FileEntry } from '../../../core/library/entry';
import { editEntry } from '../../state/edits';
import { attempt, notify } from '../../state/notices';
import { useTyping } from '../edit/use-typing';

interface TextEditing {
  isEditing: boolean;
  extension: Extension;
  start: () => void;
  apply: () => void;
  discard: () => void;
}

/** Typing gathers into one edit. Leaving the panel applies it, so nothing typed is lost. */
export function useTextEditing(entry: FileEntry, bytes: Bytes, encoding: TextEncoding): TextEditing {
  // What is typed counts from these bytes, whatever an undo or a drop does to the file meanwhile.
  const [base, setBase] = useState<Bytes>();
  const isEditing = base !== undefined;
  const [isTyped, setIsTyped] = useState(false);
  const pending = useRef<ChangeSet>(undefined);
  const written = useRef<ChangeSet>(undefined);
  const extension = useMemo(() => {
    if (!isEditing) return EditorState.readOnly.of(true);
    const gather = EditorView.updateListener.of(({ changes, docChanged }) => {
      if (!docChanged) return;
      pending.current = pending.current?.compose(changes) ?? changes;
      setIsTyped(true);
    });
    const refuseUnwritable = EditorState.changeFilter.of(({ changes }) => {
      let fault: string | undefined;
      changes.iterChanges(
        (_from, _to, _fromAfter, _toAfter, inserted) => (fault ??= encodingFault(inserted.toString(), encoding)),
      );
      if (fault) notify(fault, true);
      return !fault;
    });
    return [history(), keymap.of(historyKeymap), gather, refuseUnwritable];
  }, [isEditing, encoding]);

  function discard(): void {
    pending.current = undefined;
    setIsTyped(false);
    setBase(undefined);
  }
  async function write(): Promise<void> {
    const typed = pending.current;
    if (!typed || !base || written.current === typed) return;
    const changes: TextChange[] = [];
    typed.iterChanges((from, to, _fromAfter, _toAfter, inserted) =>
      changes.push({ from, to, insert: inserted.toString() }),
    );
    if (!written.current && !sameBytes(base, bytes))
      notify(`${entry.name} changed while you typed, and your text replaces it. Undo brings that version back.`, true);
    written.current = typed;
    try {
      await editEntry(entry, `edit ${entry.name}`, (api) => api.changeText(base, encoding, changes));
    } catch (error) {
      written.current = undefined;
      throw error;
    }
    // Keys pressed during the write keep the editor open, and go into the next one.
    if (pending.current === typed) discard();
  }
  function start(): void {
    written.current = undefined;
    setBase(bytes);
  }

  useTyping(entry.path, isTyped, write);
  const apply = (): void => (isTyped ? attempt(`change ${entry.name}`, write) : discard());
  return { isEditing, extension, start, apply, discard };
}
