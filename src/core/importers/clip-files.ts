// Works out which clip each of a user's files is meant for, from the names that the viewer gives when it saves.
import { groupBy } from '../assets/group-by';
import { extensionOf, itemNames, safeName, stemOf } from '../assets/names';
import { type Clip, numberedName } from '../assets/sounds';

export const SOUND_EXTENSIONS = ['.wav', '.mp3', '.ogg', '.oga', '.opus', '.flac'];

/** The index of the clip that a file stands for, or why the file is passed over. */
export type ClipMatch = { index: number } | { reason: string };

/** How surely a file's path says that it came from this bank. */
const [OTHER_BANK, SAME_NAME, THIS_BANK] = [0, 1, 2];

const keyOf = (name: string): string => safeName(`_${name}.wav`).slice(1, -4).toLowerCase();

/** `bankPath` ends with the bank's folder and name, which tell one language's `red.rws` from another's. */
export function matchClipFiles(paths: string[], bankPath: string, clips: Pick<Clip, 'name'>[]): ClipMatch[] {
  const numbered = new Map(
    clips.map((clip, index) => [stemOf(safeName(`${numberedName(clip, index)}.wav`)).toLowerCase(), index]),
  );
  const named = new Map(itemNames(clips).map((name, index) => [keyOf(name), index]));
  const [bank, folder = ''] = bankPath.split('/').map(keyOf).reverse();

  /** Save WAV and Save bank put where the clip came from first: `english_red.rws_1_1_1_RD_1`, `english_red_1_1_1_RD_1`. */
  function split(stem: string): { index: number; origin: string } | undefined {
    const exact = numbered.get(stem) ?? named.get(stem);
    if (exact !== undefined) return { index: exact, origin: '' };
    for (const { index: at } of stem.matchAll(/_/g)) {
      const index = named.get(stem.slice(at + 1));
      if (index !== undefined) return { index, origin: stem.slice(0, at).replace(/^\d+$/, '') };
    }
    return undefined;
  }

  function rankOf(origin: string): number {
    const endsWith = (end: string): boolean => [end, stemOf(end)].some((name) => `_${origin}`.endsWith(`_${name}`));
    return endsWith(`${folder}_${bank}`) ? THIS_BANK : endsWith(bank) ? SAME_NAME : OTHER_BANK;
  }

  const found = paths.map((path): { index: number; rank?: number } | { reason: string } => {
    const [name, parent = '', above = ''] = path.normalize().toLowerCase().split('/').reverse();
    if (!SOUND_EXTENSIONS.includes(extensionOf(name))) return { reason: 'It is not a WAV, MP3, Ogg or FLAC file.' };
    // A browser numbers a second download of the same name.
    const match = split(stemOf(name)) ?? split(stemOf(name).replace(/ ?\(\d+\)$/, ''));
    if (!match) return { reason: 'No clip of this bank has that name. Give it the name of the clip that it replaces.' };
    const origin = match.origin || (extensionOf(parent) === extensionOf(bank) ? `${above}_${parent}` : '');
    return { index: match.index, rank: origin ? rankOf(origin) : undefined };
  });

  // Another bank's clips are taken only if they are all that was picked, which is how one voice is copied to another.
  const isInSubfolders = paths.some((path) => path.split('/').length > 2);
  const best = found.reduce(
    (most, match) => Math.max(most, ('rank' in match && match.rank) || 0),
    isInSubfolders ? SAME_NAME : OTHER_BANK,
  );
  const matches = found.map((match): ClipMatch => {
    if ('reason' in match) return match;
    return (match.rank ?? best) < best ? { reason: 'It was saved from another bank.' } : { index: match.index };
  });
  const rivals = groupBy(matches, (match) => ('index' in match ? match.index : -1));
  return matches.map((match) =>
    'index' in match && rivals.get(match.index)?.length !== 1
      ? { reason: `Another file is for ${clips[match.index].name} too. Keep only one of them.` }
      : match,
  );
}
