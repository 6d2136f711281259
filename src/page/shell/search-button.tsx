import { Search } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { lazyComponent } from '../panels/common/lazy-component';
import { useKeyDown } from '../panels/common/use-shortcuts';
import { afterDrawn } from '../state/busy';

const SearchDialog = lazyComponent(async () => (await import('./search-dialog')).SearchDialog);

export function SearchButton(): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  useEffect(() => void afterDrawn().then(() => SearchDialog.preload()), []);
  useKeyDown((event) => {
    if (event.key.toLowerCase() !== 'k' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    setIsOpen(true);
  });
  return (
    <>
      <button
        type="button"
        className="search-button"
        aria-label="Search"
        aria-keyshortcuts="Control+K Meta+K"
        onClick={() => setIsOpen(true)}
      >
        <Search /> <span className="grow">Search</span> <kbd>{/Mac/.test(navigator.userAgent) ? '⌘' : 'Ctrl'} K</kbd>
      </button>
      {isOpen && <SearchDialog onClose={() => setIsOpen(false)} />}
    </>
  );
}
