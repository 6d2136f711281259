import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const control = {
  background: 'var(--surface-raised)',
  border: '1px solid var(--border-strong)',
  borderRadius: 'var(--radius)',
  fontSize: 'inherit',
};

export const editorTheme: Extension = [
  EditorView.theme({
    '&': { height: '100%' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { fontFamily: 'var(--mono)', fontSize: '12.5px', lineHeight: '1.6' },
    '.cm-content': { caretColor: 'var(--text)' },
    '.cm-gutters': { background: 'var(--surface)', border: 'none', color: 'var(--muted)' },
    '.cm-lineNumbers .cm-gutterElement': { padding: '0 12px' },
    '.cm-content a': { color: 'var(--accent)', cursor: 'pointer', textDecoration: 'underline' },
    '.cm-engine-function': { color: 'light-dark(#1c5fb0, #86bcff)' },
    '.cm-lacking-function': { textDecoration: 'underline wavy var(--danger)' },
    '.cm-activeLine': { background: 'var(--hover)' },
    '.cm-panels': { background: 'var(--surface-side)', borderColor: 'var(--border)', color: 'inherit' },
    '.cm-panel.cm-search': { padding: '6px 12px' },
    '.cm-panel.cm-search label': { fontSize: 'inherit' },
    '.cm-panel.cm-search [name=close]': { top: '6px', right: '12px' },
    '.cm-textfield, .cm-button': control,
    '.cm-searchMatch': { background: '#e8c26255' },
    '.cm-searchMatch-selected': { background: '#f68b4b88' },
    '.cm-tooltip': { ...control, boxShadow: 'var(--shadow)', maxWidth: '460px', padding: '6px 10px' },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.comment, color: 'var(--muted)', fontStyle: 'italic' },
      { tag: tags.keyword, color: 'light-dark(#8a34bd, #cf9bf5)' },
      { tag: tags.string, color: 'light-dark(#176f3c, #8fd6a8)' },
      { tag: tags.number, color: 'var(--accent)' },
    ]),
  ),
];
