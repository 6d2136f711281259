// MPEG-1 video on its own, outside any packets. It has no time stamps, so its pictures are counted.
import type { GroupStart } from '../../assets/movie';
import type { Source } from '../binary/source';
import type { Sequence } from '../codecs/mpeg1-picture';
import { GROUP, type Group, groupsIn, PICTURE, SEQUENCE } from './groups';
import { nextStartCode, type Packet, TICKS_A_SECOND } from './packets';

const INDEX_WINDOW = 4 << 20;
const PLAY_WINDOW = 1 << 18;

/** Reads the whole file once. A group starts at the sequence header before it, if it has one of its own. */
export async function indexGroups(source: Source): Promise<{ groups: GroupStart[]; frames: number }> {
  const groups: GroupStart[] = [];
  let frames = 0;
  let header: number | undefined;
  for (let start = 0; start < source.size; start += INDEX_WINDOW) {
    // Three more bytes are read, in case a start code lies across the window's end.
    const bytes = await source.read(start, INDEX_WINDOW + 3);
    for (let at = nextStartCode(bytes, 0); at >= 0 && at < INDEX_WINDOW; at = nextStartCode(bytes, at + 3)) {
      const code = bytes[at + 3];
      if (code === SEQUENCE) header = start + at;
      else if (code === GROUP && groups.at(-1)?.frame !== frames)
        groups.push({ offset: header ?? start + at, frame: frames });
      else if (code === PICTURE && groups.length > 0) [frames, header] = [frames + 1, undefined];
    }
  }
  return { groups, frames };
}

async function* windowsFrom(source: Source, offset: number): AsyncGenerator<Pick<Packet, 'payload'>> {
  for (let at = offset; at < source.size; at += PLAY_WINDOW) yield { payload: await source.read(at, PLAY_WINDOW) };
}

/** The groups from this one on, with time stamps that count from the movie's first frame. */
export function elementaryGroupsFrom(
  source: Source,
  { offset, frame }: GroupStart,
  known?: Sequence,
): AsyncGenerator<Group> {
  return groupsIn(windowsFrom(source, offset), known, known ? (frame * TICKS_A_SECOND) / known.framesPerSecond : 0);
}
