import { FolderDown, Lock, Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { openSample } from '../state/library';
import { LibraryStatus } from './library-status';
import { OpenButtons } from './pickers';
import { LinkHint, RecentList } from './recent-list';

export function Welcome(): ReactNode {
  return (
    <main className="welcome">
      <img src="icon.svg" alt="" width={56} height={56} />
      <h1>Mashed Viewer</h1>
      <p className="lead">
        Browse, view and export the textures, cars, tracks, voices and data of <cite>Mashed</cite> and{' '}
        <cite>Mashed: Fully Loaded</cite>.
      </p>
      <LinkHint />
      <div className="drop-zone">
        <FolderDown />
        <strong>Drop your game folder here</strong>
        <span className="muted">or any mix of folders, .piz archives and loose files</span>
        <div className="row">
          <OpenButtons isProminent />
          <button type="button" onClick={openSample}>
            <Sparkles /> Try the sample
          </button>
        </div>
        <LibraryStatus />
      </div>
      <RecentList />
      <p className="row muted">
        <Lock /> Your files never leave this machine, even if the browser’s dialog says “upload”.
      </p>
    </main>
  );
}
