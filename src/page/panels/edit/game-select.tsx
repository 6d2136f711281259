import type { ReactNode } from 'react';
import type { Entry } from '../../../core/library/entry';
import { type Edition, isEdition, PIZ_ENTRY_LIMITS } from '../../../games/mashed/assets/edition';
import { editing } from '../../state/edits';
import { useLibrary } from '../../state/library';
import { workspace } from '../../state/workspace';
import { Select } from '../common/controls';

const EDITIONS = Object.entries(PIZ_ENTRY_LIMITS).map(
  ([name, most]) => [name as Edition, `${name} (${most})`] as const,
);

/** Where nothing tells, it is the edition with the stricter limit. */
export function useEdition(entry: Entry): Edition {
  const edition = useLibrary(() => editing().gameOf(entry)?.edition);
  return isEdition(edition) ? edition : 'Drive to Survive';
}

export const isEditionDetected = (entry: Entry): boolean => workspace.host.game.editionOf(entry) !== undefined;

/** Offered only where nothing in the folder tells the edition. */
export function GameSelect({ entry }: { entry: Entry }): ReactNode {
  const value = useEdition(entry);
  if (isEditionDetected(entry)) return null;
  function choose(edition: Edition): void {
    const game = editing().gameOf(entry);
    if (game) void editing().chooseEdition(game, edition);
  }
  return <Select label="Entry limit of" value={value} options={EDITIONS} onChange={choose} />;
}
