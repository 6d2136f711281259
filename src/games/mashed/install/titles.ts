import { type Entry, lineage } from '../../../core/library/entry';
import { knownCar, knownTrack, type Title } from '../assets/known-names';
import { carOf, courseScriptOf, installationOf, isMusic } from './installation';

const confirmed = (name: string | undefined): Title | undefined => (name ? { name, isConfirmed: true } : undefined);

/** The game's name for a track, a car or a sound file. A file's name alone is not enough: any folder may be called City. */
export function titleOf(entry: Entry): Title | undefined {
  if (isMusic(entry)) return confirmed('Music');
  if (!entry.children && entry.kind !== 'sound') return undefined;
  const track = knownTrack(entry.name)?.name;
  if (track && courseScriptOf(entry)) return confirmed(track);
  if (track && /\.rws$/i.test(entry.name) && installationOf(entry)) return confirmed(`${track} sounds`);
  const car = knownCar(entry.name);
  return car && carOf(entry) && car;
}

/** An entry's title as it is shown and searched, which says so if it is a guess. */
export function titleText(entry: Entry): string | undefined {
  const title = titleOf(entry);
  return title && (title.isConfirmed ? title.name : `${title.name} (unconfirmed)`);
}

/** A saved file outlives any caveat on screen, so it gets only a confirmed name. */
function confirmedName(entry: Entry | undefined): string | undefined {
  const title = entry && titleOf(entry);
  return title?.isConfirmed ? title.name : undefined;
}

/** The start of a saved file's name, which says where it came from: `Hattan City_CITY.TXD`, `english_red.rws`. */
export function savedStem(entry: Entry): string {
  const { parent } = entry;
  // A course script stands for its whole track.
  const title = confirmedName(parent && courseScriptOf(parent) === entry ? parent : entry);
  if (title) return title;
  const above = lineage(entry).slice(1, -1);
  const start = above.findLastIndex((folder) => folder.archive);
  const origin = above
    .slice(start < 0 ? -1 : start)
    .map((folder) => confirmedName(folder) ?? folder.archive?.repacking?.folder ?? folder.name);
  return [...origin, entry.name || 'Library'].join('_');
}
