import uFuzzy from '@leeoniya/ufuzzy';
import { folded } from '../assets/names';

/** `forgiving` allows one typing slip in each word. */
export type Matching = 'exact' | 'forgiving';

const MOST_RANKED = 300;
const byLength = (a: string, b: string): number => a.length - b.length;
const MATCHERS: Record<Matching, uFuzzy> = {
  exact: new uFuzzy({ intraMode: 0, compare: byLength }),
  forgiving: new uFuzzy({ intraMode: 1, compare: byLength }),
};

/** Things to be found by their text. Each distinct text is matched once, however many things have it. */
export class Haystack<Item extends { text: string }> {
  private readonly texts: string[] = [];
  private readonly itemsByNumber: Item[][] = [];
  private readonly numbers = new Map<string, number>();

  add(item: Item): void {
    const number = this.numbers.get(item.text) ?? this.texts.length;
    if (number === this.texts.length) {
      this.numbers.set(item.text, number);
      this.texts.push(folded(item.text));
      this.itemsByNumber.push([]);
    }
    this.itemsByNumber[number].push(item);
  }

  /** The best `most` matches that pass the test. `needle` must be folded already. */
  find(needle: string, matching: Matching, most: number, isWanted: (item: Item) => boolean): Item[] {
    const found: Item[] = [];
    for (const number of this.ranked(needle, MATCHERS[matching]))
      for (const item of this.itemsByNumber[number]) if (isWanted(item) && found.push(item) === most) return found;
    return found;
  }

  private ranked(needle: string, matcher: uFuzzy): number[] {
    const { texts } = this;
    // The matcher knows only Latin letters.
    if (/[^\x00-\x7f]/.test(needle) || !/[a-z\d]/.test(needle))
      return [...texts.keys()].filter((number) => texts[number].includes(needle));
    const matches = matcher.filter(texts, needle) ?? [];
    const shortest =
      matches.length > MOST_RANKED
        ? matches
            .slice(0, MOST_RANKED * 10)
            .sort((a, b) => texts[a].length - texts[b].length)
            .slice(0, MOST_RANKED)
        : matches;
    const info = matcher.info(shortest, texts, needle);
    // A match in a file's own name ranks above one in its folders.
    const isOnlyInFolders = (number: number): number =>
      Number(!texts[number].slice(texts[number].lastIndexOf('/') + 1).includes(needle));
    return matcher
      .sort(info, texts, needle)
      .map((place) => info.idx[place])
      .sort((a, b) => isOnlyInFolders(a) - isOnlyInFolders(b));
  }
}
