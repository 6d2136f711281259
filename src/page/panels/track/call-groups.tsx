import type { ReactNode } from 'react';
import type { CallGroup } from '../../../games/mashed/assets/track';
import { hrefOf } from '../../state/route';
import { Section } from '../common/controls';

const MOST_LINKS = 64;

function Group({ group: { reason, calls }, script }: { group: CallGroup; script: string }): ReactNode {
  const byLabel = [...Map.groupBy(calls, ({ label }) => label)];
  return (
    <li>
      <div className="call-links">
        {byLabel.slice(0, MOST_LINKS).map(([label, same]) => (
          <a key={label} href={hrefOf({ path: script, view: 'text', item: String(same[0].line) })}>
            {same.length > 1 ? `${label} ×${same.length}` : label}
          </a>
        ))}
        {byLabel.length > MOST_LINKS && <span className="muted">and {byLabel.length - MOST_LINKS} more</span>}
      </div>
      <p className="muted">{reason}</p>
    </li>
  );
}

/** Lists calls of a course script by reason, each with a link to its line. `script` is the script's path. */
export function CallGroups({
  title,
  groups,
  script,
}: {
  title: string;
  groups: CallGroup[];
  script: string;
}): ReactNode {
  if (groups.length === 0) return null;
  return (
    <Section title={title}>
      <ul className="call-groups" aria-label={title}>
        {groups.map((group) => (
          <Group key={group.reason} group={group} script={script} />
        ))}
      </ul>
    </Section>
  );
}
