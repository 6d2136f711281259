import { type ReactNode, useState } from 'react';
import type { Comparison } from '../../../core/workspace/compare-trees';
import { planMod } from '../../../core/workspace/compare-trees-mod';
import { attempt } from '../../state/notices';
import { useJob } from '../../state/use-job';
import { workspace } from '../../state/workspace';
import { saveZip } from '../../state/zip-export';
import { Dialog } from '../common/dialog';
import { countText } from '../common/format';
import { Failure } from '../common/states';

export function ModDialog({ comparison, onClose }: { comparison: Comparison; onClose: () => void }): ReactNode {
  const [typed, setTyped] = useState('');
  const { value: plan, error } = useJob((signal) => planMod(workspace, comparison, signal), [comparison]);
  const name = typed.trim();
  function save(): void {
    if (plan)
      attempt('save the mod', () => saveZip(`${name}.zip`, async (session) => session.add(await plan.write({ name }))));
  }
  return (
    <Dialog
      title="Save the difference as a mod"
      action="Save ZIP"
      isActionDisabled={!plan?.changes || !name}
      onAction={save}
      onClose={onClose}
    >
      <label className="field">
        <span>Name</span>
        <input type="text" className="grow" value={typed} onChange={(event) => setTyped(event.target.value)} />
      </label>
      {error && <Failure name="The mod cannot be made" text={error} />}
      {!plan && !error && <p className="muted">Working out the changes…</p>}
      {plan && (
        <p>
          {plan.changes === 0
            ? 'A mod can hold none of these differences.'
            : `The mod makes ${countText(plan.changes, 'change')} to the old side. ${plan.note ?? ''}`}
        </p>
      )}
      {plan && plan.leftOut.length > 0 && (
        <>
          <p>It leaves out:</p>
          <ul className="left-out" aria-label="Left out" tabIndex={0}>
            {[...new Set(plan.leftOut)].map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
        </>
      )}
    </Dialog>
  );
}
