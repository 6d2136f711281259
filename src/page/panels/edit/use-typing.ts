import { useEffect, useEffectEvent } from 'react';
import { entryAt } from '../../../core/library/entry';
import { attempt } from '../../state/notices';
import { useTypedText } from '../../state/typing';
import { workspace } from '../../state/workspace';

/**
 * Keeps typed text from being lost. While `isTyped`, anything that reads or moves the file calls `apply` first, and so
 * does leaving the editor. `apply` must do nothing when it is called a second time for the same text.
 */
export function useTyping(path: string, isTyped: boolean, apply: () => Promise<void>): void {
  const applyLatest = useEffectEvent(apply);
  useEffect(() => {
    if (!isTyped) return undefined;
    useTypedText.setState({ typing: { path, apply: () => applyLatest() } });
    return () => useTypedText.setState({ typing: undefined });
  }, [path, isTyped]);

  const onLeave = useEffectEvent(
    () => isTyped && entryAt(workspace.tree, path) && attempt('keep what you typed', apply),
  );
  useEffect(() => () => void onLeave(), []);
}
