import { type Problem, ProblemError } from '../assets/problem';
import type { Loader } from '../compose/loader';
import type { ExportItem } from '../exporters/export-plan';
import type { Sink } from '../exporters/sink';
import { ZipWriter } from '../exporters/zip-writer';
import { bytesSource } from '../formats/binary/source';
import { Checksums } from '../formats/checksums';

/** A ZIP that is being exported. It stays open between calls, until it is finished or discarded. */
export class ZipJob {
  /** The paths of the files that it holds so far. */
  readonly paths: string[] = [];
  private readonly writer: ZipWriter;
  private readonly checksums = new Checksums();
  private isDiscarded = false;

  constructor(private readonly sink: Sink) {
    this.writer = new ZipWriter({
      write: (bytes, position) => {
        if (this.isDiscarded) throw new DOMException('The export was cancelled.', 'AbortError');
        return sink.write(bytes, position);
      },
      truncate: (size) => sink.truncate(size),
    });
  }

  /** Gives, for each item, why it was left out, or why its copy cannot be trusted. A failure to write throws. */
  async add(items: ExportItem[], loader: Loader): Promise<(Problem | undefined)[]> {
    const problems: (Problem | undefined)[] = [];
    for (const item of items) {
      try {
        const crc = await this.writer.add(
          item.path,
          'bytes' in item ? bytesSource(item.bytes) : await this.checksums.openToCopy(item.address, loader),
        );
        this.paths.push(item.path);
        problems.push('bytes' in item ? undefined : await this.checksums.verify(item.address, loader, crc));
      } catch (error) {
        if (!(error instanceof ProblemError)) throw error;
        problems.push(error.problem);
      }
    }
    return problems;
  }

  async finish(): Promise<Blob | undefined> {
    await this.writer.finish();
    return this.sink.close();
  }

  discard(): Promise<void> {
    this.isDiscarded = true;
    return this.sink.discard();
  }
}
