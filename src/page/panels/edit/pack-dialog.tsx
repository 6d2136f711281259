import type { ReactNode } from 'react';
import { type Entry, entryAt, type FileEntry, fileRef, isFile } from '../../../core/library/entry';
import { archiveNameWarning, MANIFEST_NAME, pizFaults } from '../../../games/mashed/assets/edits';
import { save } from '../../state/saving';
import { useJob } from '../../state/use-job';
import { workspace } from '../../state/workspace';
import { Dialog } from '../common/dialog';
import { countText } from '../common/format';
import { Failure } from '../common/states';
import { GameSelect, useGame } from './game-select';

/** An archive among them is packed as the one file that it is. */
const filesIn = (entry: Entry): FileEntry[] => (isFile(entry) ? [entry] : (entry.children ?? []).flatMap(filesIn));

export function PackDialog({ folder, onClose }: { folder: Entry; onClose: () => void }): ReactNode {
  const game = useGame(folder);
  const { value, error } = useJob(
    async (signal) => {
      const manifest = entryAt(folder, MANIFEST_NAME);
      const files = new Map(
        filesIn(folder)
          .filter((file) => file !== manifest)
          .map((file) => [file.diskPath ?? file.path, fileRef(file)]),
      );
      const inner = new Map(Array.from(files, ([path, file]) => [path.slice(folder.path.length + 1), file]));
      const plan = await workspace.run(
        'action',
        (api) =>
          api.planPack(folder.name, [...inner.keys()], manifest && isFile(manifest) ? fileRef(manifest) : undefined),
        signal,
      );
      return {
        plan,
        hasManifest: manifest !== undefined,
        files: plan.entries.flatMap(({ path }) => inner.get(path) ?? []),
      };
    },
    [folder],
  );
  const faults = value
    ? pizFaults(
        value.plan.entries.map(({ name }) => name),
        game,
      )
    : [];
  const warnings = value
    ? [
        archiveNameWarning(value.plan.name),
        value.plan.absent.length > 0 &&
          `Listed in ${MANIFEST_NAME} but not in the folder, so left out: ${value.plan.absent.join(', ')}.`,
      ]
    : [];
  return (
    <Dialog
      title={`Pack ${folder.name}`}
      action="Save PIZ"
      isActionDisabled={!value || faults.length > 0}
      onClose={onClose}
      onAction={() => value && save(value.plan.name, (api) => api.pack(value.plan, value.files))}
    >
      {error && <Failure name={MANIFEST_NAME} text={error} />}
      {value && (
        <p>
          {value.plan.name} gets {countText(value.files.length, 'entry', 'entries')},{' '}
          {value.hasManifest ? `in the order and with the hashes of ${MANIFEST_NAME}` : 'in path order'}.
        </p>
      )}
      <GameSelect entry={folder} />
      {faults.length > 0 && <Failure name="Refused" text={faults.slice(0, 5).join(' ')} />}
      {warnings.map(
        (text) =>
          text && (
            <p className="banner" role="status" key={text}>
              {text}
            </p>
          ),
      )}
    </Dialog>
  );
}
