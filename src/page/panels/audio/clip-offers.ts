// Reads the files that the user picked to replace clips with.
import type { FileRef } from '../../../core/assets/address';
import { isClutter } from '../../../core/assets/names';
import type { Clip } from '../../../core/assets/sounds';
import { type ClipMatch, matchClipFiles } from '../../../core/importers/clip-files';
import type { ClipOffer } from '../../../core/importers/clip-offer';
import { type FileEntry, fileRef, nextRevision } from '../../../core/library/entry';
import { messageOf } from '../../state/notices';
import type { PlayableClip } from '../../state/player';
import { workspace } from '../../state/workspace';

/** Sounds to put into a bank: in place of the clip at `target`, or else each by its own name. */
export interface ClipRequest {
  bank: FileEntry;
  clips: Clip[];
  files: File[];
  target?: number;
}

export interface Offer extends ClipOffer {
  index: number;
  path: string;
  old: PlayableClip;
}

export interface Offers {
  offers: Offer[];
  passedOver: { path: string; reason: string }[];
  sameCount: number;
}

/** Makes bytes that are in no file playable. */
export function cueOf(origin: Blob, clip: Clip): PlayableClip {
  const { name } = clip;
  return {
    clip,
    file: { path: name, name, size: origin.size, revision: nextRevision(), address: { origin, steps: [] } },
  };
}

async function offerOf(bank: FileRef, index: number, file: File, signal: AbortSignal): Promise<ClipOffer | undefined> {
  const isWav = (await file.slice(8, 12).text()) === 'WAVE';
  const input = isWav ? file : await (await import('./decode-sound')).decodeSound(file);
  return workspace.run('action', (api) => api.offerClip(bank, index, input), signal);
}

/** The files are read one after another, so that only one is decoded in memory at a time. */
export async function readOffers({ bank, clips, files, target }: ClipRequest, signal: AbortSignal): Promise<Offers> {
  const picked = files
    .map((file) => ({ path: file.webkitRelativePath || file.name, file }))
    .filter(({ path }) => !isClutter(path));
  const paths = picked.map(({ path }) => path);
  const matches: ClipMatch[] =
    target === undefined ? matchClipFiles(paths, bank.path, clips) : paths.map(() => ({ index: target }));
  const found: Offers = { offers: [], passedOver: [], sameCount: 0 };
  const ref = fileRef(bank);
  for (const [at, match] of matches.entries()) {
    const { path, file } = picked[at];
    try {
      if ('reason' in match) throw new Error(match.reason);
      const offer = await offerOf(ref, match.index, file, signal);
      if (offer) found.offers.push({ ...offer, ...match, path, old: { file: ref, clip: clips[match.index] } });
      else found.sameCount++;
    } catch (error) {
      signal.throwIfAborted();
      found.passedOver.push({ path, reason: messageOf(error) });
    }
  }
  found.offers.sort((a, b) => a.index - b.index);
  return found;
}
