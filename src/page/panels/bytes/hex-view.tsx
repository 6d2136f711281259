import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { type FileEntry, fileRef } from '../../../core/library/entry';
import { useBusy } from '../../state/busy';
import { useJob } from '../../state/use-job';
import { workspace } from '../../state/workspace';
import { useSize } from '../common/use-size';

const ROW_BYTES = 16;
const ROW_HEIGHT = 20;
const PAGE_BYTES = 0x4000;
/** Browsers limit an element's height. In a file that would be taller than this, the scroll position is scaled. */
const TALLEST = 4_000_000;

/** From `anchor` to `cursor`, both included, in either order. */
export interface ByteSelection {
  anchor: number;
  cursor: number;
}

interface HexViewProps {
  entry: FileEntry;
  selection: ByteSelection;
  /** The field under the cursor, which is tinted. */
  field?: { offset: number; size: number };
  onSelect: (selection: ByteSelection) => void;
}

const digits = (value: number, count: number): string => value.toString(16).toUpperCase().padStart(count, '0');
const letter = (byte: number): string => (byte >= 32 && byte < 127 ? String.fromCharCode(byte) : '·');

export function HexView({ entry, selection, field, onSelect }: HexViewProps): ReactNode {
  const [scroller, { height }] = useSize<HTMLDivElement>();
  const [topRow, setTopRow] = useState(0);
  const visibleRows = Math.max(1, Math.floor(height / ROW_HEIGHT));
  const lastTop = Math.max(0, Math.ceil(entry.size / ROW_BYTES) - visibleRows);
  const travel = Math.min(TALLEST, lastTop * ROW_HEIGHT);
  const pixelsPerRow = travel / (lastTop || 1);

  const start = Math.floor((topRow * ROW_BYTES) / PAGE_BYTES) * PAGE_BYTES;
  const {
    latest: page,
    error,
    isPending,
  } = useJob(
    async (signal) => ({
      start,
      bytes: await workspace.run('selection', (api) => api.readRange(fileRef(entry), start, 2 * PAGE_BYTES), signal),
    }),
    [entry, start],
  );
  useBusy(isPending);

  function scrollTo(row: number): void {
    const top = Math.max(0, Math.min(lastTop, Math.round(row)));
    setTopRow(top);
    scroller.current?.scrollTo({ top: top * pixelsPerRow });
  }
  const reveal = useEffectEvent((offset: number) => {
    const row = Math.floor(offset / ROW_BYTES);
    if (row === topRow - 1 || row === topRow + visibleRows) scrollTo(topRow + Math.sign(row - topRow));
    else if (row < topRow || row > topRow + visibleRows) scrollTo(row - visibleRows / 4);
  });
  const isLaidOut = height > 0;
  useEffect(() => void (isLaidOut && reveal(selection.cursor)), [selection.cursor, isLaidOut]);

  const onWheel = useEffectEvent((event: WheelEvent) => {
    if (travel < TALLEST || event.deltaY === 0) return;
    event.preventDefault();
    scrollTo(topRow + Math.sign(event.deltaY) * Math.ceil(Math.abs(event.deltaY) / ROW_HEIGHT));
  });
  useEffect(() => {
    const control = new AbortController();
    scroller.current?.addEventListener('wheel', onWheel, { passive: false, signal: control.signal });
    return () => control.abort();
  }, [scroller]);

  function moveTo(offset: number, isExtending: boolean): void {
    const cursor = Math.max(0, Math.min(entry.size - 1, offset));
    onSelect({ anchor: isExtending ? selection.anchor : cursor, cursor });
  }

  function onKeyDown(event: KeyboardEvent): void {
    const screen = visibleRows * ROW_BYTES;
    const moves: Partial<Record<string, number>> = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -ROW_BYTES,
      ArrowDown: ROW_BYTES,
      PageUp: -screen,
      PageDown: screen,
      Home: -entry.size,
      End: entry.size,
    };
    const move = moves[event.key];
    if (move === undefined || event.altKey) return;
    event.preventDefault();
    moveTo(selection.cursor + move, event.shiftKey);
  }

  const [low, high] = [selection.anchor, selection.cursor].sort((a, b) => a - b);
  const cells = (rowStart: number, show: (byte: number) => string): ReactNode =>
    Array.from({ length: Math.min(ROW_BYTES, entry.size - rowStart) }, (_, column) => {
      const offset = rowStart + column;
      const byte = page?.bytes[offset - page.start];
      const className =
        offset >= low && offset <= high
          ? 'picked'
          : field && offset >= field.offset && offset < field.offset + field.size
            ? 'in-field'
            : byte === 0
              ? 'zero'
              : undefined;
      return (
        <span key={column} data-offset={offset} className={className}>
          {byte === undefined ? '' : show(byte)}
        </span>
      );
    });
  const offsetAt = (target: EventTarget): number =>
    Number(target instanceof HTMLElement ? target.dataset.offset : undefined);

  return (
    <div
      role="application"
      aria-label="Bytes"
      className="hex mono"
      ref={scroller}
      tabIndex={0}
      data-first-focus
      onKeyDown={onKeyDown}
      onScroll={({ currentTarget: { scrollTop } }) =>
        Math.abs(scrollTop - topRow * pixelsPerRow) > 1 &&
        setTopRow(Math.min(lastTop, Math.round(scrollTop / pixelsPerRow)))
      }
      onPointerDown={({ target, shiftKey }) => offsetAt(target) >= 0 && moveTo(offsetAt(target), shiftKey)}
      onPointerOver={({ target, buttons }) => buttons === 1 && offsetAt(target) >= 0 && moveTo(offsetAt(target), true)}
    >
      <div style={{ height: travel + height }}>
        <div className="hex-rows" style={{ height }}>
          {error && <p className="empty">{error}</p>}
          {!error &&
            page &&
            Array.from({ length: visibleRows + 1 }, (_, index) => (topRow + index) * ROW_BYTES)
              .filter((rowStart) => rowStart < entry.size)
              .map((rowStart, index) => (
                <div className="hex-row" key={index}>
                  <span className="muted">{digits(rowStart, 8)}</span>
                  <span className="hex-bytes">{cells(rowStart, (byte) => digits(byte, 2))}</span>
                  <span className="hex-letters">{cells(rowStart, letter)}</span>
                </div>
              ))}
        </div>
      </div>
    </div>
  );
}
