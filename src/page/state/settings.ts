import { create } from 'zustand';
import { persist } from 'zustand/middleware';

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

/** Remembered between visits. A setting that is missing, or of another type than its default, takes the default. */
export const useSettings = create<Settings>()(
  persist(() => DEFAULTS, {
    name: 'mashed-viewer-settings',
    version: 1,
    merge(stored, defaults) {
      const kinds = new Map(Object.entries(defaults).map(([key, value]) => [key, typeof value]));
      const kept = Object.entries(stored ?? {}).filter(([key, value]) => kinds.get(key) === typeof value);
      return { ...defaults, ...Object.fromEntries(kept) };
    },
  }),
);

export function useSetting<Key extends keyof Settings>(key: Key): [Settings[Key], (value: Settings[Key]) => void] {
  return [useSettings((settings) => settings[key]), (value) => useSettings.setState({ [key]: value })];
}
