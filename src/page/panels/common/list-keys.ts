const PAGE = 20;

/** The index that a key moves to in a list, or undefined for a key that does not move. */
export function stepByKey(key: string, index: number, count: number): number | undefined {
  const moves: Partial<Record<string, number>> = {
    ArrowDown: 1,
    ArrowUp: -1,
    PageDown: PAGE,
    PageUp: -PAGE,
    Home: -count,
    End: count,
  };
  const move = moves[key];
  return move === undefined || count === 0 ? undefined : Math.max(0, Math.min(count - 1, index + move));
}
