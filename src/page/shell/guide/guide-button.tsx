import { BookOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { lazyComponent } from '../../panels/common/lazy-component';

const GuideDialog = lazyComponent(async () => (await import('./guide-dialog')).GuideDialog);

export function GuideButton(): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <button type="button" className="quiet" onClick={() => setIsOpen(true)}>
        <BookOpen /> Guide
      </button>
      {isOpen && <GuideDialog onClose={() => setIsOpen(false)} />}
    </>
  );
}
