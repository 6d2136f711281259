import { fileRef, isFile } from '../../core/library/entry';
import type { ExportSession } from '../../core/workspace/export-session';
import { nameOf, type Thing } from './collection-items';
import { attempt } from './notices';
import { saveFrom } from './save-part';
import { savedName } from './saving';
import { useSettings } from './settings';
import { exportThings, findEntry, type LabelledThing, partsOf } from './thing-files';
import { settleEdits } from './typing';
import { workspace } from './workspace';
import { saveZip } from './zip-export';

export async function addThings(things: LabelledThing[], session: ExportSession): Promise<void> {
  await settleEdits();
  await exportThings(workspace, things, session, { guessedRate: useSettings.getState().guessedRate, savedName });
}

export const saveThings = (things: Thing[], name: string): void =>
  attempt(`save ${name}`, () => saveZip(name, (session) => addThings(things, session)));

/** Saves one clip as a WAV, or one texture as a PNG. */
export function savePart(thing: LabelledThing): void {
  attempt(`save ${nameOf(thing)}`, async () => {
    const entry = await findEntry(workspace, thing.path);
    const { clip, levels = [] } = (await partsOf(workspace, entry, useSettings.getState().guessedRate))(thing.item);
    if (!isFile(entry)) return;
    const [file, extension] = [fileRef(entry), clip ? 'wav' : 'png'];
    const name = thing.label ? `${thing.label}.${extension}` : savedName(entry, extension, thing.item);
    saveFrom(file, clip?.name, name, (api) => (clip ? api.wav(file, clip) : api.png(levels[0])));
  });
}
