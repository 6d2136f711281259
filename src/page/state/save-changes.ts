import { entryAt, fileRef } from '../../core/library/entry';
import { savedPaths } from '../../games/mashed/editing/saved-paths';
import { fileAt, gameFor, settleEdits, useEdits } from './edit-history';
import { workspace } from './workspace';
import { saveZip } from './zip-export';

/** One ZIP to unpack over the game's folder. */
export async function saveChanges(version: 'edited' | 'original'): Promise<void> {
  await settleEdits();
  const { shown, history, at } = useEdits.getState();
  const gone = [...shown.keys()].filter((path) => !entryAt(workspace.tree, path));
  const open = [...shown].filter(([path]) => !gone.includes(path));
  const paths = savedPaths(open.map(([path]) => fileAt(path)));
  const files = open.map(([path, edit]) => ({ entry: { ...fileAt(path) }, edit, game: gameFor(fileAt(path)) }));

  const isSaved = await saveZip(version === 'edited' ? 'Mashed changes.zip' : 'Mashed backup.zip', async (zip) => {
    for (const path of gone)
      zip.report(path, { kind: 'missing', message: 'it is no longer in its folder, so it is left out.' });
    for (const [index, { entry, edit, game }] of files.entries()) {
      const original = entry.original ?? fileRef(entry);
      if (version === 'edited')
        await workspace.run(
          'action',
          (api) => api.checkEdited(original, entry.address.origin as Blob, edit, game),
          zip.signal,
        );
      await zip.add([{ path: paths[index], address: (version === 'edited' ? entry : original).address }]);
      zip.progress(index + 1, files.length);
    }
  });
  if (isSaved && version === 'edited' && gone.length === 0) useEdits.setState({ saved: history[at].changes });
}
