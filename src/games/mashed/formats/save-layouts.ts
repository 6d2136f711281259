import type { MENU_COURSE_IDS } from '../assets/known-names';

/** Where a game's save keeps what. Offsets other than `stateAt` are within the state block. */
export interface SaveLayout {
  edition: keyof typeof MENU_COURSE_IDS;
  stateAt: number;
  /** The columns of the progress grid. */
  events: string[];
  progressNote: string;
  /** Fully Loaded keeps a row of power-ups for each of this many course ids; the other game, for each menu row. */
  courseIds?: number;
  /** One for each variant of a track. */
  timesARow: number;
  autosaveAt: number;
  /** The widescreen setting, and whether the menu's last choice was a mirrored track. */
  hasLaterOptions: boolean;
}

const variants = (event: string): string[] => [1, 2, 3].map((variant) => `${event} ${variant}`);
const unknown = (...columns: number[]): string[] => columns.map((column) => `Event ${column}`);

/** Keyed by the size of the file, which differs between the two games. */
export const SAVE_LAYOUTS: Partial<Record<number, SaveLayout>> = {
  0x42334: {
    edition: 'Fully Loaded',
    stateAt: 0x41790,
    events: [
      ...variants('Time trial'),
      'Bronze cup',
      'Silver cup',
      'Gold cup',
      ...variants('Multiplayer'),
      'Hold the Flag',
      'The Fugitive',
      ...variants('Quick race'),
      'Turbo tournament',
      'Ice tournament',
      'Night tournament',
      'Training',
    ],
    progressNote:
      'The numbers 1 to 3 are a track’s variants. For the tournaments and training, a row is a round or a lesson, not that track.',
    courseIds: 45,
    timesARow: 3,
    autosaveAt: 0xaf8,
    hasLaterOptions: true,
  },
  0x24fa0: {
    edition: 'Drive to Survive',
    stateAt: 0x24a40,
    events: [
      'Time trial',
      'Bronze cup',
      'Silver cup',
      'Multiplayer',
      ...unknown(4),
      'Gold cup',
      ...unknown(6, 7, 8, 9, 10),
      'Quick race',
    ],
    progressNote: 'What the numbered events are is unknown.',
    timesARow: 1,
    autosaveAt: 0x4bc,
    hasLaterOptions: false,
  },
};
