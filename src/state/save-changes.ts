import { joinPath } from '../assets/names';
import { ExportPaths } from '../exporters/export-plan';
import { type Entry, entryAt, fileRef, lineage } from '../library/entry';
import { installationOf } from '../library/game';
import { fileAt, gameFor, useEdits } from './edit-history';
import { foreground, library } from './jobs';
import { saveZip } from './zip-export';

/** The folder that an edited file's path is given from: its game's, or what was dropped. */
const baseOf = (entry: Entry): Entry => installationOf(entry) ?? lineage(entry).slice(0, -1).at(1) ?? lineage(entry)[0];

/** One ZIP to unpack over the game's folder. With several games open, each has a folder in it. */
export async function saveChanges(version: 'edited' | 'original'): Promise<void> {
  const { shown, history, at } = useEdits.getState();
  const gone = [...shown.keys()].filter((path) => !entryAt(library, path));
  const files = [...shown]
    .filter(([path]) => !gone.includes(path))
    .map(([path, edit]) => ({ entry: { ...fileAt(path) }, base: baseOf(fileAt(path)), edit }));
  const isOneGame = new Set(files.map(({ base }) => base)).size === 1;
  const names = new ExportPaths();
  const folders = new Map<string, string>();
  const pathIn = (path: string): string =>
    path.split('/').reduce((folder, name) => {
      const claimed = folders.get(joinPath(folder, name)) ?? names.claim(folder, name);
      folders.set(joinPath(folder, name), claimed);
      return claimed;
    }, '');

  const isSaved = await saveZip(version === 'edited' ? 'Mashed changes.zip' : 'Mashed backup.zip', async (zip) => {
    for (const path of gone)
      zip.report(path, { kind: 'missing', message: 'it is no longer in its folder, so it is left out.' });
    for (const [index, { entry, base, edit }] of files.entries()) {
      const original = entry.original ?? fileRef(entry);
      if (version === 'edited')
        await foreground.run((api) => api.checkEdited(original, entry.address.blob, edit, gameFor(entry)), zip.signal);
      const path = pathIn(isOneGame && base.path ? entry.path.slice(base.path.length + 1) : entry.path);
      await zip.add([{ path, address: (version === 'edited' ? entry : original).address }]);
      zip.progress(index + 1, files.length);
    }
  });
  if (isSaved && version === 'edited' && gone.length === 0) useEdits.setState({ saved: history[at].changes });
}
