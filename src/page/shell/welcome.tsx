import { FolderDown, Lock, Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { openSample } from '../state/library';
import { GuideButton } from './guide/guide-button';
import { LibraryStatus } from './library-status';
import { OpenButtons } from './pickers';
import { LinkHint, RecentList } from './recent-list';
import samplePicture from './sample.webp';
import { ThemeSwitch } from './theme-switch';

export function Welcome(): ReactNode {
  return (
    <main className="welcome">
      <header className="row">
        <img src="icon.svg" alt="" width={32} height={32} />
        <h1 className="grow">Mashed Viewer</h1>
        <GuideButton />
        <ThemeSwitch />
      </header>
      <p className="lead">
        See the tracks and cars and hear the voices of <cite>Mashed</cite> and <cite>Mashed: Fully Loaded</cite>. Save
        them, or make a mod.
      </p>
      <LinkHint />
      <div className="ways-in">
        <div className="drop-zone">
          <FolderDown />
          <strong>Drop your game folder here</strong>
          <div className="row">
            <OpenButtons isProminent />
          </div>
          <LibraryStatus />
        </div>
        <figure className="sample">
          <img
            src={samplePicture}
            alt="The sample’s island track and its red car"
            width={880}
            height={440}
            fetchPriority="low"
            decoding="async"
          />
          <figcaption className="row">
            <span className="grow muted">No game at hand?</span>
            <button type="button" onClick={openSample}>
              <Sparkles /> Try the sample
            </button>
          </figcaption>
        </figure>
      </div>
      <RecentList />
      <div className="first-help">
        <section>
          <h2>Where the game is</h2>
          <p>
            Look for the folder that holds <code>TOASTART</code>. On Windows it is usually under{' '}
            <code>C:\Program Files (x86)</code>, or under <code>steamapps\common</code> if it came from Steam.
          </p>
        </section>
        <section>
          <h2>What else you can drop</h2>
          <p>
            A disc image (ISO, or BIN and CUE), a ZIP, a <code>.piz</code> archive, or loose RenderWare textures, models
            and sounds. Once the game is open, drop a mod.
          </p>
        </section>
      </div>
      <p className="row muted">
        <Lock /> Your files never leave this machine, even if the browser’s dialog says “upload”.
      </p>
    </main>
  );
}
