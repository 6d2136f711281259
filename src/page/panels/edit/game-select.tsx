import type { ReactNode } from 'react';
import type { Entry } from '../../../core/library/entry';
import { type Edition, PIZ_ENTRY_LIMITS } from '../../../games/mashed/assets/edition';
import { gameFor, useEdits } from '../../state/edit-history';
import { Select } from '../common/controls';

const GAMES = Object.entries(PIZ_ENTRY_LIMITS).map(([game, most]) => [game as Edition, `${game} (${most})`] as const);

export const useGame = (entry: Entry): Edition => useEdits(() => gameFor(entry));

export function GameSelect({ entry }: { entry: Entry }): ReactNode {
  return (
    <Select
      label="Entry limit of"
      value={useGame(entry)}
      options={GAMES}
      onChange={(chosenGame) => useEdits.setState({ chosenGame })}
    />
  );
}
