import { File, Folder, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { groupBy } from '../../core/assets/group-by';
import { sameName } from '../../core/assets/names';
import { forgetRecent, type Recent, useRecent } from '../state/recent';
import { reopen } from '../state/recent-reopen';
import { useRoute } from '../state/route';
import { pickFiles, pickFolder } from './pickers';

const MOST_ROWS = 4;

/** The name of the folder or file at the top of the URL's path. */
const useLinkedName = (): string => useRoute(({ path }) => path.split('/')[0]);

/** A link leads into the user's own files, so it can be followed only once they are open. */
export function LinkHint(): ReactNode {
  const path = useRoute((route) => route.path);
  const [name, ...inside] = path.split('/').filter(Boolean);
  if (!name) return null;
  return (
    <p className="link-hint">
      This link needs <strong>{name}</strong>. Open it{inside.length > 0 && ` to see ${inside.join('/')}`}.
    </p>
  );
}

function RecentRow({ together, isWanted }: { together: Recent[]; isWanted: boolean }): ReactNode {
  const names = together.map(({ name }) => name).join(', ');
  const handles = together.flatMap(({ handle }) => handle ?? []);
  const [{ isFolder, time }] = together;
  const [action, run] =
    handles.length > 0 ? ['Reopen', () => reopen(handles)] : ['Pick again', isFolder ? pickFolder : pickFiles];
  return (
    <li className="row">
      {isFolder ? <Folder /> : <File />}
      <strong className="grow">{names}</strong>
      <span className="muted">{new Date(time).toLocaleDateString('en-GB', { dateStyle: 'medium' })}</span>
      <button
        type="button"
        className={isWanted ? 'primary' : undefined}
        aria-label={`${action} ${names}`}
        onClick={run}
      >
        {action}
      </button>
      <button
        type="button"
        className="quiet icon"
        title="Remove from this list. Its changes stay stored."
        aria-label={`Remove ${names} from this list`}
        onClick={() => together.forEach(forgetRecent)}
      >
        <X />
      </button>
    </li>
  );
}

/** What was open on earlier visits. What was open together shares a row, if one click can reopen it all. */
export function RecentList(): ReactNode {
  const { recent } = useRecent();
  const linked = useLinkedName();
  const isLinked = (row: Recent[]): boolean => row.some(({ name }) => sameName(name, linked));
  const rows = [...groupBy(recent, ({ handle, time, id }) => (handle ? time : id)).values()]
    .sort((a, b) => Number(isLinked(b)) - Number(isLinked(a)))
    .slice(0, MOST_ROWS);
  if (rows.length === 0) return null;
  return (
    <section className="recent">
      <h2>Open last time</h2>
      <ul>
        {rows.map((row, index) => (
          <RecentRow key={row[0].id} together={row} isWanted={linked ? isLinked(row) : index === 0} />
        ))}
      </ul>
    </section>
  );
}
