import { standardKeymap } from '@codemirror/commands';
import { openSearchPanel, search, searchKeymap } from '@codemirror/search';
import { EditorState } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import { Search } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useMemo, useRef } from 'react';
import type { Text } from '../../../core/assets/asset';
import type { TextEncoding } from '../../../core/importers/text-edit';
import type { FileEntry } from '../../../core/library/entry';
import type { Engine } from '../../../games/mashed/assets/script';
import { isEditable } from '../../state/edits';
import { useRoute } from '../../state/route';
import { useKept } from '../../state/visit';
import { Select, Tool } from '../common/controls';
import { isTyping, useKeyDown } from '../common/use-shortcuts';
import { editorTheme } from './editor-theme';
import { luaSupport } from './lua-support';
import { followLinks } from './marks';
import { placeIn, returnTo, TOP } from './text-place';
import { useTextEditing } from './use-text-editing';
import { useTextureLinks } from './use-texture-links';

const ENCODINGS = [
  ['utf-8', 'UTF-8'],
  ['windows-1252', 'Western (Windows)'],
  ['shift_jis', 'Japanese (Shift JIS)'],
  ['utf-16le', 'UTF-16'],
] as const;

export function TextPanel({ entry, asset, engine }: { entry: FileEntry; asset: Text; engine?: Engine }): ReactNode {
  const [encoding, setEncoding] = useKept<TextEncoding>('encoding', 'utf-8');
  const text = useMemo(() => new TextDecoder(encoding).decode(asset.bytes), [asset, encoding]);
  const links = useTextureLinks(entry, asset.syntax === 'texture list' ? text : undefined);
  const { isEditing, extension, start, apply, discard } = useTextEditing(entry, asset.bytes, encoding);
  const isPlainText = !text.includes('\uFFFD') && !text.includes('\0') && ['utf-8', 'windows-1252'].includes(encoding);
  const line = Number(useRoute((route) => route.item));
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);
  const [memory] = useKept('place in the text', { place: TOP });

  useLayoutEffect(() => {
    // While typing goes on, a change elsewhere in the library must not reset the text.
    const typed = isEditing ? editor.current?.state.doc : undefined;
    const doc = typed ?? EditorState.create({ doc: text }).doc;
    const view = new EditorView({
      doc,
      ...returnTo(memory.place, doc),
      parent: parent.current ?? undefined,
      extensions: [
        lineNumbers(),
        highlightActiveLine(),
        search({ top: true }),
        keymap.of([...searchKeymap, ...standardKeymap]),
        editorTheme,
        followLinks,
        asset.syntax === 'lua' ? luaSupport(entry, engine) : (links ?? []),
        extension,
        EditorView.contentAttributes.of({ 'aria-label': entry.name, 'data-first-focus': '', tabindex: '0' }),
      ],
    });
    editor.current = view;
    if (isEditing) view.focus();
    return () => {
      memory.place = placeIn(view);
      view.destroy();
    };
  }, [text, entry, asset.syntax, engine, links, extension, isEditing, memory]);

  useLayoutEffect(() => {
    const view = editor.current;
    if (!view || !Number.isInteger(line) || line < 1 || line > view.state.doc.lines) return;
    const { from } = view.state.doc.line(line);
    view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: 'center' }) });
  }, [line]);

  // The browser's own Find sees only the lines in view.
  useKeyDown((event) => {
    if (event.key !== 'f' || !(event.ctrlKey || event.metaKey) || isTyping(event) || !editor.current) return;
    event.preventDefault();
    openSearchPanel(editor.current);
  });

  return (
    <div className="column">
      <div className="toolbar">
        <Tool label="Find (Ctrl+F)" Icon={Search} onClick={() => editor.current && openSearchPanel(editor.current)} />
        {isEditing ? (
          <>
            <button type="button" className="primary" onClick={apply}>
              Apply
            </button>
            <button type="button" onClick={discard}>
              Discard
            </button>
            <span className="muted">Line ends and the encoding stay as they are.</span>
          </>
        ) : (
          <>
            <Select label="Encoding" value={encoding} options={ENCODINGS} onChange={setEncoding} />
            {isEditable(entry) && (
              <button type="button" disabled={!isPlainText} onClick={start}>
                Edit text
              </button>
            )}
          </>
        )}
        {text.includes('\uFFFD') && (
          <span className="badge" data-tone="warning">
            Some characters are not valid in this encoding. Try another.
          </span>
        )}
        {text === '' && <span className="muted">This file is empty.</span>}
      </div>
      <div className="grow" ref={parent} />
    </div>
  );
}
