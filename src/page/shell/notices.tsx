import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useExports } from '../state/exports';
import { dismiss, useNotices } from '../state/notices';

export function Notices(): ReactNode {
  const { notices } = useNotices();
  const { running } = useExports();
  return (
    <aside className="notices" aria-label="Notifications" aria-live="polite">
      {running.map((job) => (
        <div className="notice" key={job.id}>
          <div className="stack grow">
            <span>
              {job.label}… {Math.floor((job.done / job.total) * 100)}%
            </span>
            <progress aria-label={job.label} value={job.done} max={job.total} />
          </div>
          <button type="button" onClick={job.cancel}>
            Cancel
          </button>
        </div>
      ))}
      {notices.map((notice) => (
        <div className="notice" data-error={notice.isError} key={notice.text}>
          <span className="grow">{notice.text}</span>
          {notice.action && (
            <button
              type="button"
              className="primary"
              onClick={() => {
                dismiss(notice);
                notice.action?.run();
              }}
            >
              {notice.action.label}
            </button>
          )}
          <button type="button" className="quiet icon" aria-label="Dismiss" onClick={() => dismiss(notice)}>
            <X />
          </button>
        </div>
      ))}
    </aside>
  );
}
