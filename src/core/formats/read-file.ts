import type { Contents } from '../assets/asset';
import { toProblem } from '../assets/problem';
import { checkLimit } from './binary/limits';
import { readerOf, type Span, unpackedReaderOf } from './binary/reader';
import type { Source } from './binary/source';
import type { Format, FormatFile, Probe } from './format';
import { probeOf } from './probe';
import { recognise } from './recognise';
import type { FormatRegistry } from './registry';

export interface ReadOptions {
  /** Filled with the named spans that the reader visits. */
  trace?: Span[];
  /** A file of a format that fails this test is named but not read. */
  only?: (format: Format) => boolean;
  /** Finds the files beside this one. Without it, each of them is missing. */
  beside?: FormatFile['beside'];
}

export const isArchiveFormat = ({ kind }: Format): boolean => kind === 'archive' || kind === 'packed';

function formatFile(formats: FormatRegistry, probe: Probe, contents: Contents, options: ReadOptions): FormatFile {
  const { source } = probe;
  const { warnings } = contents;
  const { trace, beside = (name) => Promise.resolve({ file: { name } }) } = options;
  return {
    name: probe.name,
    probe,
    source,
    warn: (problem) => readerOf(probe.head, warnings).warn(problem),
    fail(problem) {
      contents.failure = problem;
    },
    beside,
    listOther: (name, other) => readFile(formats, name, other, { only: isArchiveFormat }),
    async reader(offset = 0, size = source.size) {
      checkLimit('bytes parsed at once', Math.min(size, source.size - offset));
      const bytes = await source.read(offset, size);
      // Assets keep views of these bytes, and must not keep a whole read-ahead window alive with them.
      return readerOf(bytes.buffer.byteLength > bytes.length ? bytes.slice() : bytes, warnings, offset, trace);
    },
    unpacked: (bytes) => unpackedReaderOf(bytes, warnings),
  };
}

/** Reads one file. It never throws: what went wrong is in the result. */
export async function readFile(
  formats: FormatRegistry,
  name: string,
  source: Source,
  options: ReadOptions = {},
): Promise<Contents> {
  const contents: Contents = { assets: [], warnings: [] };
  try {
    const probe = await probeOf(name, source);
    const format = await recognise(probe, formats);
    if (!format) return contents;
    contents.format = { id: format.id, label: format.label };
    if (options.only?.(format) ?? true)
      contents.assets = await format.read(formatFile(formats, probe, contents, options));
  } catch (error) {
    contents.failure = toProblem(error);
  }
  return contents;
}
