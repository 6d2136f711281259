import { create } from 'zustand';
import { SearchIndex } from '../../core/workspace/search-index';
import { titleText } from '../../games/mashed/install/titles';
import { useBusyCount } from './busy';
import { attempt } from './notices';
import { workspace } from './workspace';

/** The share of the files that the index has read, from 0 to 1. */
export const useIndexProgress = create<number>(() => 0);

export const searchIndex = new SearchIndex(workspace, {
  titleOf: titleText,
  onProgress: (share) => useIndexProgress.setState(share, true),
  async whenIdle() {
    while (useBusyCount.getState() > 0) await new Promise((done) => setTimeout(done, 50));
  },
});

/** Call it when the search opens, so that nothing is read for a user who never searches. */
export const refreshIndex = (): void => attempt('build the search index', () => searchIndex.refresh());
