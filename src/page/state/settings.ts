import * as v from 'valibot';
import { create } from 'zustand';

const DEFAULTS = {
  /** `light`, `dark`, or `system` to follow the operating system. */
  theme: 'system',
  treeWidth: 300,
  volume: 0.8,
  /** The sample rate for sound that does not store its own. 0 means the customary rate. */
  guessedRate: 0,
  pictureBackground: 'checker',
  thumbnailSize: 112,
  modelBackground: 'theme',
  showsGrid: true,
  showsAxes: false,
  showsWireframe: false,
  showsNormals: false,
  showsVertexColours: true,
  showsTextures: true,
  showsChecker: false,
  isTwoSided: false,
  hasHeadlamp: false,
  /** The track layers that are turned on, separated by line breaks. */
  shownLayers: '',
  /** Which way is up for other games' models: a line such as `gta3.img/Z` for each folder or file that was opened. */
  upAxes: '',
};

export type Settings = typeof DEFAULTS;

const STORE_KEY = 'mashed-viewer-settings';
const stored = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ state: v.record(v.string(), v.unknown()), version: v.literal(1) }),
);

function readStored(): Record<string, unknown> {
  try {
    return v.parse(stored, localStorage.getItem(STORE_KEY)).state;
  } catch {
    // Nothing is stored yet, it is damaged, or the browser blocks storage.
    return {};
  }
}

/** Remembered between visits. A setting that is missing, or of another type than its default, takes the default. */
export const useSettings = create<Settings>(() => {
  const kinds = new Map(Object.entries(DEFAULTS).map(([key, value]) => [key, typeof value]));
  const kept = Object.entries(readStored()).filter(([key, value]) => kinds.get(key) === typeof value);
  return { ...DEFAULTS, ...Object.fromEntries(kept) };
});

const LISTS = ['shownLayers', 'upAxes'] as const;

/** The lines of `kept`, with those that were removed and added between `before` and `after`. */
function withChangedLines(kept: string, before: string, after: string): string {
  const [old, now] = [before.split('\n'), after.split('\n')];
  const added = now.filter((line) => !old.includes(line));
  const stay = kept.split('\n').filter((line) => old.includes(line) === now.includes(line));
  return [...stay, ...added].filter(Boolean).join('\n');
}

// Only what has changed is written, so that this tab does not undo what the user has since chosen in another.
useSettings.subscribe((settings, last) => {
  const before = new Map(Object.entries(last));
  const changed = Object.entries(settings).filter(([key, value]) => value !== before.get(key));
  const kept = readStored();
  const state = { ...kept, ...Object.fromEntries(changed) };
  for (const key of LISTS)
    if (typeof kept[key] === 'string') state[key] = withChangedLines(kept[key], last[key], settings[key]);
  try {
    localStorage.setItem(STORE_KEY, JSON.stringify({ state, version: 1 }));
  } catch {
    // If storage is full or blocked, the setting still holds for this visit.
  }
});

export function useSetting<Key extends keyof Settings>(key: Key): [Settings[Key], (value: Settings[Key]) => void] {
  return [useSettings((settings) => settings[key]), (value) => useSettings.setState({ [key]: value })];
}
