import type { ReactNode } from 'react';
import type { Entry } from '../../core/library/entry';
import { titleOf, titleText } from '../../games/mashed/install/titles';

/** The game's name beside a file's name in the tree, which has room only for a question mark on a guess. */
export function TitleHint({ entry }: { entry: Entry }): ReactNode {
  const title = titleOf(entry);
  return (
    title && (
      <span className="title-hint" title={titleText(entry)}>
        {title.isConfirmed ? title.name : `${title.name}?`}
      </span>
    )
  );
}
