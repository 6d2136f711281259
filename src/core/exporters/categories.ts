/** What a conversion can be limited to. */
export const CATEGORIES = ['pictures', 'sounds', 'models', 'tables', 'movies'] as const;

export type Category = (typeof CATEGORIES)[number];
