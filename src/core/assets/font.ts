import type { LevelRef } from './pictures';

/** Lengths are in units of the text's height. */
export interface Glyph {
  u0: number;
  v0: number;
  u1: number;
  v1: number;
  advance: number;
  page: number;
}

export interface Font {
  kind: 'font';
  pixelHeight: number;
  baseline: number;
  gap: number;
  glyphs: Glyph[];
  /** Glyph numbers by character code. */
  characters: Map<number, number>;
  /** A format gives the names, and `compose` finds the textures. */
  pages: { name: string; atlas?: LevelRef }[];
}

const FIRST_ICON = 0x08;
const ICON_CODES = [0x81, 0x7f, 0x81, 0x8d, 0x80, 0x87, 0x8f];

export interface TextLayout {
  placed: { glyph: Glyph; x: number }[];
  width: number;
  /** Characters that the font lacks. The game drops them without leaving a gap. */
  lacking: string[];
}

export function layOut({ glyphs, characters, gap }: Font, text: string): TextLayout {
  const placed: TextLayout['placed'] = [];
  const lacking = new Set<string>();
  let width = 0;
  for (const character of text) {
    const code = character.codePointAt(0) ?? 0;
    const glyph: Glyph | undefined = glyphs[characters.get(ICON_CODES[code - FIRST_ICON] ?? code) ?? -1];
    if (glyph) {
      placed.push({ glyph, x: width });
      width += glyph.advance + gap;
    } else lacking.add(character);
  }
  return { placed, width, lacking: [...lacking] };
}
