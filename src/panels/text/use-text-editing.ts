import { history, historyKeymap } from '@codemirror/commands';
import { type ChangeSet, EditorState, type Extension } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import type { Bytes } from '../../assets/address';
import { encodingFault, type TextChange, type TextEncoding } from '../../editing/text-edit';
import { sameBytes } from '../../formats/binary/writer';
import { entryAt, type FileEntry } from '../../library/entry';
import { useEdits } from '../../state/edit-history';
import { editEntry } from '../../state/edits';
import { library } from '../../state/jobs';
import { attempt, notify } from '../../state/notices';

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
  const pending = useRef<ChangeSet>(undefined);
  const extension = useMemo(() => {
    if (!isEditing) return EditorState.readOnly.of(true);
    const gather = EditorView.updateListener.of(({ changes, docChanged }) => {
      if (!docChanged) return;
      pending.current = pending.current?.compose(changes) ?? changes;
      useEdits.setState({ typingIn: entry.path });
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
  }, [isEditing, encoding, entry.path]);

  function discard(): void {
    pending.current = undefined;
    useEdits.setState({ typingIn: undefined });
    setBase(undefined);
  }
  function apply(): void {
    const changes: TextChange[] = [];
    pending.current?.iterChanges((from, to, _fromAfter, _toAfter, inserted) =>
      changes.push({ from, to, insert: inserted.toString() }),
    );
    if (changes.length === 0 || !base || !entryAt(library, entry.path)) return discard();
    if (!sameBytes(base, bytes))
      notify(`${entry.name} changed while you typed, and your text replaces it. Undo brings that version back.`, true);
    const typed = pending.current;
    pending.current = undefined;
    attempt(`change ${entry.name}`, () =>
      editEntry(entry, `edit ${entry.name}`, (api) => api.changeText(base, encoding, changes)).then(
        discard,
        (error: unknown) => {
          pending.current = pending.current ? typed?.compose(pending.current) : typed;
          throw error;
        },
      ),
    );
  }

  const onLeave = useEffectEvent(() => {
    if (pending.current) apply();
    useEdits.setState({ typingIn: undefined });
  });
  useEffect(() => () => onLeave(), []);
  return { isEditing, extension, start: () => setBase(bytes), apply, discard };
}
