import { history, historyKeymap } from '@codemirror/commands';
import { type ChangeSet, EditorState, type Extension } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import type { TextChange, TextEncoding } from '../../editing/text-edit';
import type { FileEntry } from '../../library/entry';
import { editEntry } from '../../state/edits';
import { attempt } from '../../state/notices';

interface TextEditing {
  isEditing: boolean;
  extension: Extension;
  start: () => void;
  apply: () => void;
  discard: () => void;
}

/** Typing gathers into one edit. Leaving the panel applies it, so nothing typed is lost. */
export function useTextEditing(entry: FileEntry, encoding: TextEncoding): TextEditing {
  const [isEditing, setIsEditing] = useState(false);
  const pending = useRef<ChangeSet>(undefined);
  const extension = useMemo(() => {
    if (!isEditing) return EditorState.readOnly.of(true);
    const gather = EditorView.updateListener.of(({ changes, docChanged }) => {
      if (docChanged) pending.current = pending.current?.compose(changes) ?? changes;
    });
    return [history(), keymap.of(historyKeymap), gather];
  }, [isEditing]);

  function discard(): void {
    pending.current = undefined;
    setIsEditing(false);
  }
  function apply(): void {
    const changes: TextChange[] = [];
    pending.current?.iterChanges((from, to, _fromAfter, _toAfter, inserted) =>
      changes.push({ from, to, insert: inserted.toString() }),
    );
    if (changes.length === 0) return discard();
    const typed = pending.current;
    pending.current = undefined;
    attempt(`change ${entry.name}`, () =>
      editEntry(entry, `edit ${entry.name}`, (api, file) => api.changeText(file, encoding, changes)).then(
        discard,
        (error: unknown) => {
          pending.current = pending.current ? typed?.compose(pending.current) : typed;
          throw error;
        },
      ),
    );
  }

  const onLeave = useEffectEvent(() => pending.current && apply());
  useEffect(() => {
    const control = new AbortController();
    addEventListener('beforeunload', (event) => pending.current && event.preventDefault(), control);
    return () => {
      control.abort();
      onLeave();
    };
  }, []);
  return { isEditing, extension, start: () => setIsEditing(true), apply, discard };
}
