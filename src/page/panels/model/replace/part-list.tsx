import type { ReactNode } from 'react';
import type { PartSummary } from '../../../../core/importers/model/model-offer-types';
import { Check, Section } from '../../common/controls';
import { countText, numberText } from '../../common/format';

interface PartListProps {
  parts: PartSummary[];
  deleted: string[];
  onDelete: (deleted: string[]) => void;
  marked?: string;
  onMark: (name: string | undefined) => void;
}

function changeText({ changes, trianglesBefore, trianglesAfter }: PartSummary): string {
  const counts = `${numberText(trianglesBefore)} → ${countText(trianglesAfter, 'triangle')}`;
  return changes
    .map((change) => (change === 'shape' && trianglesBefore !== trianglesAfter ? counts : change))
    .join(', ');
}

/** What becomes of each part of the old model. */
export function PartList({ parts, deleted, onDelete, marked, onMark }: PartListProps): ReactNode {
  const having = (...statuses: PartSummary['status'][]): PartSummary[] =>
    parts.filter(({ status }) => statuses.includes(status));
  const [changed, unchanged, absent] = [having('changed'), having('unchanged'), having('absent', 'deleted')];
  const row = ({ name }: PartSummary, detail?: ReactNode): ReactNode => (
    <div className="outline-row" key={name} data-current={name === marked}>
      <button
        type="button"
        className="quiet"
        title={`Show where ${name} is`}
        onClick={() => onMark(name === marked ? undefined : name)}
      >
        {name}
      </button>
      {detail}
    </div>
  );

  const setDeleted = (names: string[], isDeleted: boolean): void =>
    onDelete([...deleted.filter((name) => !names.includes(name)), ...(isDeleted ? names : [])]);
  const isForced = ({ name, status }: PartSummary): boolean => status === 'deleted' && !deleted.includes(name);
  function absentRow(part: PartSummary): ReactNode {
    const { name, canBeDeleted } = part;
    if (isForced(part) || !canBeDeleted)
      return row(part, <span className="muted">{isForced(part) ? 'deleted' : 'the game needs it'}</span>);
    return row(
      part,
      <label className="check muted">
        Delete
        <input
          type="checkbox"
          aria-label={`Delete ${name}`}
          checked={deleted.includes(name)}
          onChange={({ target }) => setDeleted([name], target.checked)}
        />
      </label>,
    );
  }
  function absentRows(isHidden: boolean): ReactNode {
    const own = absent.filter((part) => part.isHidden === isHidden);
    const names = own.filter((part) => part.canBeDeleted && !isForced(part)).map(({ name }) => name);
    return (
      <div>
        {names.length > 1 && (
          <Check isOn={names.every((name) => deleted.includes(name))} onChange={(isOn) => setDeleted(names, isOn)}>
            Delete these {names.length} parts
          </Check>
        )}
        {own.map(absentRow)}
      </div>
    );
  }
  const hiddenCount = absent.filter(({ isHidden }) => isHidden).length;

  return (
    <>
      {changed.length > 0 && (
        <Section title={`Changed (${changed.length})`}>
          <div>{changed.map((part) => row(part, <span className="muted">{changeText(part)}</span>))}</div>
        </Section>
      )}
      {absent.length > 0 && (
        <Section title={`Not in the file (${absent.length})`}>
          {!absent.every(isForced) && <p className="muted">These parts stay as they are, unless you delete them.</p>}
          {hiddenCount < absent.length && absentRows(false)}
          {hiddenCount > 0 && (
            <details>
              <summary>{countText(hiddenCount, 'hidden part')}</summary>
              {absentRows(true)}
            </details>
          )}
        </Section>
      )}
      {unchanged.length > 0 && (
        <details className="section">
          <summary>{countText(unchanged.length, 'part is', 'parts are')} unchanged</summary>
          {unchanged.map((part) => row(part))}
        </details>
      )}
    </>
  );
}
