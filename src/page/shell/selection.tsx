import { ChevronRight } from 'lucide-react';
import { Fragment, type ReactNode, useDeferredValue, useEffect } from 'react';
import { type Entry, lineage } from '../../core/library/entry';
import { titleText } from '../../games/mashed/install/titles';
import { ErrorBoundary } from '../panels/common/error-boundary';
import { sizeText } from '../panels/common/format';
import { KindIcon } from '../panels/common/kind-icon';
import { Failure, Loading, Warnings } from '../panels/common/states';
import { preloadPanelFor, viewsOf } from '../panels/views';
import { useBusyCount } from '../state/busy';
import { hrefOf, useRoute } from '../state/route';
import { useContents } from '../state/use-contents';
import { HeaderStar } from './collection-controls';
import { HeaderActions } from './header-actions';
import { ViewTabs } from './view-tabs';

const shownName = (entry: Entry): string => titleText(entry) ?? (entry.name || 'Library');

function Breadcrumb({ entry }: { entry: Entry }): ReactNode {
  return (
    <nav className="breadcrumb" aria-label="Breadcrumb">
      {lineage(entry)
        .slice(0, -1)
        .map((above) => (
          <Fragment key={above.path}>
            <a href={hrefOf({ path: above.path })} title={above.name}>
              {shownName(above)}
            </a>
            <ChevronRight />
          </Fragment>
        ))}
      <KindIcon kind={entry.kind} />
      <h1>{shownName(entry)}</h1>
      {titleText(entry) && <span className="file-name">{entry.name}</span>}
    </nav>
  );
}

/** A separate component, so that a change of the busy state does not re-render the panel. */
function Main({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="selection" aria-busy={useBusyCount((count) => count > 0)}>
      {children}
    </main>
  );
}

export function Selection({ entry, missingPath }: { entry: Entry; missingPath?: string }): ReactNode {
  const read = useContents(entry);
  // The first panel is rendered after the tree, because rendering both at once would block the page for too long.
  const contents = useDeferredValue(true, false) ? read : undefined;
  const viewId = useRoute((route) => route.view);
  useEffect(() => {
    preloadPanelFor(entry);
    document.title = entry.name ? `${shownName(entry)} – Mashed Viewer` : 'Mashed Viewer';
  }, [entry]);

  const views = contents ? viewsOf(entry, contents) : [];
  // The archive may know of damage that the file's own bytes do not show, such as a missing end.
  const archiveProblems = entry.member?.problem && !entry.isEdited ? [entry.member.problem] : [];
  const view = views.find(({ id }) => id === viewId) ?? views.at(0);
  return (
    <Main>
      <header className="selection-header">
        <Breadcrumb entry={entry} />
        <span className="muted facts-line">
          {[contents?.format?.label, sizeText(entry.size)].filter(Boolean).join(' · ')}
        </span>
      </header>
      <div className="selection-bar">
        <ViewTabs path={entry.path} views={views} current={view?.id} />
        <div className="row selection-actions">
          <HeaderStar entry={entry} />
          <HeaderActions entry={entry} viewId={view?.id} />
        </div>
      </div>
      {missingPath && contents && (
        <Failure
          name={missingPath}
          text="Nothing that is open has this path, so the nearest folder or file above it is shown."
        />
      )}
      {contents?.failure && <Failure name={entry.name} problem={contents.failure} />}
      {contents && <Warnings name={entry.name} problems={[...archiveProblems, ...contents.warnings]} />}
      <ErrorBoundary key={`${entry.path}?${view?.id}`} name={entry.name}>
        {contents ? view?.panel : <Loading />}
      </ErrorBoundary>
    </Main>
  );
}
