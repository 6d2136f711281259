import type { FileRef } from '../assets/address';
import type { Contents } from '../assets/asset';
import type { Loader } from '../compose/loader';
import type { Span } from '../formats/binary/reader';
import type { Format } from '../formats/format';
import { STAMP_FIELD } from '../formats/renderware/chunk';

const UNREAD = 'not read';

/** Whether the spans follow each other from `start` to `end` with no gap, as nearly all do. */
function isWhole(spans: Span[], start: number, end: number): boolean {
  let reached = start;
  for (const { offset, size } of spans) {
    if (offset !== reached || size === 0) return false;
    reached += size;
  }
  return reached === end;
}

/** Sorts spans into the order of the file, and adds a span for each gap. A gap without a name counts as unread. */
function withGaps(spans: Span[], start: number, end: number, gapName?: string): Span[] {
  const whole: Span[] = [];
  let reached = start;
  function reach(offset: number): void {
    if (offset <= reached) return;
    const gap = { offset: reached, size: offset - reached };
    whole.push(gapName ? { name: gapName, ...gap } : { name: UNREAD, ...gap, code: 'unread' });
  }
  for (const span of spans.filter(({ size }) => size > 0).sort((a, b) => a.offset - b.offset)) {
    reach(span.offset);
    whole.push(span);
    reached = Math.max(reached, span.offset + span.size);
  }
  reach(end);
  return whole;
}

/** Accounts for every byte, at every depth. A chunk's span also gets the version from its header as its value. */
function completed(spans: Span[], start: number, end: number, gapName?: string): Span[] {
  for (const span of spans) {
    if (!span.children) continue;
    span.children = completed(span.children, span.offset, span.offset + span.size);
    if (span.children[2]?.name === STAMP_FIELD) span.value = span.children[2].value;
  }
  return isWhole(spans, start, end) ? spans : withGaps(spans, start, end, gapName);
}

/** Leaves out what a damaged file points at beyond its own end. */
const clippedTo = (size: number, spans: Span[]): Span[] =>
  spans
    .filter(({ offset }) => offset < size)
    .map((span) => ({ ...span, size: Math.min(span.size, size - span.offset) }));

/**
 * The fields of a file, from the trace of its own reader. A file of unknown format has none. The contents are given too,
 * unless the file is too large to trace and so was not read.
 */
export async function structureOf(file: FileRef, loader: Loader): Promise<{ contents?: Contents; spans: Span[] }> {
  const trace: Span[] = [];
  const isTraced = ({ traceLimit }: Format): boolean => !traceLimit || file.size <= traceLimit.largestSize;
  const contents = await loader.readOnce(file, {
    trace,
    only: isTraced,
  });
  const format = loader.formats.byId(contents.format?.id);
  if (!format) return { contents, spans: [] };
  if (format.traceLimit && !isTraced(format)) return { spans: completed([], 0, file.size, format.traceLimit.spanName) };
  const spans = [...trace, ...clippedTo(file.size, format.unvisitedSpans?.(contents) ?? [])];
  return { contents, spans: completed(spans, 0, file.size, contents.failure ? undefined : format.gapName) };
}

/** The spans that have a code, at any depth, in the order of the file. */
export function codedSpans(spans: Span[], found: Span[] = []): Span[] {
  for (const span of spans) {
    if (span.code) found.push(span);
    if (span.children) codedSpans(span.children, found);
  }
  return found;
}
