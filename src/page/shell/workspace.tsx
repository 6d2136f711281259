import { ListChecks } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { walk } from '../../core/library/entry';
import { GalleryCache, GalleryCacheContext } from '../panels/gallery/gallery-cache';
import { ModelReplacement } from '../panels/model/replace/replacement';
import { useLibrary } from '../state/library';
import { navigate, useRoute } from '../state/route';
import { useSettings } from '../state/settings';
import { workspace } from '../state/workspace';
import { ChangesButton } from './changes-button';
import { LibraryStatus } from './library-status';
import { OpenButtons } from './pickers';
import { SearchButton } from './search-button';
import { Selection } from './selection';
import { ShortcutsSheet } from './shortcuts-sheet';
import { Tree } from './tree';
import '../panels/common/panels.css';
import './workspace.css';

export function Workspace(): ReactNode {
  useLibrary((state) => state.treeVersion);
  const path = useRoute((route) => route.path);
  const { entry, isFound } = walk(workspace.tree, path);
  const [galleryCache] = useState(() => new GalleryCache());
  return (
    <div className="workspace">
      <header className="top-bar">
        <a className="brand" href="#/">
          <img src="icon.svg" alt="" width={20} height={20} /> Mashed Viewer
        </a>
        <OpenButtons />
        <button type="button" className="quiet" onClick={() => navigate({ path: '', view: 'check' })}>
          <ListChecks /> Check library
        </button>
        <ChangesButton />
        <span className="grow" />
        <SearchButton />
        <LibraryStatus />
        <ShortcutsSheet />
      </header>
      <Group className="grow">
        <Panel
          defaultSize={useSettings.getState().treeWidth}
          minSize={180}
          maxSize="50%"
          groupResizeBehavior="preserve-pixel-size"
          onResize={({ inPixels }) => useSettings.setState({ treeWidth: Math.round(inPixels) })}
        >
          <Tree selected={entry} />
        </Panel>
        <Separator className="separator" aria-label="Resize the tree" />
        <Panel>
          <GalleryCacheContext value={galleryCache}>
            <Selection entry={entry} missingPath={isFound ? undefined : path} />
          </GalleryCacheContext>
        </Panel>
      </Group>
      <ModelReplacement />
    </div>
  );
}
