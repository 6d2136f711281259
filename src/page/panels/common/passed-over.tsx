import type { ReactNode } from 'react';
import { groupBy } from '../../../core/assets/group-by';
import { countText } from './format';

/** A whole export has thousands of files that are passed over for one reason, so only the first few are named. */
const MOST_NAMED = 20;

/** For a dialog: the picked files that it does not use, and why. */
export function PassedOver({ files }: { files: { path: string; reason: string }[] }): ReactNode {
  return (
    <div className="stack" role="alert">
      <strong>{countText(files.length, 'file is', 'files are')} passed over</strong>
      <ul className="passed-over">
        {Array.from(
          groupBy(files, ({ reason }) => reason),
          ([reason, alike]) => (
            <li key={reason}>
              {alike
                .slice(0, MOST_NAMED)
                .map(({ path }) => path.slice(path.indexOf('/') + 1))
                .join(', ')}
              {alike.length > MOST_NAMED && ` and ${alike.length - MOST_NAMED} more`}:{' '}
              <span className="muted">{reason}</span>
            </li>
          ),
        )}
      </ul>
    </div>
  );
}
