import { ChevronRight } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useMemo, useState } from 'react';
import { shortestFloat } from '../../../core/assets/tables';
import type { Span } from '../../../core/formats/binary/reader';
import { numberText } from '../common/format';
import { stepByKey } from '../common/list-keys';
import { useVirtualRows } from '../common/use-virtual-rows';
import type { ByteSelection } from './hex-view';

const ROW_HEIGHT = 24;

/** From the outermost span down to the one that is selected exactly, or else the innermost under the cursor. */
export function spansAt(spans: Span[], selection: ByteSelection): Span[] {
  const { anchor, cursor } = selection;
  const span = spans.findLast(({ offset, size }) => offset <= cursor && cursor < offset + size);
  if (!span) return [];
  const isExact = span.offset === cursor && span.offset + span.size - 1 === anchor;
  return isExact ? [span] : [span, ...spansAt(span.children ?? [], selection)];
}

export function StructureTree({
  spans,
  trail,
  onSelect,
}: {
  spans: Span[];
  trail: Span[];
  onSelect: (selection: ByteSelection) => void;
}): ReactNode {
  const [opened, setOpened] = useState<ReadonlySet<Span>>(new Set());
  if (trail.slice(0, -1).some((span) => !opened.has(span))) setOpened(opened.union(new Set(trail.slice(0, -1))));
  const rows = useMemo(() => {
    const visit = (list: Span[], level: number): { span: Span; level: number }[] =>
      list.flatMap((span) => [{ span, level }, ...(opened.has(span) ? visit(span.children ?? [], level + 1) : [])]);
    return visit(spans, 1);
  }, [spans, opened]);
  const current = trail.at(-1);
  const index = rows.findIndex(({ span }) => span === current);
  const { scroller, spacer, indexes } = useVirtualRows(rows.length, ROW_HEIGHT, index);

  // The cursor is put at the span's start, because the hex view scrolls to the cursor.
  const choose = (span: Span | undefined): void =>
    span && onSelect({ anchor: span.offset + span.size - 1, cursor: span.offset });
  const toggle = (span: Span): void => setOpened(opened.symmetricDifference(new Set([span])));
  function onKeyDown(event: KeyboardEvent): void {
    const step = stepByKey(event.key, index, rows.length);
    const isOpen = current !== undefined && opened.has(current);
    if (step !== undefined) choose(rows[step].span);
    else if (current?.children && event.key === (isOpen ? 'ArrowLeft' : 'ArrowRight')) toggle(current);
    else if (event.key === 'ArrowLeft') choose(trail.at(-2));
    else return;
    event.preventDefault();
  }

  return (
    <div role="tree" aria-label="Structure" className="tree" tabIndex={0} ref={scroller} onKeyDown={onKeyDown}>
      <div role="none" style={spacer}>
        {indexes.map((at) => {
          const { span, level } = rows[at];
          return (
            <div
              role="treeitem"
              className="tree-row"
              key={at}
              aria-level={level}
              aria-selected={at === index}
              aria-expanded={span.children && opened.has(span)}
              data-unread={span.code === 'unread'}
              style={{ paddingLeft: level * 12 - 8 }}
              onClick={() => [choose(span), span.children && toggle(span)]}
            >
              <span className="twisty">{span.children && <ChevronRight />}</span>
              <span className="name">
                {span.name}{' '}
                <span className="muted">{typeof span.value === 'number' ? shortestFloat(span.value) : span.value}</span>
              </span>
              <span className="size">{numberText(span.size)}</span>
            </div>
          );
        })}
      </div>
    </div>
  );
}
