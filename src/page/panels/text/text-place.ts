import type { Text } from '@codemirror/state';
import { EditorView, type EditorViewConfig } from '@codemirror/view';

/** Where the reader is. It is counted in lines, because another encoding gives other offsets. */
export interface TextPlace {
  topLine: number;
  line: number;
  column: number;
}

export const TOP: TextPlace = { topLine: 1, line: 1, column: 0 };

export function placeIn(view: EditorView): TextPlace {
  const { doc, selection } = view.state;
  const { number, from } = doc.lineAt(selection.main.head);
  const top = view.lineBlockAtHeight(view.scrollDOM.scrollTop);
  return { topLine: doc.lineAt(top.from).number, line: number, column: selection.main.head - from };
}

/** What a new editor needs to open at `place`, or as near to it as a shorter text allows. */
export function returnTo(place: TextPlace, doc: Text): EditorViewConfig {
  const [top, line] = [place.topLine, place.line].map((number) => doc.line(Math.min(number, doc.lines)));
  return {
    selection: { anchor: Math.min(line.from + place.column, line.to) },
    scrollTo: place.topLine > 1 ? EditorView.scrollIntoView(top.from, { y: 'start', yMargin: 0 }) : undefined,
  };
}
