import type { LargeEntry } from '../assets/large-entry';
import { type Problem, toProblem } from '../assets/problem';
import type { Sink } from '../exporters/sink';
import { unpackAsStream } from '../formats/archives/zip-stream';
import type { JobHost } from './job-host';

/** Is told how many bytes are done, and answers whether to go on. */
export type KeepUnpacking = (done: number) => boolean | Promise<boolean>;

/** An error would lose its kind between threads, so a problem is returned instead. */
export type UnpackResult = { crc: number; file?: Blob } | { problem: Problem };

const PROGRESS_STEP = 4 << 20;

/** Writes a large entry of a ZIP into `sink`. The sink is closed or discarded by the time that this resolves. */
export async function unpackInto(
  sink: Pick<Sink, 'write' | 'close' | 'discard'>,
  entry: LargeEntry,
  host: JobHost,
  keepUnpacking: KeepUnpacking,
): Promise<UnpackResult> {
  const loader = host.loader();
  const { origin, steps } = entry.address;
  let reported = 0;
  try {
    const zip = await loader.source({ address: entry.zip });
    const packed = await loader.source({ address: { origin, steps: steps.slice(0, -1) } });
    const crc = await unpackAsStream(entry, { zip, packed }, async (bytes, position) => {
      await sink.write(bytes, position);
      if (position - reported < PROGRESS_STEP) return;
      reported = position;
      if (!(await keepUnpacking(position))) throw new Error('The unpacking was cancelled.');
    });
    return { crc, file: await sink.close() };
  } catch (error) {
    await sink.discard();
    return { problem: toProblem(error) };
  }
}
