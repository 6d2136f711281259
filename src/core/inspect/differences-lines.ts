/** Lines that stand together in the old text, and those that take their place. Line numbers start at 1. */
export interface Hunk {
  oldStart: number;
  newStart: number;
  removed: string[];
  added: string[];
}

/** Past this many pairs of lines, everything between the first and the last difference is one hunk. */
const MOST_PAIRS = 4_000_000;

/** For each pair of positions, how many of the lines from there on the two texts can have in common. */
function commonLengths(a: string[], b: string[]): Uint16Array[] {
  const lengths = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--)
      lengths[i][j] = a[i] === b[j] ? lengths[i + 1][j + 1] + 1 : Math.max(lengths[i + 1][j], lengths[i][j + 1]);
  }
  return lengths;
}

const linesOf = (text: string): string[] => text.split(/\r\n?|\n/);

export function changedLines(before: string, after: string): Hunk[] {
  const [old, now] = [before, after].map(linesOf);
  const shorter = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === now[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const [a, b] = [old, now].map((lines) => lines.slice(head, lines.length - tail));
  if (a.length * b.length > MOST_PAIRS) return [{ oldStart: head + 1, newStart: head + 1, removed: a, added: b }];

  const lengths = commonLengths(a, b);
  const hunks: Hunk[] = [];
  let [i, j] = [0, 0];
  while (i < a.length || j < b.length) {
    const hunk: Hunk = { oldStart: head + i + 1, newStart: head + j + 1, removed: [], added: [] };
    while (a[i] !== b[j]) {
      if (j === b.length || (i < a.length && lengths[i + 1][j] >= lengths[i][j + 1])) hunk.removed.push(a[i++]);
      else hunk.added.push(b[j++]);
    }
    if (hunk.removed.length + hunk.added.length > 0) hunks.push(hunk);
    [i, j] = [i + 1, j + 1];
  }
  return hunks;
}

/** The same for two files. They are shown as UTF-8, but compared by their bytes, so a change in any encoding is found. */
export function changedLinesIn(before: Uint8Array, after: Uint8Array): Hunk[] {
  const textsIn = (encoding: string): string[] =>
    [before, after].map((bytes) => new TextDecoder(encoding).decode(bytes));
  // Every byte is a character in Latin-1, so no two different lines read alike.
  const [oldBytes, newBytes] = textsIn('latin1');
  const [old, now] = textsIn('utf-8').map(linesOf);
  return changedLines(oldBytes, newBytes).map(({ oldStart, newStart, removed, added }) => ({
    oldStart,
    newStart,
    removed: old.slice(oldStart - 1, oldStart - 1 + removed.length),
    added: now.slice(newStart - 1, newStart - 1 + added.length),
  }));
}
