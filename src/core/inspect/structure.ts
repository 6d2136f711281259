import type { FileRef } from '../assets/address';
import type { Contents } from '../assets/asset';
import type { Loader } from '../compose/loader';
import type { Span } from '../formats/binary/reader';
import type { Format } from '../formats/format';
import { STAMP_FIELD } from '../formats/renderware/chunk';

const UNREAD = 'not read';

/** Sorts spans into the order of the file, and adds a span for each gap between them. A gap without a name
 * counts as unread. */
function completed(spans: Span[], start: number, end: number, gapName?: string): Span[] {
  const whole: Span[] = [];
  let reached = start;
  const reach = (offset: number): void =>
    void (
      offset > reached &&
      whole.push({
        name: gapName ?? UNREAD,
        offset: reached,
        size: offset - reached,
        code: gapName ? undefined : 'unread',
      })
    );
  for (const span of spans.filter(({ size }) => size > 0).sort((a, b) => a.offset - b.offset)) {
    reach(span.offset);
    span.children &&= completed(span.children, span.offset, span.offset + span.size);
    if (span.children?.[2]?.name === STAMP_FIELD) span.value = span.children[2].value;
    whole.push(span);
    reached = Math.max(reached, span.offset + span.size);
  }
  reach(end);
  return whole;
}

/** Leaves out what a damaged file points at beyond its own end. */
const clippedTo = (size: number, spans: Span[]): Span[] =>
  spans
    .filter(({ offset }) => offset < size)
    .map((span) => ({ ...span, size: Math.min(span.size, size - span.offset) }));

/** The fields of a file, from the trace of its own reader. A file of unknown format has none. */
export async function structureOf(file: FileRef, loader: Loader): Promise<{ contents: Contents; spans: Span[] }> {
  const trace: Span[] = [];
  const isTraced = ({ traceLimit }: Format): boolean => !traceLimit || file.size <= traceLimit.largestSize;
  const contents = await loader.readOnce(file, {
    trace,
    only: isTraced,
  });
  const format = loader.formats.byId(contents.format?.id);
  if (!format) return { contents, spans: [] };
  if (format.traceLimit && !isTraced(format))
    return { contents, spans: completed([], 0, file.size, format.traceLimit.spanName) };
  const spans = [...trace, ...clippedTo(file.size, format.unvisitedSpans?.(contents) ?? [])];
  return { contents, spans: completed(spans, 0, file.size, contents.failure ? undefined : format.gapName) };
}

export const allSpans = (spans: Span[]): Span[] => spans.flatMap((span) => [span, ...allSpans(span.children ?? [])]);
