import type { Address, Step } from '../assets/address';
import { type LargeEntry, largeEntryOn, type UnpackedCopy } from '../assets/large-entry';

type CopyOf = (entry: LargeEntry) => Promise<UnpackedCopy | undefined>;

async function stepThroughCopies(step: Step, copyOf: CopyOf): Promise<Step> {
  if (step.kind !== 'stretches') return step;
  const stretches = step.stretches.map(async (stretch) => {
    const { file } = stretch;
    if (!file?.address) return stretch;
    return { ...stretch, file: { ...file, address: (await throughCopies(file.address, copyOf)).address } };
  });
  return { ...step, stretches: await Promise.all(stretches) };
}

/** The same bytes, reached through the copies of the large ZIP entries on the way. `crc` is set if they are one copy. */
export async function throughCopies(address: Address, copyOf: CopyOf): Promise<{ address: Address; crc?: number }> {
  const entry = largeEntryOn(address);
  const copy = entry && (await copyOf(entry));
  const rest = address.steps.slice(copy ? entry.address.steps.length : 0);
  const steps = await Promise.all(rest.map((step) => stepThroughCopies(step, copyOf)));
  return { address: { origin: (copy ?? address).origin, steps }, crc: rest.length === 0 ? copy?.crc : undefined };
}
