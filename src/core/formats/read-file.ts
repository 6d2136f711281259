import type { Contents } from '../assets/asset';
import { type Problem, toProblem } from '../assets/problem';
import { checkLimit } from './binary/limits';
import { readerOf, type Span, unpackedReaderOf } from './binary/reader';
import type { Source } from './binary/source';
import type { Format, FormatFile, Probe } from './format';
import { recognise } from './recognise';
import type { FormatRegistry } from './registry';

/** A disc says what it is in its 17th sector. A PIZ, of which a game has many, says so at once. */
const headSize = (name: string): number => (/\.piz$/i.test(name) ? 0x1000 : 0xa000);

async function probeOf(name: string, source: Source): Promise<Probe> {
  const head = await source.read(0, headSize(name));
  const view = new DataView(head.buffer, head.byteOffset, head.length);
  const word = (offset: number): number => (offset + 4 <= head.length ? view.getUint32(offset, true) : -1);
  return { name, size: source.size, head, word };
}

function formatFile(probe: Probe, source: Source, warnings: Problem[], trace?: Span[]): FormatFile {
  return {
    name: probe.name,
    probe,
    warn: (problem) => readerOf(probe.head, warnings).warn(problem),
    source,
    async reader(offset = 0, size = source.size) {
      checkLimit('bytes parsed at once', Math.min(size, source.size - offset));
      const bytes = await source.read(offset, size);
      // Assets keep views of these bytes, and must not keep a whole read-ahead window alive with them.
      return readerOf(bytes.buffer.byteLength > bytes.length ? bytes.slice() : bytes, warnings, offset, trace);
    },
    unpacked: (bytes) => unpackedReaderOf(bytes, warnings),
  };
}

export interface ReadOptions {
  /** Filled with the named spans that the reader visits. */
  trace?: Span[];
  /** A file of a format that fails this test is named but not read. */
  only?: (format: Format) => boolean;
}

/** Reads one file on its own. It never throws: what went wrong is in the result. */
export async function readFile(
  formats: FormatRegistry,
  name: string,
  source: Source,
  { trace, only }: ReadOptions = {},
): Promise<Contents> {
  const contents: Contents = { assets: [], warnings: [] };
  try {
    const probe = await probeOf(name, source);
    const format = recognise(probe, formats);
    if (!format) return contents;
    contents.format = { id: format.id, label: format.label };
    if (only?.(format) ?? true)
      contents.assets = await format.read(formatFile(probe, source, contents.warnings, trace));
  } catch (error) {
    contents.failure = toProblem(error);
  }
  return contents;
}
