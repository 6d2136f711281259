import { writeFont } from '../../../core/formats/renderware/font';
import { writePcDictionary } from '../../../core/formats/renderware/textures/pc-dictionary';
import type { PizEntry } from '../formats/piz';
import { isInked, LETTERS } from './lettering';
import { paint } from './paint';

const [COLUMNS, ROWS, CELL, DOT] = [8, 8, 32, 4];

/** The sample's font. It has only capitals, whose glyphs also serve for the small letters. */
export function fontEntries(): PizEntry[] {
  const atlas = paint('Dots', COLUMNS * CELL, ROWS * CELL, (x, y) => {
    const letter = LETTERS.charAt(Math.floor(y / CELL) * COLUMNS + Math.floor(x / CELL));
    return [255, 255, 255, isInked(letter, (x % CELL) / DOT - 1, (y % CELL) / DOT - 1.5) ? 255 : 0];
  });
  const glyphs = Array.from(LETTERS, (_, index) => {
    const [left, top] = [index % COLUMNS, Math.floor(index / COLUMNS)];
    return {
      u0: (left + 1 / 16) / COLUMNS,
      v0: top / ROWS,
      u1: (left + 13 / 16) / COLUMNS,
      v1: (top + 1) / ROWS,
      advance: 0.75,
      page: 0,
    };
  });
  const characters = new Map(
    Array.from(LETTERS + LETTERS.toLowerCase(), (letter, at) => [letter.charCodeAt(0), at % LETTERS.length]),
  );
  return [
    {
      name: 'DOTS.RWF',
      bytes: writeFont({
        pixelHeight: CELL,
        baseline: 0.8125,
        gap: 0,
        glyphs,
        characters,
        pages: [{ name: atlas.name }],
      }),
    },
    { name: 'DOTS.TXD', bytes: writePcDictionary([{ ...atlas, levels: atlas.levels.slice(0, 1) }]) },
  ];
}
