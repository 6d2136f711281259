import type { Member } from '../../../core/assets/archive';
import { ProblemError } from '../../../core/assets/problem';
import { blobSource } from '../../../core/formats/binary/source';
import { alignUp, Writer } from '../../../core/formats/binary/writer';
import type { RepackedEntry } from '../../../core/formats/format';
import { storedName } from '../assets/edits';
import { PIZ_ENTRY_SIZE, PIZ_NAME_SIZE, PIZ_SECTOR, pizHash } from './piz';

const zeros = (size: number): Blob => new Blob([new Uint8Array(size)]);

/** The least length that holds `size` and moves what follows by whole sectors. */
const roomFor = (size: number, oldRoom: number): number =>
  size + ((((oldRoom - size) % PIZ_SECTOR) + PIZ_SECTOR) % PIZ_SECTOR);

/** Lays out the data after the table, moving as little as it can. Offsets count from the old table's end. */
function spliceData(
  original: Blob,
  dataStart: number,
  members: Member[],
  entries: RepackedEntry[],
): { data: Blob; places: Map<RepackedEntry, number> } {
  const byIndex = new Map(entries.map((entry) => [entry.index, entry]));
  const stored = members.map(({ offset = 0, size }, index) => ({
    offset: Math.max(dataStart, Math.min(offset, original.size)),
    size,
    entry: byIndex.get(index),
  }));
  stored.sort((a, b) => a.offset - b.offset || Math.sign(a.size) - Math.sign(b.size));
  const parts: Blob[] = [];
  const places = new Map<RepackedEntry, number>();
  let [copied, shift, reached] = [dataStart, 0, 0];
  for (const [at, { offset, size, entry }] of stored.entries()) {
    const room = (stored[at + 1]?.offset ?? original.size) - offset;
    // A hand-made archive may share bytes between entries: those stay, and the new content goes to the end.
    const isShared = reached > offset || size > room;
    reached = Math.max(reached, offset + size);
    if (entry && !(entry.content && isShared)) places.set(entry, offset + shift);
    if (isShared || (entry && !entry.content)) continue;
    const content = entry?.content ?? zeros(0);
    const [cut, length] = entry && content.size === size ? [size, size] : [room, roomFor(content.size, room)];
    parts.push(original.slice(copied, offset), content, zeros(length - content.size));
    copied = offset + cut;
    shift += length - cut;
  }
  parts.push(original.slice(copied));
  let end = original.size + shift;
  for (const entry of entries.filter((candidate) => !places.has(candidate))) {
    const { content = zeros(0) } = entry;
    const start = alignUp(end, PIZ_SECTOR);
    places.set(entry, start);
    parts.push(zeros(start - end), content, zeros(alignUp(content.size, PIZ_SECTOR) - content.size));
    end = start + alignUp(content.size, PIZ_SECTOR);
  }
  return { data: new Blob(parts), places };
}

/** Apart from the sizes and offsets that must follow, every byte that was not edited stays, junk and padding too. */
export async function repackPiz(original: Blob, members: Member[], entries: RepackedEntry[]): Promise<Blob> {
  const tableEnd = (count: number): number => PIZ_SECTOR + count * PIZ_ENTRY_SIZE;
  const dataStart = members.reduce(
    (least, { offset = 0, size }) => (size > 0 ? Math.min(least, offset) : least),
    Math.min(original.size, alignUp(tableEnd(members.length), PIZ_SECTOR)),
  );
  const broken = entries.find(
    ({ index = -1, content }) =>
      !content && members[index].size > 0 && (members[index].offset ?? 0) + members[index].size > original.size,
  );
  if (broken ?? dataStart < tableEnd(members.length)) {
    throw new ProblemError({
      kind: 'damaged',
      message: `${broken ? `${broken.name} runs past the archive’s end` : 'an entry lies inside the table'}, so the archive cannot be rebuilt.`,
    });
  }

  const old = await blobSource(original).read(0, dataStart);
  const head = new Uint8Array(roomFor(tableEnd(entries.length), dataStart));
  head.set(old.subarray(0, head.length));
  head.fill(0, tableEnd(entries.length), tableEnd(members.length));
  const view = new DataView(head.buffer);
  view.setUint32(8, entries.length, true);
  const { data, places } = spliceData(original, dataStart, members, entries);
  for (const [row, entry] of entries.entries()) {
    const { name, index = -1, content } = entry;
    const at = tableEnd(row);
    const member: Member | undefined = members[index];
    head.set(
      member
        ? old.subarray(tableEnd(index), tableEnd(index + 1))
        : new Writer()
            .zeros(PIZ_NAME_SIZE + 8)
            .u32(pizHash(storedName(name)))
            .finish(),
      at,
    );
    if (name !== member?.name) head.set(new Writer().name(name, PIZ_NAME_SIZE).finish(), at);
    // The offset of an empty entry may be anything.
    const isAdrift =
      member?.size === 0 && !content && ((member.offset ?? 0) < dataStart || (member.offset ?? 0) > original.size);
    if (!isAdrift) view.setUint32(at + PIZ_NAME_SIZE, (places.get(entry) ?? 0) + head.length - dataStart, true);
    if (content) view.setUint32(at + PIZ_NAME_SIZE + 4, content.size, true);
  }
  return new Blob([head, data]);
}
