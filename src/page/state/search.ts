import uFuzzy from '@leeoniya/ufuzzy';
import { create } from 'zustand';
import { folded } from '../../core/assets/names';
import type { NameInside, SearchGroup } from '../../core/inspect/names-inside';
import { entriesUnder, type FileEntry, fileRef, filesUnder } from '../../core/library/entry';
import { inBatches } from '../../core/workspace/batches';
import { useBusyCount } from './busy';
import { useLibrary } from './library';
import { attempt } from './notices';
import type { Route } from './route';
import { workspace } from './workspace';

export interface SearchResult extends Route {
  group: SearchGroup;
  text: string;
}

/** Each distinct text once, with the places that have it. */
class Haystack {
  readonly texts: string[] = [];
  readonly places: SearchResult[][] = [];
  private readonly numbers = new Map<string, number>();

  add(result: SearchResult): void {
    const number = this.numbers.get(result.text) ?? this.texts.length;
    if (number === this.texts.length) {
      this.numbers.set(result.text, number);
      this.texts.push(folded(result.text));
      this.places.push([]);
    }
    this.places[number].push(result);
  }
}

const HAS_NAMES = /\.(txd|cmp|rws|dff|bsp|uva|dat|lua)$/i;
const MOST_RANKED = 300;
const [EXACT, FORGIVING] = ([0, 1] as const).map(
  (intraMode) => new uFuzzy({ intraMode, compare: (a, b) => a.length - b.length }),
);

/** The share of the files that have been read. */
export const useSearchIndex = create<{ progress: number }>(() => ({ progress: 0 }));

let haystacks = new Map<SearchGroup, Haystack>();
let namesByRevision = new Map<number, NameInside[]>();
let indexedVersion = -1;

function add(result: SearchResult): void {
  if (!haystacks.has(result.group)) haystacks.set(result.group, new Haystack());
  haystacks.get(result.group)?.add(result);
}

const pause = (milliseconds = 0): Promise<void> => new Promise((done) => setTimeout(done, milliseconds));

async function build(version: number): Promise<void> {
  const isCurrent = (): boolean => version === indexedVersion;
  const earlier = namesByRevision;
  const listed = new Set<string>();
  const addPaths = async (): Promise<void> => {
    for (const some of inBatches(
      entriesUnder(workspace.tree).filter(({ path }) => path && !listed.has(path)),
      3000,
    )) {
      if (!isCurrent()) return;
      for (const { path } of some) add({ group: 'Files', text: path, path });
      for (const { path } of some) listed.add(path);
      await pause();
    }
  };
  [haystacks, namesByRevision] = [new Map(), new Map()];
  await addPaths();
  await workspace.listEverything(workspace.tree);
  await addPaths();

  // Models come last: they are most of the bytes, and the least searched for.
  const files = filesUnder(workspace.tree)
    .filter(({ name }) => HAS_NAMES.test(name))
    .sort((a, b) => Number(a.kind === 'model') - Number(b.kind === 'model'));
  const batches = inBatches<FileEntry>(files, 16, ({ kind }) => (kind === 'table' ? 4 : 1));
  for (const [index, batch] of batches.entries()) {
    do await pause(useBusyCount.getState() > 0 ? 50 : 0);
    while (useBusyCount.getState() > 0);
    const unread = batch.filter(({ revision }) => !earlier.has(revision));
    const lists = unread.length > 0 ? await workspace.run('bulk', (api) => api.namesInside(unread.map(fileRef))) : [];
    if (!isCurrent()) return;
    for (const file of batch) {
      const names = earlier.get(file.revision) ?? lists[unread.indexOf(file)];
      namesByRevision.set(file.revision, names);
      for (const name of names) add({ ...name, path: file.path });
    }
    useSearchIndex.setState({ progress: (index + 1) / (batches.length + 1) });
  }
  useSearchIndex.setState({ progress: 1 });
}

/** Starts indexing, if the library has changed since it last did. Nothing is read until the user first searches. */
export function refreshIndex(): void {
  const { contentVersion } = useLibrary.getState();
  if (contentVersion === indexedVersion) return;
  indexedVersion = contentVersion;
  useSearchIndex.setState({ progress: 0 });
  attempt('build the search index', () => build(contentVersion));
}

function ranked({ texts }: Haystack, needle: string, matcher: uFuzzy): number[] {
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
  const tail = (number: number): number =>
    Number(!texts[number].slice(texts[number].lastIndexOf('/') + 1).includes(needle));
  return matcher
    .sort(info, texts, needle)
    .map((place) => info.idx[place])
    .sort((a, b) => tail(a) - tail(b));
}

function find(needle: string, matcher: uFuzzy, most: number, pathWords: string[] = []): SearchResult[] {
  const isThere = ({ path }: SearchResult): boolean => pathWords.every((word) => path.toLowerCase().includes(word));
  return [...haystacks.values()].flatMap((haystack) => {
    const found: SearchResult[] = [];
    for (const number of ranked(haystack, needle, matcher))
      for (const place of haystack.places[number]) if (isThere(place) && found.push(place) === most) return found;
    return found;
  });
}

/**
 * The best `most` of each group. Where nothing matches as typed, the first or last word may name the place, as in
 * "city road"; failing that, typing slips are forgiven.
 */
export function search(query: string, most: number): SearchResult[] {
  const needle = folded(query).trim().slice(0, 60);
  if (!needle) return [];
  const words = needle.split(/\s+/);
  const placed = [
    [words.slice(1), words.slice(0, 1)],
    [words.slice(0, -1), words.slice(-1)],
  ].filter(() => words.length > 1);
  let found = find(needle, EXACT, most);
  for (const [name, place] of placed) if (found.length === 0) found = find(name.join(' '), EXACT, most, place);
  return found.length > 0 ? found : find(needle, FORGIVING, most);
}
