import { ListChecks } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { type Entry, walk } from '../../core/library/entry';
import { GalleryCache, GalleryCacheContext } from '../panels/gallery/gallery-cache';
import { ModelReplacement } from '../panels/model/replace/replacement';
import { useLibrary } from '../state/library';
import { useIsNarrow } from '../state/media';
import { navigate, useRoute } from '../state/route';
import { useSettings } from '../state/settings';
import { workspace } from '../state/workspace';
import { ChangesButton } from './changes-button';
import { CollectionButton } from './collection-controls';
import { RequestedExport } from './export-dialog';
import { GuideButton } from './guide/guide-button';
import { LibraryStatus } from './library-status';
import { OpenButtons } from './pickers';
import { SearchButton } from './search-button';
import { Selection } from './selection';
import { ShortcutsSheet } from './shortcuts-sheet';
import { ThemeSwitch } from './theme-switch';
import { Tree } from './tree';
import { TreeDrawer } from './tree-drawer';
import '../panels/common/panels.css';
import './workspace.css';
import './narrow.css';

/** Follows the URL, so that the rest of the layout is not rendered again for each file. */
function Selected({ children }: { children: (entry: Entry, missingPath?: string) => ReactNode }): ReactNode {
  useLibrary((state) => state.treeVersion);
  const path = useRoute((route) => route.path);
  const { entry, isFound } = walk(workspace.tree, path);
  return children(entry, isFound ? undefined : path);
}

export function Workspace(): ReactNode {
  const isNarrow = useIsNarrow();
  const [galleryCache] = useState(() => new GalleryCache());
  return (
    <div className="workspace">
      <header className="top-bar">
        {isNarrow && <Selected>{(entry) => <TreeDrawer selected={entry} />}</Selected>}
        <a className="brand" href="#/">
          <img src="icon.svg" alt="" width={20} height={20} /> Mashed Viewer
        </a>
        <OpenButtons />
        <button type="button" className="quiet" onClick={() => navigate({ path: '', view: 'check' })}>
          <ListChecks /> Check library
        </button>
        <CollectionButton />
        <ChangesButton />
        <span className="grow" />
        <SearchButton />
        <LibraryStatus />
        <GuideButton />
        <ThemeSwitch />
        <ShortcutsSheet />
      </header>
      <Group className="grow">
        {!isNarrow && (
          <>
            <Panel
              id="tree-pane"
              defaultSize={useSettings.getState().treeWidth}
              minSize={180}
              maxSize="50%"
              groupResizeBehavior="preserve-pixel-size"
              onResize={({ inPixels }) => useSettings.setState({ treeWidth: Math.round(inPixels) })}
            >
              <Selected>{(entry) => <Tree selected={entry} />}</Selected>
            </Panel>
            <Separator className="separator" aria-label="Resize the tree" />
          </>
        )}
        <Panel id="selection-pane">
          <GalleryCacheContext value={galleryCache}>
            <Selected>{(entry, missingPath) => <Selection entry={entry} missingPath={missingPath} />}</Selected>
          </GalleryCacheContext>
        </Panel>
      </Group>
      <ModelReplacement />
      <RequestedExport />
    </div>
  );
}
