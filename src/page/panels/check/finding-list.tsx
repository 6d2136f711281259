import { type ReactNode, useMemo, useState } from 'react';
import type { PlacedFinding } from '../../../core/workspace/check-tree';
import { hrefOf, type Route } from '../../state/route';
import { countText, numberText } from '../common/format';
import { groupFindings } from './finding-groups';
import './check.css';

/** Messages wrap, so the rows differ in height and cannot be virtualised. A long list grows by this many at a time. */
const PAGE = 200;

function routeTo({ path, offset, line }: PlacedFinding): Route {
  if (line) return { path, view: 'text', item: String(line) };
  return offset === undefined ? { path } : { path, view: 'bytes', item: String(offset) };
}

function Finding({ finding }: { finding: PlacedFinding }): ReactNode {
  const { level, kind, path, message } = finding;
  return (
    <div className="finding">
      <span className="badge" data-tone={level === 'error' ? 'warning' : undefined}>
        {level}
      </span>
      <a href={hrefOf(routeTo(finding))}>{path}</a>
      <span className="muted">{kind}</span>
      <p>{message}</p>
    </div>
  );
}

function Paged<Item>({ items, row }: { items: Item[]; row: (item: Item, index: number) => ReactNode }): ReactNode {
  const [count, setCount] = useState(PAGE);
  return (
    <>
      {items.slice(0, count).map(row)}
      {items.length > count && (
        <button type="button" onClick={() => setCount(count + PAGE)}>
          Show more ({numberText(items.length - count)} left)
        </button>
      )}
    </>
  );
}

function Group({ findings: [first, ...rest] }: { findings: PlacedFinding[] }): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <div className="finding-group">
      <Finding finding={first} />
      {rest.length > 0 && (
        <details onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
          <summary>{countText(rest.length, 'more finding')} in this file</summary>
          {isOpen && <Paged items={rest} row={(finding, index) => <Finding key={index} finding={finding} />} />}
        </details>
      )}
    </div>
  );
}

export function FindingList({ findings }: { findings: PlacedFinding[] }): ReactNode {
  const groups = useMemo(() => [...groupFindings(findings)], [findings]);
  return (
    <section className="findings" aria-label="Findings">
      <Paged items={groups} row={([path, group]) => <Group key={path} findings={group} />} />
      {groups.length === 0 && <p className="empty">Nothing matches the filter.</p>}
    </section>
  );
}
