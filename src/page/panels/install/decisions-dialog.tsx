import { type ReactNode, useState } from 'react';
import type { Decision } from '../../../core/mods/install-plan';
import { DISPLACED } from '../../../core/mods/install-record';
import type { Decisions } from '../../state/install';
import { Select } from '../common/controls';
import { Dialog } from '../common/dialog';
import { countText } from '../common/format';

const CHOICES: [Decision, string, string][] = [
  ['mod', 'Keep as a mod', 'What differs from the original joins your list of mods, where you can switch it off.'],
  ['original', 'Take as the new original', 'Choose this after an official patch. Your mods are applied to it.'],
  ['overwrite', 'Overwrite', 'The file is built again from the original that was kept.'],
];
const OPTIONS = CHOICES.map(([decision, title]) => [decision, title] as const);

/** Asks what to do with files that something else has changed since the last install. */
export function DecisionsDialog({
  paths,
  answer,
}: {
  paths: string[];
  answer: (decisions?: Decisions) => void;
}): ReactNode {
  const forAll = (decision: Decision): Decisions => new Map(paths.map((path) => [path, decision]));
  const [decisions, setDecisions] = useState(() => forAll('mod'));
  const isSingle = paths.length === 1;
  return (
    <Dialog
      title={`Something else has changed ${isSingle ? paths[0] : countText(paths.length, 'file')}`}
      action="Continue"
      isWide={!isSingle}
      onAction={() => answer(decisions)}
      onClose={() => answer()}
    >
      {CHOICES.map(([decision, title, text]) => (
        <label className="choice" key={decision}>
          <input
            type="radio"
            name="decision"
            checked={[...decisions.values()].every((chosen) => chosen === decision)}
            onChange={() => setDecisions(forAll(decision))}
          />
          <strong>{title}</strong>
          <span className="muted">{text}</span>
        </label>
      ))}
      {!isSingle && (
        <div className="install-decisions stack">
          {[...decisions].map(([path, decision]) => (
            <Select
              key={path}
              label={path}
              value={decision}
              options={OPTIONS}
              onChange={(chosen) => setDecisions(new Map(decisions).set(path, chosen))}
            />
          ))}
        </div>
      )}
      <p className="muted">Nothing has been written yet. Whatever is replaced is kept in {DISPLACED}.</p>
    </Dialog>
  );
}
