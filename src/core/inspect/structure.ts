import type { FileRef } from '../assets/address';
import type { Contents } from '../assets/asset';
import type { Loader } from '../compose/loader';
import type { Span } from '../formats/binary/reader';
import { STAMP_FIELD } from '../formats/renderware/chunk';

export const UNREAD = 'not read';
/** A span for every sector of a longer movie would be more than the page can take in. */
const LONGEST_TRACED_MOVIE = 16 << 20;

/** In the order of the file, with every gap named. */
function completed(spans: Span[], start: number, end: number, gapName: string): Span[] {
  const whole: Span[] = [];
  let reached = start;
  const reach = (offset: number): void =>
    void (offset > reached && whole.push({ name: gapName, offset: reached, size: offset - reached }));
  for (const span of spans.filter(({ size }) => size > 0).sort((a, b) => a.offset - b.offset)) {
    reach(span.offset);
    span.children &&= completed(span.children, span.offset, span.offset + span.size, UNREAD);
    if (span.children?.[2]?.name === STAMP_FIELD) span.value = span.children[2].value;
    whole.push(span);
    reached = Math.max(reached, span.offset + span.size);
  }
  reach(end);
  return whole;
}

/** What a reader points at without reading it. */
function pointedAt({ assets, format }: Contents, size: number): Span[] {
  const spans = assets.flatMap((asset): Span[] => {
    if (asset.kind === 'archive' && ['piz', 'disc'].includes(format?.id ?? ''))
      return asset.members.map(({ name, offset = 0, size: length }) => ({ name, offset, size: length }));
    if (asset.kind !== 'sounds' || format?.id !== 'rws-stream') return [];
    return asset.clips.flatMap(({ name, layout }) =>
      'offset' in layout
        ? {
            name,
            offset: layout.offset,
            size:
              layout.size +
              Math.max(0, Math.ceil(layout.size / layout.packetSize) - 1) * (layout.packetStride - layout.packetSize),
          }
        : [],
    );
  });
  return spans
    .filter(({ offset }) => offset < size)
    .map((span) => ({ ...span, size: Math.min(span.size, size - span.offset) }));
}

/** The fields of a file, from the trace of its own reader. A file of unknown format has none. */
export async function structureOf(file: FileRef, loader: Loader): Promise<{ contents: Contents; spans: Span[] }> {
  const trace: Span[] = [];
  const contents = await loader.readOnce(file, {
    trace,
    only: ({ id }) => !['str', 'xa'].includes(id) || file.size <= LONGEST_TRACED_MOVIE,
  });
  const format = loader.formats.byId(contents.format?.id);
  if (!format) return { contents, spans: [] };
  const isSkipped = contents.assets.length === 0 && !contents.failure;
  const gapName = isSkipped ? 'sectors' : contents.failure ? UNREAD : (format.gapName ?? UNREAD);
  return { contents, spans: completed([...trace, ...pointedAt(contents, file.size)], 0, file.size, gapName) };
}

export const allSpans = (spans: Span[]): Span[] => spans.flatMap((span) => [span, ...allSpans(span.children ?? [])]);
