import type { Extension } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, MatchDecorator, ViewPlugin } from '@codemirror/view';

/** Decorates the first group of each match that is on screen, where `markFor` gives a decoration. */
export function markMatches(pattern: RegExp, markFor: (text: string) => Decoration | undefined): Extension {
  const matcher = new MatchDecorator({
    regexp: pattern,
    decorate(add, from, _to, match) {
      const text = match.slice(1).find(Boolean);
      const mark = text && markFor(text);
      if (mark) add(from + match[0].lastIndexOf(text), from + match[0].lastIndexOf(text) + text.length, mark);
    },
  });
  return ViewPlugin.define(
    (view) => ({
      marks: matcher.createDeco(view) as DecorationSet,
      update(update) {
        this.marks = matcher.updateDeco(update, this.marks);
      },
    }),
    { decorations: ({ marks }) => marks },
  );
}

export const linkMark = (href: string): Decoration => Decoration.mark({ tagName: 'a', attributes: { href } });

/** A browser does not follow links inside editable text. While the text is being edited, that takes Ctrl or Cmd. */
export const followLinks: Extension = EditorView.domEventHandlers({
  click(event, view) {
    const link = event.target instanceof Element ? event.target.closest('a') : null;
    if (link && (view.state.readOnly || event.ctrlKey || event.metaKey)) location.hash = link.hash;
  },
});
