import { Fragment, type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { baseName, folderOf } from '../../core/assets/names';
import type { SearchResult } from '../../core/workspace/search-index';
import { stepByKey } from '../panels/common/list-keys';
import { searchLabels } from '../state/collection-links';
import { navigate } from '../state/route';
import { refreshIndex, searchIndex, useIndexProgress } from '../state/search';
import '../panels/common/dialog.css';

const [FEW, MANY] = [6, 40];

/** A result with an `href` leads to more than a route can say, such as a starred view's camera. */
type Result = SearchResult & { href?: string };

const search = (query: string, most: number): Result[] => [
  ...searchLabels(query, most),
  ...searchIndex.search(query, most),
];

export function SearchDialog({ onClose }: { onClose: () => void }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const field = useRef<HTMLInputElement>(null);
  const [query, setQuery] = useState('');
  const [most, setMost] = useState(FEW);
  const [index, setIndex] = useState(0);
  const progress = useIndexProgress();
  // oxlint-disable-next-line react-hooks/exhaustive-deps -- the index grows in place
  const results = useMemo(() => search(query, most), [query, most, progress]);
  useEffect(() => {
    dialog.current?.showModal();
    refreshIndex();
  }, []);
  useEffect(() => void document.getElementById(`result-${index}`)?.scrollIntoView({ block: 'nearest' }), [index]);

  /** Tells the parent at once. The dialog's own close event comes later, and would undo a Ctrl+K pressed meanwhile. */
  function close(): void {
    dialog.current?.close();
    onClose();
  }
  function go(result: Result | undefined): void {
    if (!result) return;
    if (result.href) location.assign(result.href);
    else navigate(result);
    close();
  }
  /** The button goes away, so the focus returns to the field. The same result stays chosen. */
  function showMore(): void {
    const group = results.at(index)?.group;
    const startIn = (list: SearchResult[]): number => list.findIndex((result) => result.group === group);
    setIndex(index - startIn(results) + startIn(search(query, MANY)));
    setMost(MANY);
    field.current?.focus();
  }
  function onKeyDown(event: KeyboardEvent): void {
    const step = ['Home', 'End'].includes(event.key) ? undefined : stepByKey(event.key, index, results.length);
    if (step !== undefined) setIndex(step);
    else if (event.key === 'Enter') go(results[index]);
    else if (event.key === 'Escape') close();
    else return;
    event.preventDefault();
  }

  return (
    <dialog
      ref={dialog}
      className="search wide"
      aria-label="Search"
      onClose={onClose}
      onClick={({ target }) => target === dialog.current && close()}
    >
      <input
        ref={field}
        type="text"
        role="combobox"
        aria-label="Search everything"
        aria-expanded
        aria-controls="results"
        aria-activedescendant={results[index] && `result-${index}`}
        placeholder="Files, textures, clips, strings, script lines…"
        value={query}
        onChange={(event) => [setQuery(event.target.value), setIndex(0)]}
        onKeyDown={onKeyDown}
      />
      <div role="listbox" id="results" aria-label="Results" tabIndex={0}>
        {results.map((result, at) => (
          <Fragment key={at}>
            {result.group !== results[at - 1]?.group && (
              <div role="presentation" className="search-group">
                {result.group}
              </div>
            )}
            <div role="option" id={`result-${at}`} aria-selected={at === index} onClick={() => go(result)}>
              <span>{result.group === 'Files' ? baseName(result.path) : result.text}</span>
              <span className="muted">
                {(result.group === 'Files' ? folderOf(result.path) : result.path).split('/').slice(-3).join('/')}
              </span>
            </div>
          </Fragment>
        ))}
      </div>
      <div className="status-bar" data-testid="search-status" data-complete={progress === 1}>
        <span className="grow">
          {query.trim() && results.length === 0 ? 'Nothing matches.' : '↑ ↓ to choose, Enter to open'}
        </span>
        {progress < 1 && <span>Reading inside files… {Math.floor(progress * 100)}%</span>}
        {most === FEW && results.length >= FEW && (
          <button type="button" className="quiet" onClick={showMore}>
            More of each
          </button>
        )}
      </div>
    </dialog>
  );
}
