import type { ReactNode } from 'react';
import type { Entry } from '../../../core/library/entry';
import { MANIFEST_NAME } from '../../../games/mashed/assets/edits';
import { packFaults, packWarnings, preparePack } from '../../../games/mashed/editing/pack-folder';
import { save } from '../../state/saving';
import { filesOnDiskIn } from '../../state/sources';
import { useJob } from '../../state/use-job';
import { workspace } from '../../state/workspace';
import { Dialog } from '../common/dialog';
import { countText } from '../common/format';
import { Failure } from '../common/states';
import { GameSelect, useEdition } from './game-select';

export function PackDialog({ folder, onClose }: { folder: Entry; onClose: () => void }): ReactNode {
  const edition = useEdition(folder);
  const { value, error } = useJob(
    (signal) => workspace.run('action', (api) => preparePack(folder, api, filesOnDiskIn(folder)), signal),
    [folder],
  );
  const faults = value ? packFaults(value.plan, edition) : [];
  const warnings = value ? packWarnings(value.plan) : [];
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
      {warnings.map((text) => (
        <p className="banner" role="status" key={text}>
          {text}
        </p>
      ))}
    </Dialog>
  );
}
