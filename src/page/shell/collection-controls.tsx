import { Star as StarIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Entry } from '../../core/library/entry';
import { numberText } from '../panels/common/format';
import { Star, useShownThing } from '../panels/common/star';
import { useCollection } from '../state/collection';
import { thingOf } from '../state/collection-items';
import { currentStep } from '../state/history-step';
import { navigate, useRoute } from '../state/route';

export function CollectionButton(): ReactNode {
  const count = useCollection(({ items }) => items.length);
  return (
    <button type="button" className="quiet" onClick={() => navigate({ path: '', view: 'collection' })}>
      <StarIcon /> {count > 0 ? `Collection (${numberText(count)})` : 'Collection'}
    </button>
  );
}

/** Stars the line, texture or model that the panel shows, or else the file or the view that the URL names. */
export function HeaderStar({ entry }: { entry: Entry }): ReactNode {
  useRoute();
  const shown = useShownThing(({ thing }) => thing);
  if (!entry.parent) return null;
  const query = /\?(.+)/.exec(currentStep().href)?.[1];
  const isPlainFile = !query && !entry.children;
  if (!shown) return <Star thing={isPlainFile ? thingOf(entry) : { kind: 'view', path: entry.path, query }} />;
  // A model opens again with the camera that it was starred with.
  return <Star thing={shown.kind === 'model' && shown.path === entry.path ? { ...shown, query } : shown} />;
}
